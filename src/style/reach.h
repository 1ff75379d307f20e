/* How far effects show past a frame. */
#ifndef SEPGLOW_STYLE_REACH_H
#define SEPGLOW_STYLE_REACH_H

#include "style/style.h"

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

/* The frame, and all that the layer's extrusion sweeps it over. Its outer effects start there. */
INTERNAL struct box swept_frame(const struct style_layer *layer, struct box frame);

/* The texels that a frame and all the layers' effects cover. */
INTERNAL struct box style_reach(const sepglow_style *style, struct box frame);

/* The same, with the texel that an enlarged sprite `spills`, also where it is swept. */
INTERNAL struct box spilled_reach(const sepglow_style *style, struct box frame, bool spills);

/* The same, in the finished picture's pixels. Only a sprite that `is_smooth` spills. */
INTERNAL struct box finished_bounds(const sepglow_style *style, struct box frame, bool is_smooth);

/* The pixels that these texels touch, on a grid that starts at the texels' origin. */
INTERNAL struct box box_in_pixels(struct box texels, float scale);

#endif
