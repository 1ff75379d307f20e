/* Shares a texture among masks. Slots stand on shelves, and freed space merges by itself. */
#ifndef SEPGLOW_PACK_PAGE_H
#define SEPGLOW_PACK_PAGE_H

#include "gpu/gl/surface.h"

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

/* Slots share a page only with others of their kind, which is a sum of these. */
enum { PAGE_AWKWARD = 1, PAGE_TEMPORARY = 2, PAGE_KINDS = 4 };

struct page {
    struct page *next;
    struct surface surface;
    uint64_t used; /* texels in slots */
    size_t slots;
    unsigned kind;          /* PAGE_* */
    bool changed;           /* a slot has come or gone since joining pages was last tried */
    bool leaving;           /* its slots are being gathered on a new page */
    struct shelf shelves[]; /* one for every SHELF_STEP rows */
};

/* Needs the off-screen state of enter_state(). */
INTERNAL sepglow_status create_page(struct page **page, const struct gl *gl, struct size size,
                                    sepglow_error *error);

/* Without `gl`, the GL objects are left alone. */
INTERNAL void free_page(struct page *page, const struct gl *gl);

/* False if the page has no room. */
INTERNAL bool place_slot(struct page *page, struct slot *slot, struct size size);

/* Puts the slot last on the shelf at `y`, or starts that shelf with it. It must fit. */
INTERNAL void append_slot(struct page *page, int y, struct slot *slot, struct size size);

/* Gives back all but the slot's top-left corner, of this size. */
INTERNAL void narrow_slot(struct slot *slot, struct size size);

/* Does nothing to a slot that has no place. */
INTERNAL void release_slot(struct slot *slot);

#endif
