#include "style/repaint.h"

struct layer_shape layer_shape_of(const struct style_layer *layer)
{
    return (struct layer_shape){layer->recipe, layer->extras.extrude,
                                layer->extras.inner_glow_spread, layer->follows_peak,
                                layer->hard_stroke};
}

struct picture_shape picture_shape_of(const sepglow_style *style)
{
    const struct picture_values *p = &style->picture;
    return (struct picture_shape){style->layer_count, p->scale, p->filter, p->pixel_art,
                                  p->ramp_box};
}

#define NAME_IF_CHANGED(field, name)                                                               \
    do {                                                                                           \
        if (was->field != is->field)                                                               \
            return name;                                                                           \
    } while (0)

static const char *changed_glow(const sepglow_recipe *was, const sepglow_recipe *is)
{
    NAME_IF_CHANGED(glow, "glow");
    if (!is->glow)
        return NULL;
    NAME_IF_CHANGED(glow_radius, "glow");
    NAME_IF_CHANGED(glow_kernel, "glow-kernel");
    NAME_IF_CHANGED(glow_spread, "glow-spread");
    NAME_IF_CHANGED(glow_source, "glow-source");
    return NULL;
}

static const char *changed_stroke(const sepglow_recipe *was, const sepglow_recipe *is)
{
    NAME_IF_CHANGED(stroke, "stroke");
    if (!is->stroke)
        return NULL;
    NAME_IF_CHANGED(stroke_shape, "stroke-shape");
    NAME_IF_CHANGED(stroke_position, "stroke-position");
    NAME_IF_CHANGED(stroke_live, "stroke-live");
    NAME_IF_CHANGED(stroke_hollow, "stroke-hollow");
    bool casts_glow = is->glow && is->glow_source == SEPGLOW_SOURCE_STROKE;
    if (!is->stroke_live || casts_glow || is->stroke_width > was->stroke_width)
        NAME_IF_CHANGED(stroke_width, "stroke");
    return NULL;
}

static const char *changed_face(const sepglow_recipe *was, const sepglow_recipe *is)
{
    NAME_IF_CHANGED(inner_glow, "inner-glow");
    NAME_IF_CHANGED(bevel, "bevel");
    if (is->inner_glow) {
        NAME_IF_CHANGED(inner_glow_radius, "inner-glow");
        NAME_IF_CHANGED(inner_glow_offset_x, "inner-glow-offset");
        NAME_IF_CHANGED(inner_glow_offset_y, "inner-glow-offset");
    }
    if (is->bevel) {
        NAME_IF_CHANGED(bevel_size, "bevel");
        NAME_IF_CHANGED(bevel_shape, "bevel-shape");
    }
    return NULL;
}

static const char *changed_layer(const struct layer_shape *was, const struct layer_shape *is)
{
    NAME_IF_CHANGED(recipe.method, "single-pass");
    NAME_IF_CHANGED(extrude.x, "extrude");
    NAME_IF_CHANGED(extrude.y, "extrude");
    NAME_IF_CHANGED(inner_glow_spread, "inner-glow-spread");
    const char *name = changed_glow(&was->recipe, &is->recipe);
    name = name ? name : changed_stroke(&was->recipe, &is->recipe);
    name = name ? name : changed_face(&was->recipe, &is->recipe);
    if (name)
        return name;
    NAME_IF_CHANGED(recipe.threshold, "threshold");
    NAME_IF_CHANGED(follows_peak, "threshold");
    NAME_IF_CHANGED(hard_stroke, "stroke-softness");
    return NULL;
}

static const char *changed_picture(const struct picture_shape *was, const struct picture_shape *is)
{
    NAME_IF_CHANGED(layer_count, "layer");
    NAME_IF_CHANGED(scale, "scale");
    NAME_IF_CHANGED(filter, "filter");
    NAME_IF_CHANGED(pixel_art, "pixel-art");
    NAME_IF_CHANGED(ramp_box, "ramp-box");
    return NULL;
}

sepglow_status check_repaint(const struct picture_shape *picture, const struct layer_shape *layers,
                             const sepglow_style *style, sepglow_error *error)
{
    TRY(check_style(style, error));
    struct picture_shape now = picture_shape_of(style);
    const char *name = changed_picture(picture, &now);
    if (name)
        return INVALID(error, "a change of --%s needs a new bake", name);
    for (size_t i = 0; i < style->layer_count; i++) {
        struct layer_shape layer = layer_shape_of(&style->layers[i]);
        name = changed_layer(&layers[i], &layer);
        if (name)
            return INVALID(error, "a change of --%s in layer %zu needs a new bake", name, i + 1);
    }
    return SEPGLOW_OK;
}
