#include "cli/bench/routines.h"
#include "cli/outputs.h"
#include "cli/sheet.h"
#include "cli/warnings.h"

#include <stdlib.h>

enum { COMPARE_RUNS = 7 };

static const uint32_t methods[2] = {SEPGLOW_METHOD_SINGLE_PASS, SEPGLOW_METHOD_TWO_PASS};

typedef struct comparison {
    options o;
    file_list files;
    host host;
    sepglow_image source, pictures[2], sheet;
    workload workloads[2];
    int largest;
} comparison;

static bool check_options(options *o, sepglow_error *error)
{
    if (o->input_count > 1)
        return refuse(error, "compare takes one input");
    if (o->scene.layer_count > 1)
        return refuse(error, "compare takes no --layer");
    sepglow_rect bounds;
    o->effects[0].recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    return sepglow_bounds(&o->effects[0].recipe, &o->effects[0].paint, 1, 1, &bounds, error) ==
           SEPGLOW_OK;
}

static bool render_both(comparison *c, sepglow_error *error)
{
    c->o.scene.premultiplied = 1;
    sepglow_headless_end(c->host.headless);
    for (int i = 0; i < 2; i++) {
        c->o.effects[0].recipe.method = methods[i];
        sepglow_image_init(&c->pictures[i], sizeof c->pictures[i]);
        if (sepglow_headless_render(c->host.headless, &c->o.scene, &c->source, &c->pictures[i],
                                    error) != SEPGLOW_OK)
            return false;
    }
    return sepglow_headless_begin(c->host.headless, &c->host.desc, error) == SEPGLOW_OK;
}

static bool time_both(comparison *c, sepglow_error *error)
{
    sepglow_sprite sprite;
    if (!host_upload(&c->host, &c->source, true, &sprite, error))
        return false;
    sepglow_rect region = used_region(&c->o, &c->source);
    sprite.x = region.x;
    sprite.y = region.y;
    sprite.width = region.width;
    sprite.height = region.height;
    sprite.filter = c->o.scene.filter;
    for (int i = 0; i < 2; i++) {
        c->workloads[i] = (workload){.routine = &bake_and_draw,
                                     .recipe = c->o.effects[0].recipe,
                                     .paint = c->o.effects[0].paint,
                                     .sheet = sprite,
                                     .frames = 1,
                                     .item_count = 1};
        c->workloads[i].recipe.method = methods[i];
        if (!workload_prepare(&c->workloads[i], &c->host, error))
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
    const sepglow_recipe *recipe = &c->o.effects[0].recipe;
    double ms[2];
    fprintf(out, "%s\n", host_string(&c->host, GL_RENDERER));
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
    if (!load_image(input, &c->source))
        return EXIT_FAILED;
    if (!host_open(&c->host, &error))
        return report(EXIT_FAILED, "%s", error.message);
    if (!render_both(c, &error) || !make_sheet(c->pictures, &c->sheet, &c->largest, &error) ||
        !time_both(c, &error))
        return report(EXIT_FAILED, "%s: %s", input_name(input), error.message);
    warn_about_source(&c->o, input_name(input), &c->source);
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
    for (int i = 0; i < 2; i++) {
        workload_free(&c.workloads[i]);
        sepglow_image_free(&c.pictures[i]);
    }
    host_close(&c.host);
    sepglow_image_free(&c.source);
    free(c.sheet.pixels);
    free_options(&c.o);
    return status;
}
