/* A brush is a paint, checked and ready for records. A call makes one for each of its paints. */
#ifndef SEPGLOW_DRAW_BRUSHES_H
#define SEPGLOW_DRAW_BRUSHES_H

#include "effect/paint.h"
#include "pack/ramps.h"
#include "params.h"

enum { FILL_RAMP, GLOW_RAMP, STROKE_RAMP, INNER_RAMP };

struct brush {
    const void *source; /* the caller's paint */
    uint32_t era;       /* it is stale unless this is that of its table */
    unsigned wants;     /* WANTS_* */
    /* Premultiplied, and times FULL_COLOR. The foreground's alpha is that of white. */
    float glow[4], stroke[4], foreground[4];
    float strength, width;
    struct point offset;
    int additive; /* times FULL_COLOR */
    uint8_t mode;
    bool offset_fixed, in_pixels;
    bool whole_offset;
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

/* Brushes are found by their paints' addresses. More than MAX_BRUSHES would slow the search. */
enum { BRUSH_BITS = 8, BRUSH_PLACES = 1 << BRUSH_BITS, MAX_BRUSHES = BRUSH_PLACES * 3 / 4 };

struct brushes {
    uint32_t era;
    int count;
    struct brush places[BRUSH_PLACES];
};

/* Call this before each list of items: a paint may have changed since the last. */
INTERNAL void forget_brushes(struct brushes *brushes);

/* The paint's brush, or else the free place for it. */
static inline struct brush *seek_brush(struct brushes *brushes, const void *paint)
{
    uint32_t place = (uint32_t)((uintptr_t)paint >> 2) * 0x9e3779b1u >> (32 - BRUSH_BITS);
    while (brushes->places[place].era == brushes->era && brushes->places[place].source != paint)
        place = (place + 1) % BRUSH_PLACES;
    return &brushes->places[place];
}

/* Reads and checks the paint, which may be NULL. Its ramps still lack their rows. */
INTERNAL sepglow_status make_brush(struct brushes *brushes, const void *paint, struct brush **brush,
                                   sepglow_error *error);

/* Uploads the ramps that are new. This needs the state of enter_ramp_state(). */
INTERNAL void find_ramp_rows(struct brush *brush, struct ramps *ramps, const struct gl *gl);

#endif
