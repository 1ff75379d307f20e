/*
 * What an item shows, a mask or a bare sprite, in the form that its record takes. For a mask this
 * is worked out once, at the bake. Places are counted from its slot's corner, since slots move.
 */
#ifndef SEPGLOW_PACK_SUBJECT_H
#define SEPGLOW_PACK_SUBJECT_H

#include "gpu/gl/plan.h"
#include "gpu/pack/fields.h"

/* The digits of a record's flags: see unpack_item() in shaders/item.vert. The lowest is the mode.
 */
enum {
    FLAG_SWAPS = 4,
    FLAG_MIRRORS_X = 8,
    FLAG_MIRRORS_Y = 16,
    FLAG_KEPT = 32,
    FLAG_MARGIN = 64, /* times the source's margin, in pixels, unless it is kept */
    FLAG_ON_GRID = 64 /* if it is kept: each texel lands on one pixel, so its edge does not fade */
};

struct subject {
    uint64_t kind; /* a hash of `key` and `binding`; 0 if there is nothing to draw */
    uint64_t area; /* of its bounds, in texels */
    /* x, y, width and height: the frame in the sprite's texture. If the sprite is kept, x and y are
     * those of its image. */
    uint16_t frame[4];
    /* If kept, the first has the images' width and height, their margin around the frame, and the
     * digits of unpack_images() in shaders/places.glsl. Otherwise these are the field_places of the
     * glow and the stroke. */
    uint16_t places[2][4];
    struct point origin; /* the frame's corner, in texels */
    float resolution;
    float gain;           /* of the glow's field */
    float glows, strokes; /* 1 if it has that effect under the sprite, and otherwise 0 */
    int flags;
    /* Past the frame, in texels: the glow; the rest; and the rest with a live stroke's widest edge.
     */
    int glow_reach, reach, live_reach;
    int core_reach;   /* the glow less its faint tail */
    unsigned heeds;   /* WANTS_* */
    float range[2];   /* of a live stroke's field, in pixels */
    float side_share; /* of a live stroke's width, on each side of the contour */
    uint8_t tier;     /* the least that can draw it */
    bool crisp;       /* each texel of its fields or images is one of the sprite's */
    bool enlarged;    /* it is kept at a resolution above 1 */
    bool painted;     /* one of its effects lies on the sprite */
    bool mipmapped, baseline;

    /* These are seldom read. */
    struct binding binding; /* the sprite's texture, unless it is kept */
    struct sprite_key sprite;
    float glow_tail;
};

/* For a mask that has been fitted. */
INTERNAL void describe_mask(sepglow_mask *mask);

/* Draws a baked mask so many texels from its frame, until its next bake. */
INTERNAL void nudge_mask(sepglow_mask *mask, struct point by);

INTERNAL void describe_sprite(struct subject *subject, const sepglow_sprite *sprite, bool highp);

#endif
