/* How far effects show past a frame. */
#ifndef SEPGLOW_STYLE_REACH_H
#define SEPGLOW_STYLE_REACH_H

#include "geometry.h"

INTERNAL bool has_outside_stroke(const sepglow_recipe *r);

/* The part of the stroke's width that lies outside the silhouette, in texels. */
INTERNAL float outside_width(const sepglow_recipe *r);

/* These are in texels with a scale of 1, and in pixels with the resolution. */
INTERNAL int stroke_reach(const sepglow_recipe *r, float scale);
INTERNAL int glow_reach(const sepglow_recipe *r, float scale);

/* The texels that a frame and its effects cover. */
INTERNAL struct box recipe_bounds(const sepglow_recipe *r, const sepglow_paint *paint,
                                  struct box frame);

/* The same, for a caller's paint and rectangle, which it checks. */
INTERNAL sepglow_status find_bounds(const sepglow_recipe *recipe, const void *paint,
                                    struct box frame, sepglow_rect *bounds, sepglow_error *error);

#endif
