/*
 * Where items are drawn, and what that says about which program they need. The vertex shader works
 * out the sizes themselves: see shaders/zoom.glsl.
 */
#ifndef SEPGLOW_DRAW_VIEW_H
#define SEPGLOW_DRAW_VIEW_H

#include "gpu/draw/items.h"
#include "gpu/draw/variants.h"

struct view {
    struct camera camera, aligned_camera; /* the second is for items on the pixel grid */
    uint32_t mode;                        /* SEPGLOW_MODE_* */
    enum compiling compiling;
    enum tier least;
    enum purpose purpose;
    bool flat; /* there is no perspective across an item */
};

/* The viewport is 0 x 0 if it is unknown, and then no item counts as aligned. */
INTERNAL void set_view(struct view *view, const sepglow_target *target, struct size viewport,
                       enum compiling compiling, enum tier least);

/* Each item overwrites its bounds, and so must cover no more and no less. */
static inline bool replaces(const struct view *view)
{
    return view->mode == SEPGLOW_MODE_REPLACE || view->mode == SEPGLOW_MODE_REPLACE_STRAIGHT;
}

/* Each texel lands on exactly one pixel, so nothing needs filtering. */
INTERNAL bool is_aligned(const struct view *view, const sepglow_item *item);

/* A screen pixel is a square of the same size all over the item. */
INTERNAL bool keeps_shape(const struct view *view, const struct drawable *d);

/* The square of the most pixels of its mask that a screen pixel spans, at the item's middle. */
INTERNAL float squared_shrinkage(const struct view *view, const struct drawable *d);

/* Whether a kept mask with mipmaps needs two levels at this zoom. */
INTERNAL bool lies_between_levels(const struct view *view, const struct drawable *d);

#endif
