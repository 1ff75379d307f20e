#include "headless/scene.h"

#include <math.h>

ASSERT_ENDS_WITH(sepglow_layer, paint); /* NOLINT(bugprone-sizeof-expression) */
ASSERT_ENDS_WITH(sepglow_scene, premultiplied);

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

/* Raises *margin to what the layer reaches past the frame. */
static sepglow_status read_layer(checked_scene *scene, scene_layer *out, const void *theirs,
                                 int *margin, sepglow_error *error)
{
    sepglow_layer layer = default_layer;
    TRY(import_struct(&layer, sizeof layer, theirs, "layer", error));
    TRY(check_range(layer.intensity, 0, 1, "layer.intensity", error));
    out->intensity = layer.intensity;
    sepglow_recipe *recipe = &out->recipe;
    sepglow_paint *paint = &out->paint;
    sepglow_recipe_init(recipe, sizeof *recipe);
    sepglow_paint_init(paint, sizeof *paint);
    TRY(import_struct(recipe, sizeof *recipe, layer.recipe, "recipe", error));
    if (layer.paint)
        TRY(import_struct(paint, sizeof *paint, layer.paint, "paint", error));
    recipe->resolution = scene->settings.scale;

    sepglow_rect box;
    TRY(sepglow_bounds(recipe, paint, 1, 1, &box, error));
    int before = -MIN(box.x, box.y), after = MAX(box.x + box.width, box.y + box.height) - 1;
    *margin = MAX(*margin, MAX(before, after));

    float glow = recipe->glow ? recipe->glow_radius + recipe->glow_spread : 0;
    float inner = recipe->inner_glow ? recipe->inner_glow_radius : 0;
    float longest = fmaxf(fmaxf(glow, inner), recipe->stroke ? recipe->stroke_width : 0);
    /* Reduced images and nodes look a little further than the length itself. */
    scene->reach = MAX(scene->reach, (int)(longest * 1.25f) + 16);
    float offset = fmaxf(fabsf(paint->glow_offset_x), fabsf(paint->glow_offset_y));
    scene->offset = MAX(scene->offset, recipe->glow ? (int)ceilf(offset) : 0);
    return SEPGLOW_OK;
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
    return SEPGLOW_OK;
}

/* The slack keeps a scale such as 1.1, which as a float is a little more, from adding a pixel. */
static int scaled_side(const sepglow_scene *s, int side)
{
    return (int)ceil((side + 2 * s->pad) * (double)s->scale - 0.002);
}

sepglow_status read_scene(checked_scene *scene, const sepglow_scene *theirs,
                          const sepglow_image *source, sepglow_error *error)
{
    *scene = (checked_scene){.settings = default_scene};
    sepglow_scene *s = &scene->settings;
    TRY(import_struct(s, sizeof *s, theirs, "scene", error));
    TRY(check_range((float)s->layer_count, 1, SEPGLOW_MAX_LAYERS, "scene.layer_count", error));
    TRY(check_color(s->tint, "scene.tint", error));
    TRY(check_color(s->background, "scene.background", error));
    TRY(check_range((float)s->pad, -1, SEPGLOW_MAX_IMAGE_SIDE, "scene.pad", error));
    TRY(check_range(s->scale, 1, 64, "scene.scale", error));
    TRY(check_enum(s->filter, SEPGLOW_FILTER_NEAREST, "scene.filter", error));
    TRY(check_enum(s->premultiplied, 1, "scene.premultiplied", error));
    if (!s->layers)
        return INVALID(error, "scene.layers is NULL");

    int margin = 0;
    for (size_t i = 0; i < s->layer_count; i++)
        TRY(blame(read_layer(scene, &scene->layers[i], array_element(s->layers, i), &margin, error),
                  "layers", i, error));
    s->layers = NULL;
    if (s->pad == SEPGLOW_PAD_AUTO)
        s->pad = margin;

    TRY(read_cells(scene, source, error));
    scene->out_cell_width = scaled_side(s, s->cell_width);
    scene->out_cell_height = scaled_side(s, s->cell_height);
    return check_image_size((int64_t)scene->out_cell_width * scene->columns,
                            (int64_t)scene->out_cell_height * scene->rows, "result", error);
}
