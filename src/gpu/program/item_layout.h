/* What a program that draws items takes, and which of that travels in an item's record. */
#ifndef SEPGLOW_PROGRAM_ITEM_LAYOUT_H
#define SEPGLOW_PROGRAM_ITEM_LAYOUT_H

#include "gpu/program/inputs.h"

/* In key.options. */
enum {
    COMPOSITE_UNTINTED = 1, /* the tint and the foreground are white, and the sprite is shown */
    /* Two ways to save varyings, for a program that would have more than the GPU allows. */
    COMPOSITE_UNIFORM_TINT = 2, /* the tint is a uniform, so each new one takes a draw call */
    COMPOSITE_NEAREST_LEVEL = 4 /* it reads the nearer mipmap level, and does not mix two */
};

/*
 * As much travels as the GPU has room for, and the rest is in uniforms. False if even that does not
 * fit. A key's shortcut and COMPOSITE_UNTINTED change nothing in the record.
 */
INTERNAL bool lay_out_composite(struct input_layout *layout, const struct program_key *key,
                                const struct gpu *gpu);

/* Whether there is room for the colours of the sprite, the glow and the stroke to travel. */
INTERNAL bool colors_travel(const struct program_key *key, const struct gpu *gpu);

/* Starts a layout with what shaders/item.vert takes for any sprite. */
INTERNAL void declare_item(struct input_layout *layout, const struct program_key *key,
                           const struct gpu *gpu, bool tint_last);

/* Declares where the key's baked fields are read. */
INTERNAL void declare_field_places(struct input_layout *layout, const struct program_key *key,
                                   enum route route);

static inline int levels_read(const struct program_key *key)
{
    bool one = key->shortcut || key->options & COMPOSITE_NEAREST_LEVEL;
    return key->kept.mipmapped && !one ? 2 : 1;
}

static inline bool paints_sprite(const struct program_key *key)
{
    return key->tier >= TIER_RICH || has_effect(key, INNER_EFFECT) ||
           has_effect(key, INSIDE_EFFECT) || has_effect(key, BEVEL_EFFECT);
}

#endif
