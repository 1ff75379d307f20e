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

enum { FILL_RAMP = 3, RAMPS };

/* It points into itself, and so cannot be moved. */
typedef struct checked_layer {
    float intensity;
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_ramp ramps[RAMPS];
} checked_layer;

static sepglow_status read_layer_paint(checked_layer *out, const void *theirs, sepglow_error *error)
{
    sepglow_paint *paint = &out->paint;
    sepglow_paint_init(paint, sizeof *paint);
    if (theirs)
        TRY(import_struct(paint, sizeof *paint, theirs, "paint", error));
    const sepglow_ramp **ramps[RAMPS] = {&paint->glow_ramp, &paint->stroke_ramp,
                                         &paint->inner_glow_ramp, &paint->fill_ramp};
    for (int i = 0; i < RAMPS; i++) {
        sepglow_ramp *copy = &out->ramps[i];
        sepglow_ramp_init(copy, sizeof *copy);
        if (!*ramps[i])
            continue;
        TRY(import_struct(copy, sizeof *copy, *ramps[i], "ramp", error));
        *ramps[i] = copy;
    }
    return SEPGLOW_OK;
}

/* Raises *margin to what the layer reaches past the frame. */
static sepglow_status read_layer(checked_layer *out, const sepglow_scene *s, size_t index,
                                 int *margin, sepglow_error *error)
{
    sepglow_layer layer = default_layer;
    TRY(import_struct(&layer, sizeof layer, array_element(s->layers, index), "layer", error));
    TRY(clamp_range(&layer.intensity, 1, "layer.intensity", error));
    out->intensity = layer.intensity;
    sepglow_recipe *recipe = &out->recipe;
    sepglow_recipe_init(recipe, sizeof *recipe);
    TRY(import_struct(recipe, sizeof *recipe, layer.recipe, "recipe", error));
    TRY(read_layer_paint(out, layer.paint, error));
    recipe->resolution = s->scale;
    recipe->keep_sprite = false;

    sepglow_rect box;
    TRY(sepglow_bounds(recipe, &out->paint, 1, 1, &box, error));
    int before = -MIN(box.x, box.y), after = MAX(box.x + box.width, box.y + box.height) - 1;
    *margin = MAX(*margin, MAX(before, after));
    return SEPGLOW_OK;
}

/* A cell's fill frame goes to the style as its untrimmed frame, which every ramp spans that has no
 * frame of its own. But only fills are to follow it. */
static void leave_frames_to_fills(checked_layer *layer, const sepglow_scene *s)
{
    layer->ramps[FILL_RAMP].frame = (sepglow_rect){0};
    for (int i = 0; i < FILL_RAMP; i++) {
        sepglow_rect *frame = &layer->ramps[i].frame;
        if (frame->width == 0 || frame->height == 0)
            *frame = (sepglow_rect){0, 0, s->cell_width, s->cell_height};
    }
}

static sepglow_status make_style(checked_scene *scene, checked_layer *layers, sepglow_error *error)
{
    const sepglow_scene *s = &scene->settings;
    const float filter = (float)s->filter, tint[] = {s->tint.r, s->tint.g, s->tint.b, s->tint.a};
    TRY(sepglow_style_parse(NULL, 0, &scene->style, error));
    for (size_t i = 0; i < s->layer_count; i++) {
        checked_layer *l = &layers[i];
        if (s->fill_frames)
            leave_frames_to_fills(l, s);
        TRY(sepglow_style_set_layer(scene->style, i, &l->recipe, &l->paint, l->intensity, error));
    }
    TRY(sepglow_style_set_numbers(scene->style, 0, "filter", &filter, 1, error));
    return sepglow_style_set_numbers(scene->style, 0, "tint", tint, COUNT_OF(tint), error);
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

/* It keeps a scale such as 1.1, which as a float is a little more or less, from moving a pixel. */
#define SCALE_SLACK 0.002

static int scaled_side(const sepglow_scene *s, int side)
{
    return (int)ceil((side + 2 * s->pad) * (double)s->scale - SCALE_SLACK);
}

/* All that does not depend on the source. */
static sepglow_status read_settings(sepglow_scene *s, checked_layer layers[SEPGLOW_MAX_LAYERS],
                                    const sepglow_scene *theirs, sepglow_error *error)
{
    *s = default_scene;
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
        TRY(blame(read_layer(&layers[i], s, i, &margin, error), "layers", i, error));
    if (s->layer_count > 1 && layers[0].paint.sprite_mode == SEPGLOW_SPRITE_OVERLAY)
        return INVALID(error, "SEPGLOW_SPRITE_OVERLAY takes just one layer");
    s->layers = NULL;
    if (s->pad == SEPGLOW_PAD_AUTO)
        s->pad = margin;
    return SEPGLOW_OK;
}

sepglow_status sepglow_scene_pad(const sepglow_scene *scene, int32_t *pad, sepglow_error *error)
{
    sepglow_scene read;
    checked_layer layers[SEPGLOW_MAX_LAYERS] = {0};
    TRY(read_settings(&read, layers, scene, error));
    if (!pad)
        return INVALID(error, "pad is NULL");
    *pad = read.pad;
    return SEPGLOW_OK;
}

sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                          const sepglow_image *source, sepglow_error *error)
{
    const sepglow_scene *s = &scene->settings;
    checked_layer layers[SEPGLOW_MAX_LAYERS] = {0};
    *scene = (checked_scene){0};
    TRY(read_settings(&scene->settings, layers, theirs, error));
    TRY(read_cells(scene, source, error));
    scene->out_cell_width = scaled_side(s, s->cell_width);
    scene->out_cell_height = scaled_side(s, s->cell_height);
    scene->corner = (int)(s->pad * (double)s->scale + SCALE_SLACK);
    TRY(check_image_size((int64_t)scene->out_cell_width * scene->columns,
                         (int64_t)scene->out_cell_height * scene->rows, "result", error));
    return make_style(scene, layers, error);
}
