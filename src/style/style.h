/* A style holds its options as they were given, and the layers that they come to. */
#ifndef SEPGLOW_STYLE_STYLE_H
#define SEPGLOW_STYLE_STYLE_H

#include "style/layer.h"
#include "style/table.h"

#include <sepglow/style.h>

/* Where an option was given: a line of the text, from 1, or one of these. */
enum { NOT_GIVEN = 0, GIVEN_BY_CALL = -1 };

/* What was given for one layer. */
struct layer_options {
    struct layer_values values;
    /* The picture's options count as the first layer's, and "layer" as that of the one it starts.
     */
    int32_t given[STYLE_OPTION_COUNT];
    bool verbatim; /* it was set from a recipe and a paint, and so takes no default of a style's */
};

struct sepglow_style {
    size_t layer_count;
    struct layer_options *options; /* one for each layer */
    struct picture_values picture;
    float unit; /* what sepglow_style_copy() has multiplied the lengths by, for those of presets */
    int32_t unused_color_line; /* of the text, for a warning; or 0 */

    /* Made by resolve_style(). The layers hold only if the status is SEPGLOW_OK. */
    struct style_layer *layers;
    sepglow_status status;
    sepglow_error fault;
};

/* Whether the style enlarges a sprite with the nearest filter. */
static inline bool is_blocky(const sepglow_style *style)
{
    return style->picture.pixel_art || style->picture.filter == SEPGLOW_FILTER_NEAREST;
}

/* ---- style.c ---- */

INTERNAL void mark_given(sepglow_style *style, size_t layer, const struct style_option *option,
                         int32_t where);
INTERNAL void take_back_option(sepglow_style *style, size_t layer,
                               const struct style_option *option);

INTERNAL int32_t where_given(const sepglow_style *style, size_t layer,
                             const struct style_option *option);
INTERNAL bool style_has(const sepglow_style *style, size_t layer, const char *name);
INTERNAL const void *option_value(const sepglow_style *style, size_t layer,
                                  const struct style_option *option);

INTERNAL sepglow_status add_style_layer(sepglow_style *style, sepglow_error *error);
INTERNAL sepglow_status check_layer_index(const sepglow_style *style, size_t layer,
                                          sepglow_error *error);

/* Fails if the style is NULL, or if its options contradict each other. */
INTERNAL sepglow_status check_style(const sepglow_style *style, sepglow_error *error);

/* ---- give.c ---- */

/* `value` is plain text, which this may change. An option that starts a layer ignores `layer`. */
INTERNAL sepglow_status give_option(sepglow_style *style, size_t layer,
                                    const struct style_option *option, char *value, int32_t where,
                                    sepglow_error *error);

/* ---- lines.c ---- */

/* Gives the options in `text`, which it changes, and resolves them. A message names its line. */
INTERNAL sepglow_status read_style_lines(sepglow_style *style, char *text, sepglow_error *error);

/* ---- resolve.c ---- */

INTERNAL void resolve_style(sepglow_style *style);

#endif
