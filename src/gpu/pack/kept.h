/*
 * A kept mask is a few images of one size: the sprite, then its fields, two channels each. With
 * the mipmap filter, each has smaller levels too. They all stand in one slot, with empty gutters,
 * and the vertex shader picks the levels, so this needs nothing of the GL's own mipmaps.
 */
#ifndef SEPGLOW_PACK_KEPT_H
#define SEPGLOW_PACK_KEPT_H

#include "gpu/effect/look.h"

enum { MAX_LEVELS = 8 };

struct kept {
    int images, levels;
    int x, y;         /* where the images start, in pixels from the source's corner */
    struct size size; /* of each, at the first level */
    int spacing;
    bool sideways; /* the images stand one below another, which suits a long, low frame */
    struct size slot;
};

/* Chooses each effect's packing and channels. Returns how many images that takes. */
INTERNAL int pack_effects(struct effect_key effects[EFFECT_COUNT]);

INTERNAL void lay_out_kept(struct kept *kept, int images, struct box pixels, struct kept_key key,
                           bool sideways);

/* In the slot. find_level() in shaders/places.glsl works this out too. */
INTERNAL struct box kept_box(const struct kept *kept, int level, int image);

#endif
