/* sepglow check: every effect on this GL, by every path, against the CPU. */
#include "cli/gl/check_cases.h"
#include "cli/gl/check_paths.h"
#include "cli/images.h"
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

typedef struct checker {
    bool json;
    char **chosen; /* the names of cases; with none, all are checked */
    int chosen_count;
    gl_renderer *gl;
    sepglow_image art;
    int count, failures;
} checker;

typedef struct finding {
    bool is_drawn;
    sepglow_error error; /* if it is not */
    int largest;
    double mean;
} finding;

/* ---- Measuring ---- */

/* How far a value lies outside those of the pixels within `slack` of x, y. */
static int distance_from(const sepglow_image *wanted, int x, int y, int channel, int slack,
                         int value)
{
    int low = 255, high = 0;
    for (int row = MAX(y - slack, 0); row <= MIN(y + slack, wanted->height - 1); row++) {
        for (int column = MAX(x - slack, 0); column <= MIN(x + slack, wanted->width - 1);
             column++) {
            low = MIN(low, image_pixel(wanted, column, row)[channel]);
            high = MAX(high, image_pixel(wanted, column, row)[channel]);
        }
    }
    return MAX(MAX(low - value, value - high), 0);
}

static void measure(finding *f, const sepglow_image *got, const sepglow_image *wanted, int slack)
{
    double sum = 0;
    int inked = 0;
    for (int y = 0; y < got->height; y++) {
        for (int x = 0; x < got->width; x++) {
            const uint8_t *a = image_pixel(got, x, y), *b = image_pixel(wanted, x, y);
            int difference = 0, ink = 0;
            for (int c = 0; c < 4; c++) {
                int distance = distance_from(wanted, x, y, c, slack, a[c]);
                f->largest = MAX(f->largest, distance);
                difference = MAX(difference, abs(a[c] - b[c]));
                ink |= a[c] | b[c];
            }
            sum += difference;
            inked += ink != 0;
        }
    }
    f->mean = sum / MAX(inked, 1);
}

/* ---- Printing ---- */

static void print_json_text(const char *key, const char *text)
{
    printf("\"%s\": \"", key);
    for (; *text; text++)
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar(*text);
    printf("\", ");
}

static void print_driver(const checker *c)
{
    const host *h = &c->gl->host;
    sepglow_limits limits;
    sepglow_get_limits(c->gl->context, &limits, sizeof limits);
    const char *const facts[][2] = {{"sepglow", sepglow_version()},
                                    {"renderer", host_string(h, GL_RENDERER)},
                                    {"vendor", host_string(h, GL_VENDOR)},
                                    {"version", host_string(h, GL_VERSION)},
                                    {"precision", limits.highp ? "highp" : "mediump"}};
    fputs(c->json ? "{" : "", stdout);
    for (size_t i = 0; i < LENGTH(facts); i++)
        if (c->json)
            print_json_text(facts[i][0], facts[i][1]);
        else
            printf("%-10s %s\n", facts[i][0], facts[i][1]);
    if (c->json)
        printf("\"results\": [");
    else
        printf("\nDifferences from the CPU's picture, in steps of 255:\n\n%-15s %-10s %s\n", "case",
               "path", "largest  bound    mean  bound");
}

static void print_finding(const checker *c, const check_case *t, check_path path, const finding *f,
                          bool passed)
{
    const tolerance *bound = &t->allowed;
    if (c->json) {
        printf("%s\n  {", c->count ? "," : "");
        print_json_text("case", t->name);
        print_json_text("path", path_names[path]);
        if (f->is_drawn)
            printf("\"largest\": %d, \"largest_bound\": %d, \"mean\": %.2f, \"mean_bound\": %g, ",
                   f->largest, bound->largest, f->mean, bound->mean);
        else
            print_json_text("error", f->error.message);
        printf("\"passed\": %s}", passed ? "true" : "false");
    } else if (f->is_drawn) {
        printf("%-15s %-10s %7d %6d %7.2f %6g  %s\n", t->name, path_names[path], f->largest,
               bound->largest, f->mean, bound->mean, passed ? "ok" : "FAILED");
    } else {
        printf("%-15s %-10s FAILED: %s\n", t->name, path_names[path], f->error.message);
    }
    fflush(stdout); /* so that it shows how far it got, if the driver crashes */
}

static void print_verdict(const checker *c)
{
    if (c->json)
        printf("\n], \"failures\": %d, \"passed\": %s}\n", c->failures,
               c->failures ? "false" : "true");
    else if (c->failures)
        printf("\nFAILED: this GL draws %d of the %d pictures wrongly.\n", c->failures, c->count);
    else
        printf("\nPassed: this GL draws all %d pictures within their bounds.\n", c->count);
}

/* ---- Checking ---- */

static sepglow_pixels as_result(const sepglow_image *image)
{
    sepglow_pixels result = pixels_of(image, whole_area(image));
    result.premultiplied = true;
    return result;
}

static bool check_look(checker *c, const check_case *t, const look *l, sepglow_error *error)
{
    sepglow_image wanted, got;
    sepglow_image_init(&got, sizeof got);
    const sepglow_pixels sprite = pixels_of(&c->art, whole_area(&c->art));
    bool done = make_image(&wanted, "result", padded_side(l, sprite.width),
                           padded_side(l, sprite.height), NULL, 1, error) &&
                copy_image(&wanted, &got, error);
    if (done) {
        sepglow_pixels result = as_result(&wanted);
        done = sepglow_style_render(l->style, &sprite, -padded_corner(l), -padded_corner(l),
                                    &result, error) == SEPGLOW_OK;
    }
    for (check_path path = 0; done && path < PATHS; path++) {
        if (!can_take_path(l, path) || (t->is_faint && path <= KEPT))
            continue;
        finding f = {0};
        sepglow_pixels result = as_result(&got);
        f.is_drawn = draw_by_path(c->gl, path, l, &sprite, &result, &f.error);
        measure(&f, &got, &wanted, t->allowed.has_edges);
        bool passed = f.is_drawn && f.largest <= t->allowed.largest && f.mean <= t->allowed.mean;
        print_finding(c, t, path, &f, passed);
        c->count++;
        c->failures += !passed;
    }
    sepglow_image_free(&wanted);
    sepglow_image_free(&got);
    return done;
}

static bool is_chosen(const checker *c, const char *name)
{
    for (int i = 0; i < c->chosen_count; i++)
        if (strcmp(c->chosen[i], name) == 0)
            return true;
    return c->chosen_count == 0;
}

static bool check_all(checker *c, sepglow_error *error)
{
    bool done = gl_open(&c->gl, error);
    if (done)
        print_driver(c);
    check_case t;
    for (size_t i = 0; done && get_check_case(i, &t); i++) {
        if (!is_chosen(c, t.name))
            continue;
        sepglow_style *style = NULL;
        look l = {0};
        sepglow_image_free(&c->art);
        done = make_check_art(&c->art, t.is_faint, error) &&
               sepglow_style_parse(t.style, strlen(t.style), &style, error) == SEPGLOW_OK &&
               make_look(&l, style, error) && check_look(c, &t, &l, error);
        free_look(&l);
        sepglow_style_destroy(style);
    }
    if (done)
        print_verdict(c);
    gl_close(c->gl);
    sepglow_image_free(&c->art);
    return done;
}

static bool is_case(const char *name)
{
    char names[1024] = "";
    check_case t;
    for (size_t i = 0, length; get_check_case(i, &t); i++) {
        if (strcmp(t.name, name) == 0)
            return true;
        length = strlen(names);
        snprintf(names + length, sizeof names - length, " %s", t.name);
    }
    return report(0, "unknown --case '%s'; the cases are:%s", name, names);
}

int check_command(int argc, char **argv)
{
    checker c = {.chosen = argv};
    sepglow_image_init(&c.art, sizeof c.art);
    for (int i = 0; i < argc; i++) {
        const char *name = NULL;
        if (strcmp(argv[i], "--json") == 0) {
            c.json = true;
            continue;
        }
        if (!is_option(argv[i], "--case", &name))
            return report(EXIT_USAGE, "check takes only --json and --case, but got '%s'", argv[i]);
        name = name ? name : i + 1 < argc ? argv[++i] : "";
        if (!is_case(name))
            return EXIT_USAGE;
        c.chosen[c.chosen_count++] = (char *)name;
    }
    sepglow_error error;
    if (!check_all(&c, &error))
        return report(EXIT_FAILED, "%s", error.message);
    return c.failures ? EXIT_FAILED : EXIT_DONE;
}
