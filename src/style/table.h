/* The options of a style: what they are called, what they take, and where that is kept. */
#ifndef SEPGLOW_STYLE_TABLE_H
#define SEPGLOW_STYLE_TABLE_H

#include "style/layer.h"
#include "style/values.h"

/* The options that each layer has. */
struct layer_values {
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_ramp glow_ramp, stroke_ramp, inner_glow_ramp, fill;
    float intensity, ramp_shift;
    struct layer_extras extras;
    uint32_t classic, steady;
};

enum { RAMP_BOX_FRAME, RAMP_BOX_INK };

/* The options of the whole picture. */
struct picture_values {
    sepglow_color tint, foreground, flash;
    uint32_t sprite_mode, filter, pixel_art, ramp_box;
    float scale, sprite_opacity;

    /* The rest are kept only for sepglow_style_get(). */
    sepglow_color background;
    sepglow_rect region;
    int32_t pad, cell_size[2], cell_spacing, cell_margin, frames, max_size;
    uint32_t input_alpha, premultiplied, no_bleed, power_of_two;
    uint32_t breathe, breathe_curve, frames_as;
    float breathe_min, period;
};

/* What an option does nothing without. */
enum option_need {
    NEEDS_NOTHING,
    NEEDS_GLOW,
    NEEDS_INNER_GLOW,
    NEEDS_STROKE,
    NEEDS_BEVEL,
    NEEDS_FILL,
    NEEDS_OUTER_EFFECT,
    NEEDS_RAMP,
    NEEDS_SPANNING_RAMP,
    NEEDS_SILHOUETTE,
    NEEDS_SPRITE,
    NEEDS_BREATH,
    NEEDS_CELLS
};

struct style_option {
    const char *name;
    size_t offset; /* of its value in layer_values, or else in picture_values */
    bool in_layer;
    enum option_need needs;
    struct value_type type;
};

enum { STYLE_OPTION_COUNT = 74 };

INTERNAL const struct style_option *style_option_at(size_t index);
INTERNAL size_t style_option_index(const struct style_option *option);

/* Letter case, dashes and underscores do not count. Returns NULL, and says why, if there is none.
 */
INTERNAL const struct style_option *find_style_option(const char *name, sepglow_error *error);

/* A colour may follow the length of these effects. From "stroke" to "stroke-color", and back. Both
 * give NULL for any other option. */
INTERNAL const struct style_option *color_of_effect(const struct style_option *option);
INTERNAL const struct style_option *effect_of_color(const struct style_option *option);

INTERNAL void default_layer_values(struct layer_values *values);
INTERNAL void default_picture_values(struct picture_values *values);

#endif
