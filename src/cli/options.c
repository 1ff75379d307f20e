#include "cli/options.h"

#include "cli/arguments.h"
#include "cli/folders.h"

#include <math.h>

/* Browsers show a frame of 10 ms or less for 100 ms. They play 20 ms as it is. */
#define SHORTEST_FRAME 0.02f

static float number_of(const options *o, const char *name)
{
    return option_of(o->look.style, 0, name).numbers[0];
}

static sepglow_color color_of(const options *o, const char *name)
{
    sepglow_style_option option = option_of(o->look.style, 0, name);
    const float *n = option.numbers;
    return (sepglow_color){n[0], n[1], n[2], n[3]};
}

static sepglow_rect rect_of(const options *o, const char *name)
{
    sepglow_style_option option = option_of(o->look.style, 0, name);
    const float *n = option.numbers;
    return (sepglow_rect){(int32_t)n[0], (int32_t)n[1], (int32_t)n[2], (int32_t)n[3]};
}

static void copy_picture_options(options *o)
{
    o->background = color_of(o, "background");
    o->region = rect_of(o, "region");
    o->cell_width = rect_of(o, "cell-size").x;
    o->cell_height = rect_of(o, "cell-size").y;
    o->cell_spacing = (int32_t)number_of(o, "cell-spacing");
    o->cell_margin = (int32_t)number_of(o, "cell-margin");

    o->input_alpha = (uint32_t)number_of(o, "input-alpha");
    o->premultiplied = number_of(o, "premultiplied") != 0;
    o->bleed = number_of(o, "no-bleed") == 0 && !o->premultiplied;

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
    o->has_frames = option_of(o->look.style, 0, "frames").is_set;

    /* An even number, so that one frame is the breath's lowest point. */
    int pairs = (int)floorf(o->period / SHORTEST_FRAME / 2 + 1e-3f);
    if (!o->has_frames && o->frames_as == AS_APNG)
        o->frames = MIN(o->frames, 2 * MAX(pairs, 1));
}

static bool fill_options(options *o, int argc, char **argv, sepglow_error *error)
{
    sepglow_style *style = NULL;
    bool is_sound =
        read_arguments(o, &style, argc, argv, error) && make_look(&o->look, style, error);
    sepglow_style_destroy(style);
    o->inputs = is_sound ? expand_inputs(argv, &o->input_count) : NULL;
    if (!o->inputs)
        return is_sound && refuse(error, "out of memory");
    if (o->output)
        use_slashes((char *)o->output); /* which lies in argv */
    if (o->suffix && strpbrk(o->suffix, "/\\"))
        return refuse(error, "--suffix is a part of a file's name, so it takes no slash");
    o->gl |= is_single_pass(&o->look);
    copy_picture_options(o);
    copy_animation_options(o);
    if (o->input_count == 0)
        return refuse(error, "name an input %s (see --help)",
                      o->command == FOR_ATLAS ? "data file" : "PNG");
    return o->output || o->suffix || refuse(error, "name the output with -o");
}

bool parse_options(options *o, int argc, char **argv, command_kind command, sepglow_error *error)
{
    *o = (options){.command = command, .inputs = argv};
    bool done = fill_options(o, argc, argv, error);
    if (!done)
        free_options(o);
    return done;
}

void free_options(options *o)
{
    free_look(&o->look);
    free_names(o->inputs);
    *o = (options){0};
}
