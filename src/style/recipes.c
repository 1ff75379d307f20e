/* A style's layers as recipes and paints, and back. */
#include "style/params.h"
#include "style/style.h"

#include <string.h>

/* Names the option of the layer, or of the picture, that only a style can draw. Or NULL. */
static const char *beyond_recipes(const sepglow_style *style, const struct style_layer *layer)
{
    const sepglow_recipe *r = &layer->recipe;
    const struct layer_extras *e = &layer->extras;
    const struct {
        bool is_used;
        const char *name;
    } extras[] = {
        {is_extruded(layer), "--extrude"},
        {r->inner_glow && e->inner_glow_spread > 0, "--inner-glow-spread"},
        {r->inner_glow && e->inner_glow_blend, "--inner-glow-blend"},
        {layer->paint.fill_ramp && e->fill_blend, "--fill-blend"},
        {r->bevel && e->bevel_light_blend, "--bevel-light-blend"},
        {r->bevel && e->bevel_shade_blend, "--bevel-shade-blend"},
        {r->bevel_size > MAX_BEVEL, "a --bevel past 64"},
        {style->picture.sprite_opacity < 1, "--sprite-opacity"},
        {style->picture.ramp_box == RAMP_BOX_INK, "--ramp-box ink"},
    };
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        if (extras[i].is_used)
            return extras[i].name;
    return NULL;
}

sepglow_status sepglow_style_get_layer(const sepglow_style *style, size_t layer,
                                       sepglow_recipe *recipe, sepglow_paint *paint,
                                       float *intensity, sepglow_error *error)
{
    TRY(check_style(style, error));
    TRY(check_layer_index(style, layer, error));
    const struct style_layer *found = &style->layers[layer];
    const char *extra = beyond_recipes(style, found);
    if (extra)
        return INVALID(error, "a recipe and a paint cannot hold %s: bake the whole style", extra);
    struct style_layer unused;
    if (recipe)
        TRY(import_struct(&unused.recipe, sizeof *recipe, recipe, "recipe", error));
    if (paint)
        TRY(import_struct(&unused.paint, sizeof *paint, paint, "paint", error));

    if (recipe)
        export_struct(recipe, struct_size(recipe), &found->recipe, sizeof *recipe);
    if (paint)
        export_struct(paint, struct_size(paint), &found->paint, sizeof *paint);
    if (intensity)
        *intensity = found->intensity;
    return SEPGLOW_OK;
}

static sepglow_ramp ramp_or_none(const sepglow_ramp *ramp)
{
    return ramp ? *ramp : (sepglow_ramp){0};
}

/* An effect is on if its length was given. Any other option counts if it is not at its default. */
static void mark_options_of(sepglow_style *style, size_t layer)
{
    static const char *const effects[] = {"glow", "inner-glow", "stroke", "bevel"};
    const sepglow_recipe *r = &style->options[layer].values.recipe;
    const uint32_t is_on[] = {r->glow, r->inner_glow, r->stroke, r->bevel};
    struct layer_values defaults;
    default_layer_values(&defaults);
    for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
        const struct style_option *option = style_option_at(i);
        if (option->in_layer)
            mark_given(style, layer, option,
                       memcmp(option_value(style, layer, option),
                              (char *)&defaults + option->offset, value_size(&option->type))
                           ? GIVEN_BY_CALL
                           : NOT_GIVEN);
    }
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        mark_given(style, layer, find_style_option(effects[i], NULL),
                   is_on[i] ? GIVEN_BY_CALL : NOT_GIVEN);
}

sepglow_status sepglow_style_set_layer(sepglow_style *style, size_t layer,
                                       const sepglow_recipe *recipe, const sepglow_paint *paint,
                                       float intensity, sepglow_error *error)
{
    if (!style)
        return INVALID(error, "style is NULL");
    struct layer_values values = {0};
    struct paint read;
    TRY(read_recipe(&values.recipe, recipe, error));
    TRY(read_paint(&read, paint, error));
    TRY(check_pairing(&values.recipe, &read.values, error));
    TRY(clamp_range(&intensity, 1, "intensity", error));
    TRY(layer == style->layer_count ? add_style_layer(style, error)
                                    : check_layer_index(style, layer, error));
    values.paint = read.values;
    values.intensity = intensity;
    values.glow_ramp = ramp_or_none(read.values.glow_ramp);
    values.stroke_ramp = ramp_or_none(read.values.stroke_ramp);
    values.inner_glow_ramp = ramp_or_none(read.values.inner_glow_ramp);
    values.fill = ramp_or_none(read.values.fill_ramp);
    style->options[layer].values = values;
    style->options[layer].verbatim = true;
    mark_options_of(style, layer);
    if (layer == 0) {
        style->picture.scale = values.recipe.resolution;
        style->picture.sprite_mode = values.paint.sprite_mode;
        style->picture.foreground = values.paint.foreground;
        style->picture.flash = values.paint.flash;
    }
    resolve_style(style);
    return SEPGLOW_OK;
}
