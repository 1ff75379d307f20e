/* What a paint comes to for one look and one item. */
#ifndef SEPGLOW_EFFECT_PAINT_H
#define SEPGLOW_EFFECT_PAINT_H

#include "gpu/effect/look.h"
#include "gpu/program/lanes.h"

/* What a paint asks for beyond plain colours. A look heeds some of these. */
enum {
    WANTS_FACE = 1 << 0,      /* a flash, or the overlay mode */
    WANTS_LIGHT = 1 << 1,     /* a glow's emission or knockout */
    WANTS_FLOOR = 1 << 2,     /* a glow so strong that the end of its field may show */
    WANTS_MOVED = 1 << 3,     /* a glow's offset */
    WANTS_RIBBON = 1 << 4,    /* a live stroke's softness or gap */
    WANTS_IN_PIXELS = 1 << 5, /* its lengths in screen pixels */
    WANTS_FILL = 1 << 6,
    WANTS_GLOW_RAMP = 1 << 7,
    WANTS_STROKE_RAMP = 1 << 8,
    WANTS_INNER_RAMP = 1 << 9,
    WANTS_RAMPS = WANTS_FILL | WANTS_GLOW_RAMP | WANTS_STROKE_RAMP | WANTS_INNER_RAMP
};

/* Up to this strength, the last part of a glow's radius is only a faint tail. */
#define WEAK_GLOW 2.0f

INTERNAL unsigned paint_wants(const sepglow_paint *paint);

/* Those of them that need more than the lean program for this look. */
INTERNAL unsigned look_heeds(const struct look *look);

/* In texels, for an item with this transform. */
INTERNAL struct point glow_offset(const sepglow_paint *paint, const float transform[6]);

/* A direction in the target's space, as a unit vector in the item's. */
INTERNAL struct point direction_in_item(struct point direction, const float transform[6]);

/* How bright a glow's faint tail is beside this frame, against that beside a large one. */
INTERNAL float glow_tail(const struct effect *glow, struct size frame);

/* A field this faint shows nothing: see v_floor in shaders/composite.frag. */
INTERNAL float glow_floor(const struct effect *glow, float tail, float strength);

/* From a texel to its place along a CSS linear-gradient over this region. */
INTERNAL struct slope linear_place(struct region over, struct point direction);

#endif
