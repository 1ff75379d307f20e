#include "cli/options.h"

#include "cli/arguments.h"

#include <math.h>

/* Browsers show a frame of 10 ms or less for 100 ms. They play 20 ms as it is. */
#define SHORTEST_FRAME 0.02f

static sepglow_style_option option_of(const options *o, size_t layer, const char *name)
{
    sepglow_style_option option = {0};
    sepglow_style_get(o->style, layer, name, &option, sizeof option, NULL);
    return option;
}

static float number_of(const options *o, const char *name)
{
    return option_of(o, 0, name).numbers[0];
}

static sepglow_color color_of(const options *o, const char *name)
{
    sepglow_style_option option = option_of(o, 0, name);
    const float *n = option.numbers;
    return (sepglow_color){n[0], n[1], n[2], n[3]};
}

static sepglow_rect rect_of(const options *o, const char *name)
{
    sepglow_style_option option = option_of(o, 0, name);
    const float *n = option.numbers;
    return (sepglow_rect){(int32_t)n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3]};
}

static bool copy_layer(options *o, size_t index, sepglow_error *error)
{
    layer_options *l = &o->effects[index];
    sepglow_recipe_init(&l->recipe, sizeof l->recipe);
    sepglow_paint_init(&l->paint, sizeof l->paint);
    l->steady = option_of(o, index, "steady").numbers[0] != 0;
    l->has_threshold = option_of(o, index, "threshold").is_set;

    sepglow_layer *layer = &o->layers[index];
    sepglow_layer_init(layer, sizeof *layer);
    layer->recipe = &l->recipe;
    layer->paint = &l->paint;
    return sepglow_style_get_layer(o->style, index, &l->recipe, &l->paint, &layer->intensity,
                                   error) == SEPGLOW_OK;
}

static void copy_picture_options(options *o)
{
    sepglow_scene *scene = &o->scene;
    scene->tint = color_of(o, "tint");
    scene->background = color_of(o, "background");
    scene->pad = (int32_t)number_of(o, "pad");
    scene->filter = (uint32_t)number_of(o, "filter");
    scene->scale = o->effects[0].recipe.resolution;
    o->enlargement = (int)(number_of(o, "scale") / scene->scale);

    scene->region = rect_of(o, "region");
    scene->cell_width = rect_of(o, "cell-size").x;
    scene->cell_height = rect_of(o, "cell-size").y;
    o->cell_spacing = (int32_t)number_of(o, "cell-spacing");
    o->cell_margin = (int32_t)number_of(o, "cell-margin");

    o->input_alpha = (uint32_t)number_of(o, "input-alpha");
    scene->source_premultiplied = o->input_alpha == ALPHA_PREMULTIPLIED;
    scene->premultiplied = number_of(o, "premultiplied") != 0;
    o->no_bleed = number_of(o, "no-bleed") != 0 || scene->premultiplied;

    o->max_size = (int32_t)number_of(o, "max-size");
    o->power_of_two = number_of(o, "power-of-two") != 0;
}

static void copy_animation_options(options *o)
{
    o->breathe = number_of(o, "breathe") != 0;
    o->breathe_curve = (uint32_t)number_of(o, "breathe-curve");
    o->breathe_min = number_of(o, "breathe-min");
    o->period = number_of(o, "period");
    o->frames_as = (uint32_t)number_of(o, "frames-as");
    o->frames = (int32_t)number_of(o, "frames");
    o->has_frames = option_of(o, 0, "frames").is_set;

    /* An even number, so that one frame is the breath's lowest point. */
    int pairs = (int)floorf(o->period / SHORTEST_FRAME / 2 + 1e-3f);
    if (!o->has_frames && o->frames_as == AS_APNG)
        o->frames = MIN(o->frames, 2 * MAX(pairs, 1));
}

static bool fill_options(options *o, int argc, char **argv, sepglow_error *error)
{
    if (!read_arguments(o, argc, argv, error))
        return false;
    o->scene.layers = o->layers;
    o->scene.layer_count = (uint32_t)sepglow_style_layer_count(o->style);
    for (size_t i = 0; i < o->scene.layer_count; i++)
        if (!copy_layer(o, i, error))
            return false;
    copy_picture_options(o);
    copy_animation_options(o);
    if (o->input_count == 0)
        return refuse(error, "name an input %s (see --help)",
                      o->command == FOR_ATLAS ? "data file" : "PNG");
    return o->output || refuse(error, "name the output with -o");
}

bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error)
{
    *o = (options){.command = command, .inputs = argv};
    sepglow_scene_init(&o->scene, sizeof o->scene);
    bool done = fill_options(o, argc, argv, error);
    if (!done)
        free_options(o);
    return done;
}

void free_options(options *o)
{
    sepglow_style_destroy(o->style);
    *o = (options){0};
}
