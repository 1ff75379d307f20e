#include "cli/bench/cases.h"
#include "cli/options.h"

#include <string.h>

typedef struct bench {
    const char *input;
    bool json, unknown_case, skipped[CASE_COUNT];
    sepglow_image image;
    host host;
    gallery pictures;
    workload workloads[CASE_COUNT];
} bench;

static bool choose(bench *b, const char *name, bool first, sepglow_error *error)
{
    bool found = false;
    for (size_t i = 0; i < CASE_COUNT; i++) {
        bool match = strcmp(name, case_name(i)) == 0;
        b->skipped[i] = !match && (first || b->skipped[i]);
        found |= match;
    }
    b->unknown_case = !found;
    return found || refuse(error, "unknown --case '%.40s'; the cases are:", name);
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

/* Cases take turns, so that a machine that drifts affects them all alike. */
static bool measure(bench *b, sepglow_error *error)
{
    size_t total = (size_t)(RUNS + 1) * CASE_COUNT;
    for (size_t step = 0; step < total; step++) {
        size_t i = step % CASE_COUNT;
        if (b->skipped[i])
            continue;
        show_progress(step, total, case_name(i));
        workload *w = &b->workloads[i];
        if (!(step < CASE_COUNT ? prepare_case(w, i, &b->pictures, &b->host, error)
                                : workload_run(w, error)))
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
    for (size_t i = 0; i < CASE_COUNT; i++) {
        if (b->skipped[i])
            continue;
        const workload *w = &b->workloads[i];
        spread time = spread_of(w->times, w->runs);
        printf("%s\n  \"%s\": {\"ms\": %.4f, \"low_ms\": %.4f, \"high_ms\": %.4f, "
               "\"plain_ms\": %.4f, \"samples_per_pixel\": %.2f, \"passes\": %llu, "
               "\"draw_calls\": %llu, \"gpu_bytes\": %llu}",
               separator, case_name(i), time.median, time.low, time.high,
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
    for (size_t i = 0; i < CASE_COUNT; i++) {
        if (b->skipped[i])
            continue;
        const workload *w = &b->workloads[i];
        spread time = spread_of(w->times, w->runs);
        double plain = spread_of(w->plain_times, w->runs).median;
        printf("%-22s %9.3f %6.1f%% %9.3f %7.2f %8.1f %6llu %5llu %8llu\n", case_name(i),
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
    if (!parse(&b, argc, argv, &error)) {
        char known[1024] = ""; /* longer than a message can be */
        for (size_t i = 0; b.unknown_case && i < CASE_COUNT; i++)
            snprintf(known + strlen(known), sizeof known - strlen(known), " %s", case_name(i));
        return report(EXIT_USAGE, "%s%s", error.message, known);
    }
    if (b.input && !load_image(b.input, &b.image))
        return EXIT_FAILED;
    b.pictures.input = b.input ? &b.image : NULL;

    bool measured = host_open(&b.host, &error) && measure(&b, &error);
    if (measured)
        (b.json ? print_json : print_table)(&b);
    for (size_t i = 0; i < CASE_COUNT; i++)
        workload_free(&b.workloads[i]);
    host_close(&b.host);
    sepglow_image_free(&b.image);
    return measured ? EXIT_DONE : report(EXIT_FAILED, "%s", error.message);
}
