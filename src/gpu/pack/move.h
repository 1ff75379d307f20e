/* Makes a page for a list of slots, and moves there those that have a place already. */
#ifndef SEPGLOW_PACK_MOVE_H
#define SEPGLOW_PACK_MOVE_H

#include "gpu/gl/runner.h"
#include "gpu/pack/page.h"

struct move {
    struct slot *slot;
    struct size size;
    size_t order; /* breaks ties, so that no layout depends on the C library's qsort() */
    int x, y;     /* in the new page */
};

/* Highest first, as the calls below need them. */
INTERNAL void sort_moves(struct move *moves, size_t count);

/* How many of the first fit a page of `limit` a side. At least one: its page may be larger. */
INTERNAL size_t moves_that_fit(struct move *moves, size_t count, int limit);

/* For moves that fit: gives each its place, and returns a size for the page. It has at least `area`
 * texels, as far as the limit allows. */
INTERNAL struct size lay_out_moves(struct move *moves, size_t count, const struct gl *gl, int limit,
                                   uint64_t area);

/* The pages that the slots leave stay, for the caller to free. A failure changes nothing. */
INTERNAL sepglow_status move_to_new_page(struct page **made, struct runner *runner,
                                         const struct page *pages, const struct move *moves,
                                         size_t count, struct size size, sepglow_error *error);

#endif
