/* Shares a texture among masks. Slots stand on shelves, and freed space merges by itself. */
#ifndef SEPGLOW_PAGE_H
#define SEPGLOW_PAGE_H

#include "plan/plan.h"

typedef struct sg_slot {
    struct sg_page *page; /* NULL while it has no place */
    struct sg_slot *next; /* by shelf, then from left to right */
    int x, y, shelf_height;
    sg_size size;
} sg_slot;

typedef struct sg_page {
    struct sg_page *next;
    sg_surface surface;
    sg_slot *slots;
    sg_size refused; /* nothing this large fits until a slot is freed; 0 if unknown */
} sg_page;

/* Returns false if the page has no room. */
INTERNAL bool sg_page_place(sg_page *page, sg_slot *slot, sg_size size);

/* Does nothing to a slot that has no place. */
INTERNAL void sg_page_release(sg_slot *slot);

#endif
