/* Shares a texture among masks. Slots stand on shelves, and freed space merges by itself. */
#ifndef SEPGLOW_PACK_PAGE_H
#define SEPGLOW_PACK_PAGE_H

#include "gl/surface.h"

struct slot {
    struct page *page;         /* NULL while it has no place */
    struct slot *left, *right; /* its neighbours on the shelf */
    int x, y;
    struct size size;
};

struct shelf {
    int height; /* 0 where no shelf starts */
    int gap;    /* no gap before its last slot is wider */
    struct slot *first, *last;
};

enum { SHELF_STEP = 4 };

struct page {
    struct page *next;
    struct surface surface;
    uint64_t used;          /* texels in slots */
    struct shelf shelves[]; /* one for every SHELF_STEP rows that it may grow to */
};

/* Places the slot as if the page were of size `extent`. False if that has no room. */
INTERNAL bool place_slot(struct page *page, struct size extent, struct slot *slot,
                         struct size size);

/* Does nothing to a slot that has no place. */
INTERNAL void release_slot(struct slot *slot);

#endif
