/* Where items are drawn, and how large their texels come out there. */
#ifndef SEPGLOW_DRAW_VIEW_H
#define SEPGLOW_DRAW_VIEW_H

#include "draw/items.h"
#include "gl/plan.h"

struct view {
    float matrix[16];
    struct size viewport;  /* 0 x 0 if unknown, and then no item counts as aligned */
    uint32_t mode;         /* SEPGLOW_MODE_* */
    struct surface output; /* all 0 for the host's framebuffer */
    bool depth_only;
};

/* Each texel lands on exactly one pixel, so nothing needs filtering. */
INTERNAL bool is_aligned(const struct view *view, const sepglow_item *item);

/* What an item needs besides its structs. */
struct dressing {
    struct zoom zoom;
    struct brush brushes[MAX_LAYERS];
};

static inline bool is_shrunk(struct zoom zoom)
{
    return zoom.level > 0 || zoom.mix > 0;
}

/* It is worked out only for items that depend on it. */
INTERNAL struct zoom zoom_of(const struct view *view, const struct drawable *d);

static inline bool depends_on_zoom(const sepglow_mask *mask)
{
    return mask->look.live || mask->kept.levels > 1;
}

#endif
