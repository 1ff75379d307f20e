#ifndef TEST_HEAP_H
#define TEST_HEAP_H

#include <stdbool.h>

/* Check and the tests allocate too, so set `watching` only around calls of the library. */
typedef struct heap_record {
    bool watching;
    int calls, live;
} heap_record;

extern heap_record heap;

#define WATCHED(call) (heap.watching = true, unwatch(call))

static inline int unwatch(int status)
{
    heap.watching = false;
    return status;
}

#endif
