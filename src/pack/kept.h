/*
 * A kept mask is a few images of one size: the sprite, then its fields, two channels each. With
 * the mipmap filter, each has smaller levels too. They all stand in one slot, with empty gutters,
 * and the CPU picks the levels, so this needs nothing of the GL's own mipmaps.
 */
#ifndef SEPGLOW_PACK_KEPT_H
#define SEPGLOW_PACK_KEPT_H

#include "effect/look.h"

enum { MAX_LEVELS = 8, GUTTER = 2 };

struct kept {
    int images, levels;
    int x, y; /* where the images start, in pixels from the source's corner */
    struct size sizes[MAX_LEVELS];
    struct {
        int32_t x, y;
    } places[MAX_LEVELS][MAX_IMAGES]; /* in the slot */
    struct size slot;
};

/* Chooses each layer's packing and channels. Returns how many images that takes. */
INTERNAL int pack_layers(struct layer_key layers[MAX_LAYERS]);

/* With `solid`, the sprite's image fills its gutter, so no gutter is shared. */
INTERNAL void lay_out_kept(struct kept *kept, int images, struct box pixels, bool mipmapped,
                           bool solid);

static inline struct box kept_box(const struct kept *kept, int level, int image)
{
    return box_at(kept->places[level][image].x, kept->places[level][image].y, kept->sizes[level]);
}

#endif
