/* Whether fields that were computed for one style can be painted with another. */
#ifndef SEPGLOW_STYLE_REPAINT_H
#define SEPGLOW_STYLE_REPAINT_H

#include "style/style.h"

/* What the fields of a layer depend on. */
struct layer_shape {
    sepglow_recipe recipe;
    struct point extrude;
    float inner_glow_spread;
    bool follows_peak, hard_stroke;
};

/* What the fields of all layers depend on. */
struct picture_shape {
    size_t layer_count;
    float scale;
    uint32_t filter, pixel_art, ramp_box;
};

INTERNAL struct layer_shape layer_shape_of(const struct style_layer *layer);
INTERNAL struct picture_shape picture_shape_of(const sepglow_style *style);

/* Names the option that needs new fields, if `style` has one. `layers` has picture->layer_count. */
INTERNAL sepglow_status check_repaint(const struct picture_shape *picture,
                                      const struct layer_shape *layers, const sepglow_style *style,
                                      sepglow_error *error);

#endif
