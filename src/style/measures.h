/* How far a recipe's effects show, in texels. The warnings of styles use it. */
#ifndef SEPGLOW_STYLE_MEASURES_H
#define SEPGLOW_STYLE_MEASURES_H

#include "style/reach.h"

/* The width of the stroke, or of each half of a centred one, as drawn. */
static inline float drawn_stroke_width(const sepglow_recipe *r)
{
    float width = r->stroke_width * (r->stroke_position == SEPGLOW_POSITION_CENTER ? 0.5f : 1);
    /* The slack is for a width times a resolution that falls just short of a whole number. */
    if (r->stroke_shape == SEPGLOW_SHAPE_SQUARE || r->stroke_shape == SEPGLOW_SHAPE_DIAMOND)
        return floorf(width * r->resolution + 1e-3f) / r->resolution;
    /* A bilinear tap still reads the threshold at 1 - threshold past a hard edge's last texel. The
     * 0.001 is the same slack. */
    if (r->stroke_shape == SEPGLOW_SHAPE_RING12)
        return floorf(width * r->resolution + 1.001f - r->threshold) / r->resolution;
    return width;
}

static inline float drawn_outside_width(const sepglow_recipe *r)
{
    return has_outside_stroke(r) ? drawn_stroke_width(r) : 0;
}

/* How far outside the silhouette the glow starts. */
static inline float glow_start(const sepglow_recipe *r)
{
    return r->glow_spread + (r->glow_source == SEPGLOW_SOURCE_STROKE ? drawn_outside_width(r) : 0);
}

#endif
