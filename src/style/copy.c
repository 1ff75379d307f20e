/* Copies a style, with its lengths multiplied. */
#include "style/params.h"
#include "style/style.h"
#include "style/text.h"

#include <stdlib.h>
#include <string.h>

static int32_t scaled_side(int32_t side, float factor)
{
    return (int32_t)lroundf(CLAMP((float)side * factor, -MAX_SIDE, MAX_SIDE));
}

/* The lengths that only sepglow_style_set_layer() can give. */
static void scale_unspelt(struct layer_values *values, float factor)
{
    sepglow_ramp *const ramps[] = {&values->glow_ramp, &values->stroke_ramp,
                                   &values->inner_glow_ramp, &values->fill};
    for (size_t i = 0; i < COUNT_OF(ramps); i++) {
        sepglow_rect *f = &ramps[i]->frame;
        *f = (sepglow_rect){scaled_side(f->x, factor), scaled_side(f->y, factor),
                            scaled_side(f->width, factor), scaled_side(f->height, factor)};
    }
    if (values->paint.stroke_width != SEPGLOW_FULL_WIDTH)
        values->paint.stroke_width *= factor;
}

static void scale_style(sepglow_style *style, float factor)
{
    const struct style_option *of_texture = find_style_option("max-size", NULL);
    for (size_t layer = 0; layer < style->layer_count; layer++) {
        scale_unspelt(&style->options[layer].values, factor);
        for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
            const struct style_option *option = style_option_at(i);
            if ((option->in_layer || layer == 0) && option != of_texture)
                scale_value(&option->type, (void *)option_value(style, layer, option), factor);
        }
    }
    style->unit *= factor;
}

sepglow_status sepglow_style_copy(const sepglow_style *style, float factor, sepglow_style **copy,
                                  sepglow_error *error)
{
    if (!copy)
        return INVALID(error, "copy is NULL");
    *copy = NULL;
    if (!style)
        return INVALID(error, "style is NULL");
    if (!(factor >= 0 && factor <= MAX_SIDE))
        return INVALID(error, "factor is %s, but must be from 0 to %d", numeral_of(factor).text,
                       MAX_SIDE);
    sepglow_style *made = malloc(sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    *made = *style;
    made->options = malloc(style->layer_count * sizeof *made->options);
    made->layers = malloc(style->layer_count * sizeof *made->layers);
    sepglow_status status = made->options && made->layers ? SEPGLOW_OK : NO_MEMORY(error);
    if (status == SEPGLOW_OK) {
        memcpy(made->options, style->options, style->layer_count * sizeof *made->options);
        scale_style(made, factor);
        resolve_style(made);
        if (style->status == SEPGLOW_OK)
            status = check_style(made, error);
    }
    if (status == SEPGLOW_OK)
        *copy = made;
    else
        sepglow_style_destroy(made);
    return status;
}
