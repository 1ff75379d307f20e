/* Counts the library's allocations, and fails them on the spy's count. Linked with --wrap. */
#include "heap.h"

#include "spy.h"

heap_record heap;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __wrap_free(void *memory);

static bool allow(void)
{
    if (!heap.watching)
        return true;
    heap.calls++;
    if (spy_fails())
        return false;
    heap.live++;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return allow() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return allow() ? __real_calloc(count, size) : NULL;
}

void __wrap_free(void *memory)
{
    if (heap.watching && memory)
        heap.live--;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
