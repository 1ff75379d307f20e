/* A brush is a paint, checked and ready for records. A call makes one for each of its paints. */
#ifndef SEPGLOW_DRAW_BRUSHES_H
#define SEPGLOW_DRAW_BRUSHES_H

#include "gpu/effect/paint.h"
#include "gpu/pack/ramps.h"
#include "style/params.h"

enum { FILL_RAMP, GLOW_RAMP, STROKE_RAMP, INNER_RAMP };

struct brush {
    unsigned wants; /* WANTS_* */
    /* Premultiplied, and times FULL_COLOR. The foreground's alpha is that of white. */
    float glow[4], stroke[4], foreground[4];
    float strength, width;
    struct point offset;
    int additive; /* times FULL_COLOR */
    uint8_t mode;
    bool offset_fixed, in_pixels;
    bool moves_glow, whole_offset;
    bool untinted;         /* it shows the sprite, with a white foreground */
    bool suits_any_stroke; /* it sets nothing that only a live one takes */

    /* The rest is only for a bevel, or for more than the lean program. */
    struct point light;
    struct brush_ramp {
        const sepglow_ramp *ramp; /* or NULL */
        float lookup[2];          /* as in shaders/ramp.glsl */
        struct point direction;
    } ramps[PAINT_RAMPS];
    struct paint paint;
};

/* Brushes are found by their paints' addresses, in a table that is sparse enough to search fast. */
enum { MAX_BRUSHES = 256, BRUSH_BITS = 10, BRUSH_PLACES = 1 << BRUSH_BITS };

struct brush_place {
    const void *paint;
    uint32_t era; /* it is free unless this is that of its table */
    uint32_t index;
};

struct brushes {
    uint32_t era, count;
    struct brush_place places[BRUSH_PLACES];
    struct brush made[MAX_BRUSHES];
};

/* Call this before each list of items: a paint may have changed since the last. */
INTERNAL void forget_brushes(struct brushes *brushes);

/* The paint's place, or else a free one for it. */
static inline struct brush_place *seek_place(struct brushes *brushes, const void *paint)
{
    uint32_t at = (uint32_t)((uint64_t)(uintptr_t)paint * 0x9e3779b97f4a7c15u >> (64 - BRUSH_BITS));
    while (brushes->places[at].paint != paint && brushes->places[at].era == brushes->era)
        at = (at + 1) % BRUSH_PLACES;
    return &brushes->places[at];
}

/* NULL if the paint has none yet. */
static inline struct brush *find_brush(struct brushes *brushes, const void *paint)
{
    const struct brush_place *place = seek_place(brushes, paint);
    return place->era == brushes->era ? &brushes->made[place->index] : NULL;
}

/* Reads and checks the paint, which may be NULL. Its ramps still lack their rows. */
INTERNAL sepglow_status make_brush(struct brushes *brushes, const void *paint, struct brush **brush,
                                   sepglow_error *error);

INTERNAL sepglow_status find_ramp_rows(struct brush *brush, struct ramps *ramps,
                                       sepglow_error *error);

#endif
