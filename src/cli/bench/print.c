#include "cli/bench/print.h"

#include <stdio.h>

static double median(const double *times, int count)
{
    return spread_of(times, count).median;
}

static void print_json_clocks(const char *prefix, const timings *t)
{
    printf("\"%sms\": %.4f, \"%sthread_ms\": %.4f, ", prefix, median(t->frame, t->runs), prefix,
           median(t->thread, t->runs));
    if (t->gpu_runs)
        printf("\"%sgpu_ms\": %.4f, ", prefix, median(t->gpu, t->gpu_runs));
    else
        printf("\"%sgpu_ms\": null, ", prefix);
}

static void print_json_case(const workload *w)
{
    const results *r = &w->results;
    spread time = spread_of(r->ours.frame, r->ours.runs);
    print_json_clocks("", &r->ours);
    print_json_clocks("plain_", &r->plain);
    printf("\"low_ms\": %.4f, \"high_ms\": %.4f, \"runs\": %d, \"frames_in_flight\": %d, ",
           time.low, time.high, r->ours.runs, r->ours.in_flight);
    if (r->pixels) {
        printf("\"pixels\": %llu, \"plain_pixels\": %llu", (unsigned long long)r->pixels,
               (unsigned long long)r->plain_pixels);
        return;
    }
    if (w->idle)
        printf("\"uploaded_bytes\": %llu, ", (unsigned long long)r->uploaded_bytes);
    printf("\"items\": %llu, \"samples_per_pixel\": %.2f, \"passes\": %llu, \"draw_calls\": %llu, "
           "\"programs\": %llu, \"gpu_bytes\": %llu",
           (unsigned long long)r->items, r->samples_per_pixel, (unsigned long long)r->passes,
           (unsigned long long)r->draw_calls, (unsigned long long)r->programs,
           (unsigned long long)r->gpu_bytes);
}

void print_json(const char *renderer, const workload *workloads)
{
    fputs("{\"renderer\": \"", stdout);
    for (const char *c = renderer; *c; c++)
        printf(*c == '"' || *c == '\\' || (unsigned char)*c < ' ' ? "\\u%04x" : "%c", *c);
    printf("\", \"runs\": %d, \"cases\": {", RUNS);
    const char *separator = "";
    for (size_t i = 0; i < case_count; i++) {
        if (!workloads[i].results.ours.runs)
            continue;
        printf("%s\n  \"%s\": {", separator, case_name(i));
        print_json_case(&workloads[i]);
        putchar('}');
        separator = ",";
    }
    puts("\n}}");
}

/* A time and its multiple of the plain draw's. */
static void print_clock(const double *ours, int runs, const double *plain, int plain_runs)
{
    double unit = plain_runs ? median(plain, plain_runs) : 0;
    if (runs && unit > 0)
        printf(" %9.3f %7.2f", median(ours, runs), median(ours, runs) / unit);
    else
        printf(" %9s %7s", "-", "-");
}

static void print_row(const char *name, const results *r)
{
    const timings *ours = &r->ours, *plain = &r->plain;
    spread time = spread_of(ours->frame, ours->runs);
    printf("%-22s", name);
    print_clock(ours->frame, ours->runs, plain->frame, plain->runs);
    printf(" %5.0f%%", 100 * (time.high - time.low) / time.median);
    print_clock(ours->thread, ours->runs, plain->thread, plain->runs);
    print_clock(ours->gpu, ours->gpu_runs, plain->gpu, plain->gpu_runs);
    printf(" %7.1f %6llu %5llu %7llu\n", r->samples_per_pixel, (unsigned long long)r->passes,
           (unsigned long long)r->draw_calls, (unsigned long long)r->gpu_bytes / 1024);
}

static void print_idle_row(const char *name, const results *r)
{
    double items = (double)r->items, ours = median(r->ours.thread, r->ours.runs);
    double plain = median(r->plain.thread, r->plain.runs);
    printf("%-22s %10.1f %9.1f %7.2f %13.0f %5llu\n", name, ours * 1e6 / items, plain * 1e6 / items,
           ours / plain, (double)r->uploaded_bytes / items, (unsigned long long)r->draw_calls);
}

static void print_cpu_row(const char *name, const results *r)
{
    spread time = spread_of(r->ours.thread, r->ours.runs);
    double each = time.median / (double)r->pixels;
    double unit = median(r->plain.thread, r->plain.runs) / (double)r->plain_pixels;
    printf("%-22s %9.3f %5.0f%% %10.1f %7.2f\n", name, time.median,
           100 * (time.high - time.low) / time.median, each * 1e6, each / unit);
}

enum { GL_TABLE, IDLE_TABLE, CPU_TABLE };

static const struct {
    void (*print)(const char *name, const results *r);
    const char *heading, *key;
} tables[] = {
    {print_row,
     "case                    frame ms x plain spread thread ms x plain    GPU ms x plain"
     " samples passes calls GPU KiB",
     "Thread is the calling thread's CPU time, the driver's share included.\n"
     "Plain is a batcher that writes and blends the same quads. Samples are per pixel drawn."},
    {print_idle_row, "with the GL idle       ns an item  plain ns x plain bytes an item calls",
     "The GL's draws and uploads do nothing, so only the library's own work is left."},
    {print_cpu_row, "with no GL             thread ms spread ns a pixel x usual",
     "Usual is a pixel of a glow of 16 and a stroke of 3, around a sprite of 1024 x 1024."},
};

void print_table(const char *renderer, const workload *workloads)
{
    if (*renderer)
        printf("%s\n\n", renderer);
    for (size_t table = 0; table < LENGTH(tables); table++) {
        int rows = 0;
        for (size_t i = 0; i < case_count; i++) {
            const workload *w = &workloads[i];
            size_t own = case_is_on_cpu(i) ? CPU_TABLE : w->idle ? IDLE_TABLE : GL_TABLE;
            if (!w->results.ours.runs || own != table)
                continue;
            if (rows++ == 0)
                puts(tables[table].heading);
            tables[table].print(case_name(i), &w->results);
        }
        if (rows)
            printf("%s\n\n", tables[table].key);
    }
    puts(
        "Times are medians of bursts of frames, and the spread is the range of their middle half.");
}
