/* From a style's options to a recipe and a paint for each layer. */
#include "style/params.h"
#include "style/reach.h"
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
    preset.recipe.stroke_width = 5 * style->unit;
    preset.recipe.glow_radius *= style->unit;
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
        const struct style_option *option = style_option_at(i);
        if (option->in_layer && where_given(style, index, option) == NOT_GIVEN)
            memcpy((char *)values + option->offset, (char *)&preset + option->offset,
                   value_size(&option->type));
    }
}

static const sepglow_ramp *ramp_if_given(sepglow_ramp *ramp, const struct layer_options *options)
{
    /* Ramps that came from a paint have shifts of their own. */
    if (!options->verbatim || options->values.ramp_shift != 0)
        ramp->shift = options->values.ramp_shift;
    return ramp->stop_count ? ramp : NULL;
}

static bool has_any_effect(const struct style_layer *layer)
{
    const sepglow_recipe *r = &layer->recipe;
    return r->glow || r->inner_glow || r->stroke || r->bevel || layer->paint.fill_ramp;
}

static void gather_layer(struct style_layer *layer, sepglow_style *style, size_t index)
{
    struct layer_values *given = &style->options[index].values;
    struct layer_values values = *given;
    bool is_classic = values.classic || (values.recipe.method == SEPGLOW_METHOD_SINGLE_PASS &&
                                         !style->options[index].verbatim);
    if (is_classic)
        apply_classic(&values, style, index);
    *layer = (struct style_layer){values.recipe, values.paint, values.intensity, values.extras,
                                  .steady = values.steady};

    sepglow_recipe *recipe = &layer->recipe;
    recipe->glow = style_has(style, index, "glow");
    recipe->inner_glow = style_has(style, index, "inner-glow");
    recipe->stroke = style_has(style, index, "stroke");
    recipe->bevel = style_has(style, index, "bevel");
    recipe->resolution = style->picture.pixel_art ? 1 : style->picture.scale;

    sepglow_paint *paint = &layer->paint;
    paint->glow_ramp = ramp_if_given(&given->glow_ramp, &style->options[index]);
    paint->stroke_ramp = ramp_if_given(&given->stroke_ramp, &style->options[index]);
    paint->inner_glow_ramp = ramp_if_given(&given->inner_glow_ramp, &style->options[index]);
    paint->fill_ramp = ramp_if_given(&given->fill, &style->options[index]);
    if (index == 0) {
        paint->sprite_mode = style->picture.sprite_mode;
        paint->foreground = style->picture.foreground;
        paint->flash = style->picture.flash;
    }
    if (is_classic && !has_any_effect(layer))
        recipe->glow = recipe->stroke = 1;
    if (recipe->bevel_size < 1) {
        paint->bevel_depth *= recipe->bevel ? recipe->bevel_size : 1;
        recipe->bevel_size = 1;
    }
}

/* The defaults that suit any art, in which a style differs from a recipe. */
static void apply_style_defaults(struct style_layer *layer, const sepglow_style *style,
                                 size_t index)
{
    sepglow_recipe *r = &layer->recipe;
    bool is_classic = style->options[index].values.classic ||
                      r->method == SEPGLOW_METHOD_SINGLE_PASS ||
                      (r->stroke && r->stroke_shape == SEPGLOW_SHAPE_RING12);
    layer->follows_peak =
        has_contour(layer) && !is_classic && !style_has(style, index, "threshold");
    if (!r->stroke || r->stroke_shape != SEPGLOW_SHAPE_ROUND)
        return;
    layer->hard_stroke = style->picture.pixel_art && !style_has(style, index, "stroke-softness");
    if (!style_has(style, index, "stroke-hollow"))
        r->stroke_hollow = has_outside_stroke(r) && !is_extruded(layer) &&
                           style->picture.sprite_mode != SEPGLOW_SPRITE_HIDE;
}

/* The option that only a live stroke can draw, or NULL. */
static const char *needs_live_stroke(const sepglow_recipe *recipe, const sepglow_paint *paint)
{
    if (paint->stroke_softness > 0)
        return "--stroke-softness";
    if (paint->stroke_gap > 0)
        return "--stroke-gap";
    if (paint->stroke_in_pixels)
        return "--stroke-in-pixels";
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

static sepglow_status check_single_pass(const struct style_layer *layer, sepglow_error *error)
{
    const char *name = layer->paint.fill_ramp           ? "--fill"
                       : layer->paint.glow_knockout < 1 ? "--glow-knockout"
                       : is_extruded(layer)             ? "--extrude"
                                                        : NULL;
    return name ? INVALID(error, "--single-pass cannot draw %s", name) : SEPGLOW_OK;
}

/* Each length was in its range as it was given, but a scale or a copy's factor multiplies it. */
static sepglow_status check_lengths(const struct style_layer *layer, sepglow_error *error)
{
    const sepglow_recipe *r = &layer->recipe;
    const struct point sweep = layer->extras.extrude;
    float grown = r->glow_source == SEPGLOW_SOURCE_STROKE && r->stroke ? r->stroke_width : 0;
    const struct {
        bool is_on;
        float length, limit;
        const char *name;
    } lengths[] = {
        {r->glow, r->glow_radius, SEPGLOW_MAX_RADIUS, "--glow"},
        {r->glow, r->glow_spread, SEPGLOW_MAX_WIDTH, "--glow-spread"},
        {r->stroke, r->stroke_width, SEPGLOW_MAX_WIDTH, "--stroke"},
        {r->glow, r->glow_spread + grown, SEPGLOW_MAX_WIDTH,
         "--stroke and --glow-spread, which --glow-source stroke adds together,"},
        {r->inner_glow, r->inner_glow_radius, SEPGLOW_MAX_RADIUS, "--inner-glow"},
        {r->inner_glow, layer->extras.inner_glow_spread, SEPGLOW_MAX_WIDTH, "--inner-glow-spread"},
        {r->bevel, r->bevel_size, SEPGLOW_MAX_WIDTH, "--bevel"},
        {true, fmaxf(fabsf(sweep.x), fabsf(sweep.y)), MAX_SWEEP, "--extrude"},
    };
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (lengths[i].is_on && fabsf(lengths[i].length) * r->resolution > lengths[i].limit)
            return FAIL(error, SEPGLOW_ERROR_LIMIT, "%s%s is %s pixels, past the limit of %s",
                        lengths[i].name, r->resolution > 1 ? " times --scale" : "",
                        numeral_of(fabsf(lengths[i].length) * r->resolution).text,
                        numeral_of(lengths[i].limit).text);
    return SEPGLOW_OK;
}

/* The lengths of an effect that is off do not count, however far a copy has multiplied them. */
static void limit_idle_lengths(sepglow_recipe *r)
{
    r->glow_radius = MIN(r->glow_radius, SEPGLOW_MAX_RADIUS);
    r->glow_spread = CLAMP(r->glow_spread, -SEPGLOW_MAX_WIDTH, SEPGLOW_MAX_WIDTH);
    r->stroke_width = MIN(r->stroke_width, SEPGLOW_MAX_WIDTH);
    r->inner_glow_radius = MIN(r->inner_glow_radius, SEPGLOW_MAX_RADIUS);
    r->bevel_size = r->bevel ? r->bevel_size : MIN(r->bevel_size, MAX_BEVEL);
}

static sepglow_status resolve_layer(sepglow_style *style, size_t index, sepglow_error *error)
{
    struct style_layer *layer = &style->layers[index];
    sepglow_recipe *recipe = &layer->recipe;
    gather_layer(layer, style, index);
    if (!style->options[index].verbatim) {
        if (index > 0 && !has_any_effect(layer))
            return INVALID(error, "--layer must be followed by --glow, --stroke, --inner-glow, "
                                  "--fill or --bevel");
        if (recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
            TRY(check_single_pass(layer, error));
        if (recipe->stroke)
            TRY(resolve_stroke(recipe, &layer->paint, error));
        apply_style_defaults(layer, style, index);
    }
    TRY(check_lengths(layer, error));
    limit_idle_lengths(recipe);
    TRY(check_recipe(recipe, error));
    sepglow_rect bounds;
    return find_bounds(recipe, &layer->paint, (struct box){0}, &bounds, error);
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
