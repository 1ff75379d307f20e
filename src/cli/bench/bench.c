#include "cli/bench/cold.h"
#include "cli/bench/print.h"
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

/* The chosen cases share this time. One that has had its share stops at FEWEST_RUNS. */
#define BUDGET_MS 90e3
enum { FEWEST_RUNS = 5 };

typedef struct turn {
    bool skipped;
    double spent_ms;
} turn;

typedef struct bench {
    const char *input;
    bool json, unknown_case;
    sepglow_image image;
    host host;
    gallery pictures;
    turn *turns; /* these two have an element for each case */
    workload *workloads;
} bench;

static bool choose(bench *b, const char *name, bool first, sepglow_error *error)
{
    bool found = false;
    for (size_t i = 0; i < case_count; i++) {
        bool match = strcmp(name, case_name(i)) == 0;
        b->turns[i].skipped = !match && (first || b->turns[i].skipped);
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

/* These come before the GL is opened, which one kind must not share and the other does not need. */
static bool measure_without_host(bench *b, bool *needs_host, sepglow_error *error)
{
    for (size_t i = 0; i < case_count; i++) {
        if (b->turns[i].skipped)
            continue;
        *needs_host |= !case_is_on_cpu(i);
        if (!case_is_cold(i) && !case_is_on_cpu(i))
            continue;
        show_progress(0, case_count, case_name(i));
        b->turns[i].skipped = true;
        results *r = &b->workloads[i].results;
        if (!(case_is_cold(i) ? measure_cold(r, i, error)
                              : measure_cpu_case(r, i, &b->pictures, error)))
            return false;
    }
    return true;
}

/* Cases take turns, so that a machine that drifts affects them all alike. */
static bool measure(bench *b, sepglow_error *error)
{
    size_t total = (RUNS + 1) * case_count, chosen = 0;
    for (size_t i = 0; i < case_count; i++)
        chosen += !b->turns[i].skipped;
    for (size_t step = 0; step < total; step++) {
        size_t i = step % case_count;
        turn *t = &b->turns[i];
        workload *w = &b->workloads[i];
        if (t->skipped ||
            (w->results.ours.runs >= FEWEST_RUNS && t->spent_ms * (double)chosen > BUDGET_MS))
            continue;
        show_progress(step, total, case_name(i));
        double start = wall_ms();
        if (!(step < case_count ? prepare_case(w, i, &b->pictures, &b->host, error)
                                : workload_run(w, error)))
            return false;
        t->spent_ms += step < case_count ? 0 : wall_ms() - start;
    }
    show_progress(total, total, "");
    return true;
}

static int run_bench(bench *b, int argc, char **argv)
{
    sepglow_error error;
    if (!parse(b, argc, argv, &error)) {
        char known[2048] = ""; /* longer than a message can be */
        for (size_t i = 0; b->unknown_case && i < case_count; i++)
            snprintf(known + strlen(known), sizeof known - strlen(known), " %s", case_name(i));
        return report(EXIT_USAGE, "%s%s", error.message, known);
    }
    if (b->input && !load_image(b->input, &b->image))
        return EXIT_FAILED;
    b->pictures.input = b->input ? &b->image : NULL;
    bool needs_host = false;
    if (!measure_without_host(b, &needs_host, &error) ||
        (needs_host && !host_open(&b->host, &error)) || !measure(b, &error))
        return report(EXIT_FAILED, "%s", error.message);
    (b->json ? print_json : print_table)(needs_host ? host_string(&b->host, GL_RENDERER) : "",
                                         b->workloads);
    return EXIT_DONE;
}

int bench_command(int argc, char **argv)
{
    bench b = {.turns = calloc(case_count, sizeof *b.turns),
               .workloads = calloc(case_count, sizeof *b.workloads)};
    int status =
        b.turns && b.workloads ? run_bench(&b, argc, argv) : report(EXIT_FAILED, "out of memory");
    for (size_t i = 0; b.workloads && i < case_count; i++)
        workload_free(&b.workloads[i]);
    host_close(&b.host);
    sepglow_image_free(&b.image);
    free(b.workloads);
    free(b.turns);
    return status;
}
