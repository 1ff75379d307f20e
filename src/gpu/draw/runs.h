/* A run is neighbouring items that share a program, textures and, if they fit, a draw call. */
#ifndef SEPGLOW_DRAW_RUNS_H
#define SEPGLOW_DRAW_RUNS_H

#include "gpu/draw/view.h"

enum { KNOWN_KINDS = 4 };

/* What its items need together. */
struct run {
    struct program_key stored; /* their effects; no shader while it has no item */
    enum tier tier;
    bool reserved; /* it has a mask that was promised no new program */
    struct binding sprite;
    const struct page *page;
    uint64_t kinds[KNOWN_KINDS]; /* of the last subjects that fitted */
};

/* The least tier that draws the item. */
static inline enum tier tier_of(const struct drawable *d, const struct view *view)
{
    unsigned wants = d->brush->wants & d->subject->heeds;
    if (wants & WANTS_RAMPS)
        return TIER_FULL;
    if (wants == WANTS_IN_PIXELS && keeps_shape(view, d))
        wants = 0;
    enum tier tier = wants || d->item->sliced ? TIER_RICH : (enum tier)d->subject->tier;
    return MAX(tier, view->least);
}

/* A quick way to see that an item joins, and changes nothing. If not, ask join_run(). */
static inline bool run_knows(const struct run *run, const struct drawable *d, enum tier tier)
{
    uint64_t kind = d->subject->kind;
    const struct page *page = d->mask ? d->mask->slot.page : NULL;
    return (kind == run->kinds[0] || kind == run->kinds[1] || kind == run->kinds[2] ||
            kind == run->kinds[3]) &&
           tier <= run->tier && (page == run->page || !page);
}

enum joining {
    JOINS,
    JOINS_AND_GROWS, /* the run now needs another program, and so other records */
    STAYS_APART
};

INTERNAL enum joining join_run(struct run *run, const struct drawable *d, enum tier tier,
                               const struct gpu *gpu);

#endif
