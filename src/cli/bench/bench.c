#include "cli/bench/art.h"
#include "cli/bench/workload.h"
#include "cli/options.h"

#include <string.h>

typedef enum art { MAIN, ATLAS, ART_64, ART_256, ART_1024, ART_4096, ART_COUNT } art;
typedef enum look { MODERN, CLASSIC, BASELINE } look;

/* A radius or width of 0 stands for off. */
static const struct bench_case {
    const char *name;
    look look;
    float radius, width;
    art art;
    habit habit;
} cases[] = {
    {"single-pass", BASELINE, 10, 0, MAIN, BAKE_AND_DRAW},
    {"grid-10", CLASSIC, 10, 0, MAIN, BAKE_AND_DRAW},
    {"classic-single-pass", BASELINE, 10, 5, MAIN, BAKE_AND_DRAW},
    {"classic", CLASSIC, 10, 5, MAIN, BAKE_AND_DRAW},
    {"gaussian-4", MODERN, 4, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-10", MODERN, 10, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-32", MODERN, 32, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-64", MODERN, 64, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-128", MODERN, 128, 0, MAIN, BAKE_AND_DRAW},
    {"ring12-5", CLASSIC, 0, 5, MAIN, BAKE_AND_DRAW},
    {"round-2", MODERN, 0, 2, MAIN, BAKE_AND_DRAW},
    {"round-5", MODERN, 0, 5, MAIN, BAKE_AND_DRAW},
    {"round-16", MODERN, 0, 16, MAIN, BAKE_AND_DRAW},
    {"round-64", MODERN, 0, 64, MAIN, BAKE_AND_DRAW},
    {"cached", MODERN, 32, 0, MAIN, CACHED},
    {"many-single-pass", BASELINE, 10, 0, ATLAS, BAKE_AND_DRAW},
    {"many-baked-each-frame", CLASSIC, 10, 0, ATLAS, BAKE_AND_DRAW},
    {"many-cached", CLASSIC, 10, 0, ATLAS, CACHED},
    {"cached-moving", MODERN, 32, 0, MAIN, MOVING},
    {"many-cached-moving", CLASSIC, 10, 0, ATLAS, MOVING},
    {"single-pass-32", BASELINE, 32, 0, MAIN, BAKE_AND_DRAW},
    {"single-pass-128", BASELINE, 128, 0, MAIN, BAKE_AND_DRAW},
    {"grid-32", CLASSIC, 32, 0, MAIN, BAKE_AND_DRAW},
    {"grid-128", CLASSIC, 128, 0, MAIN, BAKE_AND_DRAW},
    {"small", MODERN, 10, 0, ART_64, BAKE_AND_DRAW},
    {"small-unsaved", MODERN, 10, 0, ART_64, UNSAVED},
    {"first-frame", MODERN, 10, 0, ART_64, FIRST_FRAME},
    {"cpu-10000", CLASSIC, 10, 0, ATLAS, CPU_ONLY},
    {"size-256", MODERN, 10, 0, ART_256, BAKE_AND_DRAW},
    {"size-1024", MODERN, 10, 0, ART_1024, BAKE_AND_DRAW},
    {"size-4096", MODERN, 10, 0, ART_4096, BAKE_AND_DRAW},
};

typedef struct bench {
    const char *input;
    bool json, skipped[LENGTH(cases)];
    sepglow_image image;
    host host;
    sepglow_sprite sheets[ART_COUNT];
    workload workloads[LENGTH(cases)];
} bench;

static bool choose(bench *b, const char *name, bool first, sepglow_error *error)
{
    char known[448] = "";
    bool found = false;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        bool match = strcmp(name, cases[i].name) == 0;
        b->skipped[i] = !match && (first || b->skipped[i]);
        found |= match;
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", cases[i].name);
    }
    return found || refuse(error, "unknown --case '%.40s'; the cases are:%s", name, known);
}

static bool parse(bench *b, int argc, char **argv, sepglow_error *error)
{
    bool first_case = true;
    for (int at = 0; at < argc; at++) {
        const char *name;
        if (strcmp(argv[at], "--json") == 0) {
            if (b->json)
                return refuse(error, "--json is given twice");
            b->json = true;
        } else if (is_option(argv[at], "--case", &name)) {
            if (!name && at + 1 == argc)
                return refuse(error, "--case needs a value");
            if (!choose(b, name ? name : argv[++at], first_case, error))
                return false;
            first_case = false;
        } else if (argv[at][0] == '-' && argv[at][1]) {
            return refuse(error, "unknown option '%.80s': bench takes --json and --case", argv[at]);
        } else if (b->input) {
            return refuse(error, "bench takes at most one input");
        } else {
            b->input = argv[at];
        }
    }
    return true;
}

static bool prepare(bench *b, size_t index, sepglow_error *error)
{
    static const int sides[ART_COUNT] = {1024, 64, 64, 256, 1024, 4096};
    const struct bench_case *c = &cases[index];
    sepglow_sprite *sheet = &b->sheets[c->art];
    if (!sheet->texture &&
        !(c->art == MAIN && b->input
              ? host_upload(&b->host, &b->image, sheet, error)
              : upload_bench_art(&b->host, sides[c->art], c->art == ATLAS ? 32 : 1, sheet, error)))
        return false;

    workload *w = &b->workloads[index];
    *w = (workload){.sheet = *sheet, .habit = c->habit, .frames = c->art == ATLAS ? 1000 : 1};
    w->item_count = c->habit == CPU_ONLY ? 10000 : w->frames;
    sepglow_recipe_init(&w->recipe, sizeof w->recipe);
    sepglow_paint_init(&w->paint, sizeof w->paint);
    if (c->look != MODERN)
        sepglow_preset_classic(&w->recipe, &w->paint);
    w->recipe.method = c->look == BASELINE ? SEPGLOW_METHOD_SINGLE_PASS : SEPGLOW_METHOD_TWO_PASS;
    w->recipe.glow = c->radius > 0;
    w->recipe.glow_radius = c->radius;
    w->recipe.stroke = c->width > 0;
    w->recipe.stroke_width = c->width;
    return workload_prepare(w, &b->host, error);
}

/* Cases take turns, so that a machine that drifts affects them all alike. */
static bool measure(bench *b, sepglow_error *error)
{
    size_t total = (RUNS + 1) * LENGTH(cases);
    for (size_t step = 0; step < total; step++) {
        size_t i = step % LENGTH(cases);
        if (b->skipped[i])
            continue;
        show_progress(step, total, cases[i].name);
        if (!(step < LENGTH(cases) ? prepare(b, i, error) : workload_run(&b->workloads[i], error)))
            return false;
    }
    show_progress(total, total, "");
    return true;
}

static void print_json(const bench *b)
{
    fputs("{\"renderer\": \"", stdout);
    for (const char *c = host_string(&b->host, GL_RENDERER); *c; c++)
        printf(*c == '"' || *c == '\\' || (unsigned char)*c < ' ' ? "\\u%04x" : "%c", *c);
    printf("\", \"runs\": %d, \"cases\": {", RUNS);
    const char *separator = "";
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if (b->skipped[i])
            continue;
        const workload *w = &b->workloads[i];
        spread time = spread_of(w->times, w->runs);
        printf("%s\n  \"%s\": {\"ms\": %.4f, \"low_ms\": %.4f, \"high_ms\": %.4f, "
               "\"plain_ms\": %.4f, \"samples_per_pixel\": %.2f, \"passes\": %llu, "
               "\"draw_calls\": %llu, \"gpu_bytes\": %llu}",
               separator, cases[i].name, time.median, time.low, time.high,
               spread_of(w->plain_times, w->runs).median, w->samples_per_pixel,
               (unsigned long long)w->passes, (unsigned long long)w->draw_calls,
               (unsigned long long)w->gpu_bytes);
        separator = ",";
    }
    puts("\n}}");
}

static void print_table(const bench *b)
{
    printf("%s\n\n%-22s %9s %7s %9s %7s %8s %6s %5s %8s\n", host_string(&b->host, GL_RENDERER),
           "case", "ms", "spread", "plain ms", "x plain", "samples", "passes", "calls", "GPU KiB");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if (b->skipped[i])
            continue;
        const workload *w = &b->workloads[i];
        spread time = spread_of(w->times, w->runs);
        double plain = spread_of(w->plain_times, w->runs).median;
        printf("%-22s %9.3f %6.1f%% %9.3f %7.2f %8.1f %6llu %5llu %8llu\n", cases[i].name,
               time.median, 100 * (time.high - time.low) / time.median, plain, time.median / plain,
               w->samples_per_pixel, (unsigned long long)w->passes,
               (unsigned long long)w->draw_calls, (unsigned long long)w->gpu_bytes / 1024);
    }
    printf("\nTimes are medians of %d runs, and the spread is the range of their middle half.\n"
           "Plain is one blended draw of the same quads. Samples are per pixel drawn.\n",
           RUNS);
}

int bench_command(int argc, char **argv)
{
    bench b = {0};
    sepglow_error error;
    if (!parse(&b, argc, argv, &error))
        return report(EXIT_USAGE, "%s", error.message);
    if (b.input && !load_image(b.input, &b.image))
        return EXIT_FAILED;

    bool measured = host_open(&b.host, &error) && measure(&b, &error);
    if (measured)
        (b.json ? print_json : print_table)(&b);
    for (size_t i = 0; i < LENGTH(cases); i++)
        workload_free(&b.workloads[i]);
    host_close(&b.host);
    sepglow_image_free(&b.image);
    return measured ? EXIT_DONE : report(EXIT_FAILED, "%s", error.message);
}
