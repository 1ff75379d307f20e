/* Splits a scene with a fractional scale in two: see enlarges_first(). */
#include "headless/scene.h"

#include <math.h>

bool enlarges_first(const checked_scene *scene)
{
    float scale = scene->settings.scale;
    return scale != floorf(scale) && (float)scene->offset * scale <= SEPGLOW_MAX_OFFSET;
}

void make_enlarging_scene(checked_scene *scene)
{
    sepglow_scene *s = &scene->settings;
    s->layer_count = 1;
    s->tint = (sepglow_color){1, 1, 1, 1};
    s->background = (sepglow_color){0};
    s->premultiplied = false;
    scene->spills = s->filter == SEPGLOW_FILTER_LINEAR && s->pad > 0;
    sepglow_recipe_init(&scene->layers[0].recipe, sizeof scene->layers[0].recipe);
    sepglow_paint_init(&scene->layers[0].paint, sizeof scene->layers[0].paint);
    measure_layers(scene);
}

/* The lengths of effects that are off are not bounded by the scale, and so are left out. */
static void scale_lengths(sepglow_recipe *r, sepglow_paint *p, float scale)
{
    float glow = r->glow ? scale : 0, stroke = r->stroke ? scale : 0,
          inner = r->inner_glow ? scale : 0;
    r->resolution = 1;
    r->glow_radius *= glow;
    r->glow_spread *= glow;
    p->glow_offset_x *= glow;
    p->glow_offset_y *= glow;
    if (r->method == SEPGLOW_METHOD_SINGLE_PASS) {
        p->glow_offset_x = roundf(p->glow_offset_x);
        p->glow_offset_y = roundf(p->glow_offset_y);
    }
    r->stroke_width *= stroke;
    float unit = p->stroke_in_pixels ? 1 : scale;
    p->stroke_width = fminf(p->stroke_width * unit, SEPGLOW_WIDEST);
    p->stroke_softness = fminf(p->stroke_softness * unit, SEPGLOW_WIDEST);
    p->stroke_gap = fminf(p->stroke_gap * unit, SEPGLOW_WIDEST);
    r->inner_glow_radius *= inner;
    r->inner_glow_offset_x *= inner;
    r->inner_glow_offset_y *= inner;
}

/* From a cell's texels to the pixels of its padded picture. */
static sepglow_rect scale_frame(sepglow_rect frame, const sepglow_scene *s)
{
    if (!frame.width || !frame.height)
        frame = (sepglow_rect){0, 0, s->cell_width, s->cell_height};
    double scale = s->scale;
    return (sepglow_rect){
        (int32_t)lround((frame.x + s->pad) * scale), (int32_t)lround((frame.y + s->pad) * scale),
        (int32_t)lround(frame.width * scale), (int32_t)lround(frame.height * scale)};
}

void make_enlarged_scene(checked_scene *scene)
{
    sepglow_scene *s = &scene->settings;
    for (scene_layer *layer = scene->layers; layer < scene->layers + s->layer_count; layer++) {
        scale_lengths(&layer->recipe, &layer->paint, s->scale);
        for (int i = 0; i < RAMPS; i++)
            layer->ramps[i].frame = scale_frame(layer->ramps[i].frame, s);
    }
    s->scale = 1;
    s->pad = 0;
    s->cell_width = scene->out_cell_width;
    s->cell_height = scene->out_cell_height;
    s->region = (sepglow_rect){0, 0, s->cell_width * scene->columns, s->cell_height * scene->rows};
    measure_layers(scene);
}
