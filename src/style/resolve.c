/* From a style's options to a recipe and a paint for each layer. */
#include "style/style.h"
#include "style/text.h"

#include <math.h>
#include <string.h>

/* Puts the preset under the options that were given, whatever their order. */
static void apply_classic(struct layer_values *values, const sepglow_style *style, size_t index)
{
    struct layer_values preset;
    default_layer_values(&preset);
    sepglow_preset_classic(&preset.recipe, &preset.paint);
    preset.recipe.stroke_width = 5;
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
        const struct style_option *option = style_option_at(i);
        if (option->in_layer && where_given(style, index, option) == NOT_GIVEN)
            memcpy((char *)values + option->offset, (char *)&preset + option->offset,
                   value_size(&option->type));
    }
}

static const sepglow_ramp *ramp_if_given(const sepglow_ramp *ramp)
{
    return ramp->stop_count ? ramp : NULL;
}

static bool has_any_effect(const struct style_layer *layer)
{
    const sepglow_recipe *r = &layer->recipe;
    return r->glow || r->inner_glow || r->stroke || r->bevel || layer->paint.fill_ramp;
}

static void gather_layer(struct style_layer *layer, const sepglow_style *style, size_t index)
{
    const struct layer_values *given = &style->values[index];
    struct layer_values values = *given;
    bool is_classic = values.classic || values.recipe.method == SEPGLOW_METHOD_SINGLE_PASS;
    if (is_classic)
        apply_classic(&values, style, index);
    *layer = (struct style_layer){values.recipe, values.paint, values.intensity};

    sepglow_recipe *recipe = &layer->recipe;
    recipe->glow = style_has(style, index, "glow");
    recipe->inner_glow = style_has(style, index, "inner-glow");
    recipe->stroke = style_has(style, index, "stroke");
    recipe->bevel = style_has(style, index, "bevel");
    recipe->resolution = style->picture.pixel_art ? 1 : style->picture.scale;

    sepglow_paint *paint = &layer->paint;
    paint->glow_ramp = ramp_if_given(&given->glow_ramp);
    paint->stroke_ramp = ramp_if_given(&given->stroke_ramp);
    paint->inner_glow_ramp = ramp_if_given(&given->inner_glow_ramp);
    paint->fill_ramp = ramp_if_given(&given->fill);
    if (index == 0) {
        paint->sprite_mode = style->picture.sprite_mode;
        paint->foreground = style->picture.foreground;
        paint->flash = style->picture.flash;
    }
    if (is_classic && !has_any_effect(layer))
        recipe->glow = recipe->stroke = 1;
}

/* The option that only a live stroke can draw, or NULL. */
static const char *needs_live_stroke(const sepglow_recipe *recipe, const sepglow_paint *paint)
{
    if (paint->stroke_softness > 0)
        return "--stroke-softness";
    if (paint->stroke_gap > 0)
        return "--stroke-gap";
    if (paint->stroke_ramp && paint->stroke_ramp->kind == SEPGLOW_RAMP_ACROSS)
        return "a --stroke-ramp with no angle";
    return recipe->stroke_live ? "--stroke-live" : NULL;
}

/* A live stroke has the --stroke in its paint, and in its recipe the room for all that it draws. */
static sepglow_status resolve_stroke(sepglow_recipe *recipe, sepglow_paint *paint,
                                     sepglow_error *error)
{
    const char *live_option = needs_live_stroke(recipe, paint);
    bool is_round = recipe->stroke_shape == SEPGLOW_SHAPE_ROUND;
    if (live_option && recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
        return INVALID(error, "--single-pass cannot draw %s", live_option);
    if (live_option && !is_round)
        return INVALID(error, "%s needs --stroke-shape round", live_option);
    if (!live_option && !(is_round && paint->stroke_ramp))
        return SEPGLOW_OK;

    float sides = recipe->stroke_position == SEPGLOW_POSITION_CENTER ? 2 : 1;
    recipe->stroke_live = 1;
    paint->stroke_width = recipe->stroke_width;
    recipe->stroke_width += sides * (paint->stroke_gap + paint->stroke_softness / 2);
    float pixels = recipe->stroke_width * recipe->resolution;
    if (pixels <= SEPGLOW_MAX_WIDTH)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "with its gap, softness and --scale, the stroke takes %s pixels, past the limit "
                "of %d",
                numeral_of(pixels).text, SEPGLOW_MAX_WIDTH);
}

static sepglow_status resolve_layer(sepglow_style *style, size_t index, sepglow_error *error)
{
    struct style_layer *layer = &style->layers[index];
    sepglow_recipe *recipe = &layer->recipe;
    gather_layer(layer, style, index);
    if (index > 0 && !has_any_effect(layer))
        return INVALID(error, "--layer must be followed by --glow, --stroke, --inner-glow, --fill "
                              "or --bevel");
    if (recipe->method == SEPGLOW_METHOD_SINGLE_PASS &&
        (layer->paint.fill_ramp || layer->paint.glow_knockout < 1))
        return INVALID(error, "--single-pass cannot draw %s",
                       layer->paint.fill_ramp ? "--fill" : "--glow-knockout");
    if (recipe->stroke)
        TRY(resolve_stroke(recipe, &layer->paint, error));

    sepglow_rect bounds;
    sepglow_status status = sepglow_bounds(recipe, &layer->paint, 1, 1, &bounds, error);
    if (status != SEPGLOW_ERROR_LIMIT)
        return status;
    return FAIL(error, status,
                "a length times --scale is past the limit: %d for a radius, %d for a width, "
                "spread or bevel%s",
                SEPGLOW_MAX_RADIUS, SEPGLOW_MAX_WIDTH,
                recipe->glow_source == SEPGLOW_SOURCE_STROKE
                    ? ", which --glow-source stroke adds together"
                    : "");
}

static sepglow_status resolve_layers(sepglow_style *style, sepglow_error *error)
{
    if (style->picture.pixel_art && style->picture.scale != floorf(style->picture.scale))
        return INVALID(error, "--pixel-art needs a whole --scale, to keep all pixels one size");
    for (size_t i = 0; i < style->layer_count; i++)
        TRY(resolve_layer(style, i, error));
    return SEPGLOW_OK;
}

void resolve_style(sepglow_style *style)
{
    style->status = resolve_layers(style, &style->fault);
}
