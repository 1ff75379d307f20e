#include "headless/scene.h"

#include <math.h>

ASSERT_ENDS_WITH(sepglow_layer, paint); /* NOLINT(bugprone-sizeof-expression) */
ASSERT_ENDS_WITH(sepglow_scene, reserved);

static const sepglow_layer default_layer = {.size = sizeof(sepglow_layer), .intensity = 1};

static const sepglow_scene default_scene = {.size = sizeof(sepglow_scene),
                                            .layer_count = 1,
                                            .tint = {1, 1, 1, 1},
                                            .pad = SEPGLOW_PAD_AUTO,
                                            .scale = 1};

void sepglow_layer_init(sepglow_layer *layer, size_t size)
{
    export_struct(layer, size, &default_layer, sizeof default_layer);
}

void sepglow_scene_init(sepglow_scene *scene, size_t size)
{
    export_struct(scene, size, &default_scene, sizeof default_scene);
}

static sepglow_status read_layer_paint(sepglow_paint *paint, sepglow_ramp copies[RAMPS],
                                       const void *theirs, sepglow_error *error)
{
    sepglow_paint_init(paint, sizeof *paint);
    if (theirs)
        TRY(import_struct(paint, sizeof *paint, theirs, "paint", error));
    const sepglow_ramp **ramps[RAMPS] = {&paint->glow_ramp, &paint->stroke_ramp,
                                         &paint->inner_glow_ramp, &paint->fill_ramp};
    for (int i = 0; i < RAMPS; i++) {
        sepglow_ramp_init(&copies[i], sizeof copies[i]);
        if (!*ramps[i])
            continue;
        TRY(import_struct(&copies[i], sizeof copies[i], *ramps[i], "ramp", error));
        *ramps[i] = &copies[i];
    }
    return SEPGLOW_OK;
}

/* Raises *margin to what the layer reaches past the frame. */
static sepglow_status read_layer(checked_scene *scene, size_t index, int *margin,
                                 sepglow_error *error)
{
    const void *theirs = array_element(scene->settings.layers, index);
    struct style_layer *out = &scene->layers[index];
    sepglow_layer layer = default_layer;
    TRY(import_struct(&layer, sizeof layer, theirs, "layer", error));
    TRY(clamp_range(&layer.intensity, 1, "layer.intensity", error));
    out->intensity = layer.intensity;
    sepglow_recipe *recipe = &out->recipe;
    sepglow_recipe_init(recipe, sizeof *recipe);
    TRY(import_struct(recipe, sizeof *recipe, layer.recipe, "recipe", error));
    TRY(read_layer_paint(&out->paint, scene->ramps[index], layer.paint, error));
    recipe->resolution = scene->settings.scale;
    recipe->keep_sprite = false;

    sepglow_rect box;
    TRY(sepglow_bounds(recipe, &out->paint, 1, 1, &box, error));
    int before = -MIN(box.x, box.y), after = MAX(box.x + box.width, box.y + box.height) - 1;
    *margin = MAX(*margin, MAX(before, after));
    return SEPGLOW_OK;
}

void measure_layers(checked_scene *scene)
{
    enum { BEVEL_SMOOTHING = 3 }; /* a chisel's blur, and the taps that find a slope */
    scene->reach = scene->offset = 0;
    for (const struct style_layer *l = scene->layers;
         l < scene->layers + scene->settings.layer_count; l++) {
        /* An effect that paints the sprite looks as far as it would reach if it lay outside. */
        sepglow_recipe outer = l->recipe, inner;
        outer.stroke_position = SEPGLOW_POSITION_OUTSIDE;
        sepglow_recipe_init(&inner, sizeof inner);
        inner.glow = outer.inner_glow || outer.bevel;
        inner.glow_radius = fmaxf(outer.inner_glow ? outer.inner_glow_radius : 0,
                                  outer.bevel ? outer.bevel_size + BEVEL_SMOOTHING : 0);
        outer.glow_spread = fabsf(outer.glow_spread);
        sepglow_rect boxes[2] = {{0}};
        sepglow_bounds(&outer, NULL, 1, 1, &boxes[0], NULL);
        sepglow_bounds(&inner, NULL, 1, 1, &boxes[1], NULL);
        /* Reduced pictures and nodes look a little further. */
        scene->reach = MAX(scene->reach, -MIN(boxes[0].x, boxes[1].x) * 5 / 4 + 15);

        float glow = fmaxf(fabsf(l->paint.glow_offset_x), fabsf(l->paint.glow_offset_y));
        float shadow = fmaxf(fabsf(outer.inner_glow_offset_x), fabsf(outer.inner_glow_offset_y));
        float offset = fmaxf(outer.glow ? glow : 0, outer.inner_glow ? shadow : 0);
        scene->offset = MAX(scene->offset, (int)ceilf(offset));
    }
}

static sepglow_status read_cells(checked_scene *scene, const sepglow_image *source,
                                 sepglow_error *error)
{
    sepglow_scene *s = &scene->settings;
    sepglow_rect *r = &s->region;
    if (r->width == 0 && r->height == 0)
        *r = (sepglow_rect){0, 0, source->width, source->height};
    if (r->x < 0 || r->y < 0 || r->width < 1 || r->height < 1 || r->width > source->width - r->x ||
        r->height > source->height - r->y)
        return INVALID(error, "the region, %d x %d at %d, %d, is not within the %d x %d image",
                       r->width, r->height, r->x, r->y, source->width, source->height);
    if (s->cell_width == 0 && s->cell_height == 0) {
        s->cell_width = r->width;
        s->cell_height = r->height;
    }
    if (s->cell_width < 1 || s->cell_height < 1 || r->width % s->cell_width ||
        r->height % s->cell_height)
        return INVALID(error, "the cell size, %d x %d, does not divide the %d x %d sheet",
                       s->cell_width, s->cell_height, r->width, r->height);
    scene->columns = r->width / s->cell_width;
    scene->rows = r->height / s->cell_height;
    if (scene->columns * scene->rows > SEPGLOW_MAX_CELLS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the sheet has %d cells, past the limit of %d",
                    scene->columns * scene->rows, SEPGLOW_MAX_CELLS);
    for (int i = 0; s->fill_frames && i < scene->columns * scene->rows; i++) {
        sepglow_rect f = s->fill_frames[i];
        if (MIN(f.x, f.y) < -SEPGLOW_MAX_IMAGE_SIDE || MIN(f.width, f.height) < 0 ||
            MAX(MAX(f.x, f.y), MAX(f.width, f.height)) > SEPGLOW_MAX_IMAGE_SIDE)
            return INVALID(error, "scene.fill_frames[%d] has a negative size, or a number past %d",
                           i, SEPGLOW_MAX_IMAGE_SIDE);
    }
    return SEPGLOW_OK;
}

/* The slack keeps a scale such as 1.1, which as a float is a little more, from adding a pixel. */
static int scaled_side(const sepglow_scene *s, int side)
{
    return (int)ceil((side + 2 * s->pad) * (double)s->scale - 0.002);
}

/* All that does not depend on the source. */
static sepglow_status read_settings(checked_scene *scene, const sepglow_scene *theirs,
                                    sepglow_error *error)
{
    *scene = (checked_scene){.settings = default_scene, .applied_scale = 1};
    sepglow_scene *s = &scene->settings;
    TRY(import_struct(s, sizeof *s, theirs, "scene", error));
    TRY(check_range((float)s->layer_count, 1, SEPGLOW_MAX_LAYERS, "scene.layer_count", error));
    TRY(clamp_color(&s->tint, "scene.tint", error));
    TRY(clamp_color(&s->background, "scene.background", error));
    TRY(check_range((float)s->pad, -1, SEPGLOW_MAX_IMAGE_SIDE, "scene.pad", error));
    TRY(check_range(s->scale, 1, 64, "scene.scale", error));
    TRY(check_enum(s->filter, SEPGLOW_FILTER_NEAREST, "scene.filter", error));
    TRY(check_enum(s->premultiplied, 1, "scene.premultiplied", error));
    TRY(check_enum(s->source_premultiplied, 1, "scene.source_premultiplied", error));
    if (!s->layers)
        return INVALID(error, "scene.layers is NULL");

    int margin = 0;
    for (size_t i = 0; i < s->layer_count; i++)
        TRY(blame(read_layer(scene, i, &margin, error), "layers", i, error));
    if (s->layer_count > 1 && scene->layers[0].paint.sprite_mode == SEPGLOW_SPRITE_OVERLAY)
        return INVALID(error, "SEPGLOW_SPRITE_OVERLAY takes just one layer");
    s->layers = NULL;
    if (s->pad == SEPGLOW_PAD_AUTO)
        s->pad = margin;
    return SEPGLOW_OK;
}

sepglow_status sepglow_scene_pad(const sepglow_scene *scene, int32_t *pad, sepglow_error *error)
{
    checked_scene read;
    TRY(read_settings(&read, scene, error));
    if (!pad)
        return INVALID(error, "pad is NULL");
    *pad = read.settings.pad;
    return SEPGLOW_OK;
}

sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                          const sepglow_image *source, sepglow_error *error)
{
    const sepglow_scene *s = &scene->settings;
    TRY(read_settings(scene, theirs, error));
    measure_layers(scene);
    TRY(read_cells(scene, source, error));
    scene->out_cell_width = scaled_side(s, s->cell_width);
    scene->out_cell_height = scaled_side(s, s->cell_height);
    return check_image_size((int64_t)scene->out_cell_width * scene->columns,
                            (int64_t)scene->out_cell_height * scene->rows, "result", error);
}
