#include "cli/bench/routines.h"
#include "cli/gl/renderer.h"
#include "cli/gl/sheet.h"
#include "cli/outputs.h"
#include "cli/picture.h"
#include "cli/warnings.h"

enum { COMPARE_RUNS = 7 };

static const uint32_t methods[2] = {SEPGLOW_METHOD_SINGLE_PASS, SEPGLOW_METHOD_TWO_PASS};

typedef struct comparison {
    options o;
    file_list files;
    gl_renderer *gl;
    picture picture; /* whose result is that of two passes */
    sepglow_image single, sheet;
    workload workloads[2];
    int largest;
} comparison;

static bool check_options(options *o, sepglow_error *error)
{
    if (o->input_count > 1)
        return refuse(error, "compare takes one input");
    if (o->look.layer_count > 1)
        return refuse(error, "compare takes no --layer");
    o->premultiplied = true;
    o->bleed = false;
    sepglow_rect bounds;
    set_number(o->look.style, 0, "single-pass", 1);
    return sepglow_style_bounds(o->look.style, 1, 1, &bounds, error) == SEPGLOW_OK;
}

static bool draw_both(comparison *c, sepglow_error *error)
{
    picture *p = &c->picture;
    c->gl->compares_methods = true;
    set_number(c->o.look.style, 0, "single-pass", 0);
    if (!open_picture(p, &c->o, c->gl, c->o.inputs[0], error) ||
        !copy_image(&p->result, &c->single, error))
        return false;
    set_number(c->o.look.style, 0, "single-pass", 1);
    return draw_frame(p, &p->source, 1, &c->single, error) &&
           make_sheet((sepglow_image[]){c->single, p->result}, &c->sheet, &c->largest, error);
}

static bool time_both(comparison *c, sepglow_error *error)
{
    sepglow_sprite sprite;
    if (!host_upload(&c->gl->host, &c->picture.source, true, &sprite, error))
        return false;
    sepglow_rect region = c->picture.cells.first;
    sprite.x = region.x;
    sprite.y = region.y;
    sprite.width = region.width;
    sprite.height = region.height;
    sprite.filter = (uint32_t)option_of(c->o.look.style, 0, "filter").numbers[0];
    for (int i = 0; i < 2; i++) {
        c->workloads[i] = (workload){.routine = &bake_and_draw,
                                     .recipe = c->o.look.layers[0].recipe,
                                     .paint = c->o.look.layers[0].paint,
                                     .sheet = sprite,
                                     .frames = 1,
                                     .item_count = 1};
        c->workloads[i].recipe.method = methods[i];
        if (!workload_prepare(&c->workloads[i], &c->gl->host, error))
            return false;
    }
    for (int i = 0; i < 2 * COMPARE_RUNS; i++)
        if (!workload_run(&c->workloads[i % 2], error))
            return false;
    return true;
}

static void print_results(const comparison *c)
{
    FILE *out = is_standard_output(c->o.output) ? stderr : stdout;
    const sepglow_recipe *recipe = &c->o.look.layers[0].recipe;
    double ms[2];
    fprintf(out, "%s\n", host_string(&c->gl->host, GL_RENDERER));
    for (int i = 0; i < 2; i++) {
        const workload *w = &c->workloads[i];
        ms[i] = spread_of(w->results.ours.frame, w->results.ours.runs).median;
        fprintf(out, "%-12s %6.1f samples per pixel %9.3f ms   (taps: %s%s%s)\n",
                i ? "two-pass" : "single-pass", w->results.samples_per_pixel, ms[i],
                !recipe->glow ? ""
                : i           ? "10 + 10 for the glow, "
                              : "100 for the glow, ",
                recipe->stroke ? "12 for the stroke, " : "",
                i ? "four pixels at a time" : "one pixel at a time");
    }
    fprintf(out, "two-pass is %.1f times as fast\n", ms[0] / ms[1]);
    fprintf(out, "largest difference: %d of 255\n", c->largest);
}

static int compare(comparison *c)
{
    sepglow_error error;
    const char *input = c->o.inputs[0];
    if (!gl_open(&c->gl, &error))
        return report(EXIT_FAILED, "%s", error.message);
    if (!draw_both(c, &error) || !time_both(c, &error))
        return report(EXIT_FAILED, "%s: %s", input_name(input), error.message);
    warn_about_file(input_name(input), &c->picture.source);
    warn_about_art(&c->o.look, input_name(input), &c->picture.art);
    if (!make_output_folder(&c->o) || !save_image(c->files.pairs->output, &c->sheet, NULL))
        return EXIT_FAILED;
    print_results(c);
    return EXIT_DONE;
}

int compare_command(int argc, char **argv)
{
    comparison c = {0};
    sepglow_error error;
    if (!parse_options(&c.o, argc, argv, FOR_COMPARE, &error))
        return report(EXIT_USAGE, "%s", error.message);
    int status = check_options(&c.o, &error) ? list_files(&c.o, &c.files)
                                             : report(EXIT_USAGE, "%s", error.message);
    if (status == EXIT_DONE)
        status = check_outputs(&c.o, &c.files);
    if (status == EXIT_DONE) {
        warn_about_options(&c.o);
        status = compare(&c);
    }
    free_file_list(&c.files);
    for (int i = 0; i < 2; i++)
        workload_free(&c.workloads[i]);
    gl_close(c.gl);
    close_picture(&c.picture);
    sepglow_image_free(&c.single);
    sepglow_image_free(&c.sheet);
    free_options(&c.o);
    return status;
}
