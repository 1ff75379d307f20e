/*
 * Large arrays are used again. free() would hand their pages back to the system after each tile,
 * and getting them anew takes as long as all the arithmetic.
 */
#include "cpu/workspace.h"

#include <stdlib.h>

enum { LARGE_ARRAY = 1 << 16 };

union array_header {
    struct {
        union array_header *next;
        size_t bytes;
    } is;
    char alignment[16];
};

/* Takes out the smallest spare that has room. With none, it frees one, so that few pile up. */
static union array_header *take_spare(struct workspace *work, size_t bytes)
{
    union array_header **best = NULL;
    for (union array_header **at = &work->spare; *at; at = &(*at)->is.next)
        if ((*at)->is.bytes >= bytes && (!best || (*at)->is.bytes < (*best)->is.bytes))
            best = at;
    union array_header **link = best ? best : &work->spare, *taken = *link;
    if (taken)
        *link = taken->is.next;
    if (best)
        return taken;
    free(taken);
    return NULL;
}

void *new_array(struct workspace *work, uint64_t count, size_t size)
{
    work->failed |= count > PTRDIFF_MAX / 2 / size;
    if (work->failed)
        return NULL;
    size_t bytes = (size_t)count * size;
    union array_header *header = bytes >= LARGE_ARRAY ? take_spare(work, bytes) : NULL;
    if (!header && (header = malloc(sizeof *header + bytes)) != NULL)
        header->is.bytes = bytes;
    work->failed = !header;
    return header ? header + 1 : NULL;
}

void free_array(struct workspace *work, void *array)
{
    union array_header *header = array ? (union array_header *)array - 1 : NULL;
    if (!header || header->is.bytes < LARGE_ARRAY) {
        free(header);
        return;
    }
    header->is.next = work->spare;
    work->spare = header;
}

void close_workspace(struct workspace *work)
{
    while (work->spare) {
        union array_header *next = work->spare->is.next;
        free(work->spare);
        work->spare = next;
    }
}
