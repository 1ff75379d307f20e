#include "cli/bench/cases.h"

#include "cli/bench/art.h"
#include "cli/bench/characters.h"
#include "cli/bench/pixels.h"
#include "cli/bench/routines.h"
#include "cli/bench/stacks.h"
#include "cli/style.h"

#include <stdlib.h>

enum {
    /* The look. */
    CLASSIC = 1 << 0,
    BASELINE = 1 << 1 | CLASSIC,
    KEPT = 1 << 2,
    MIPMAPPED = 1 << 3,
    LIVE = 1 << 4,
    COLORED = 1 << 5,
    TINTED = 1 << 6,
    BEVEL = 1 << 7,
    CHISEL = 1 << 8 | BEVEL,
    /* What is drawn. */
    FAR = 1 << 10,    /* at zoom 1/4 */
    CROWD = 1 << 11,  /* 10,000 items */
    SWARM = 1 << 12,  /* 100,000 at zoom 1/8 */
    MOVING = 1 << 13, /* a fraction of a pixel off the grid */
    CAST = 1 << 14,   /* the items are the parts of characters */
    /* The host. */
    UNSAVED = 1 << 16,
    SINGLY = 1 << 17,
    IDLE = 1 << 18,
    COLD = 1 << 19
};

/* A radius or width of 0 stands for off. */
static const struct bench_case {
    const char *name;
    unsigned traits;
    float radius, width;
    art art;
    const routine *routine;
} cases[] = {
    {"game-borrowed", 0, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-kept", KEPT, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-kept-tinted", KEPT | TINTED, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-kept-mipmap", KEPT | MIPMAPPED, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-kept-quarter", KEPT | MIPMAPPED | FAR, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-live", KEPT | LIVE, 10, 4, GAME_ATLAS, &draw_baked},
    {"game-flattened", 0, 10, 2, GAME_ATLAS, &draw_flattened},
    {"game-10000", KEPT | MIPMAPPED | CROWD | FAR, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-100000", KEPT | MIPMAPPED | SWARM, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-singly", KEPT | MIPMAPPED | FAR | SINGLY, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-singly-unsaved", KEPT | MIPMAPPED | FAR | SINGLY | UNSAVED, 10, 2, GAME_ATLAS,
     &draw_baked},
    {"game-cpu-10000", KEPT | CROWD | IDLE, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-cpu-borrowed", CROWD | IDLE, 10, 2, GAME_ATLAS, &draw_baked},
    {"game-cpu-live", KEPT | MIPMAPPED | LIVE | CROWD | FAR | IDLE, 10, 4, GAME_ATLAS, &draw_baked},
    {"characters", CAST, 0, 2, GAME_ATLAS, &outline_characters},
    {"characters-mipmap", CAST | MIPMAPPED, 0, 2, GAME_ATLAS, &outline_characters},
    {"naive", CLASSIC, 10, 0, MAIN, &draw_naively},
    {"single-pass", BASELINE, 10, 0, MAIN, &bake_and_draw},
    {"grid-10", CLASSIC, 10, 0, MAIN, &bake_and_draw},
    {"classic-single-pass", BASELINE, 10, 5, MAIN, &bake_and_draw},
    {"classic", CLASSIC, 10, 5, MAIN, &bake_and_draw},
    {"gaussian-4", 0, 4, 0, MAIN, &bake_and_draw},
    {"gaussian-10", 0, 10, 0, MAIN, &bake_and_draw},
    {"gaussian-32", 0, 32, 0, MAIN, &bake_and_draw},
    {"gaussian-64", 0, 64, 0, MAIN, &bake_and_draw},
    {"gaussian-128", 0, 128, 0, MAIN, &bake_and_draw},
    {"color-32", COLORED, 32, 0, MAIN, &bake_and_draw},
    {"ring12-5", CLASSIC, 0, 5, MAIN, &bake_and_draw},
    {"round-2", 0, 0, 2, MAIN, &bake_and_draw},
    {"round-5", 0, 0, 5, MAIN, &bake_and_draw},
    {"round-16", 0, 0, 16, MAIN, &bake_and_draw},
    {"round-64", 0, 0, 64, MAIN, &bake_and_draw},
    {"live-16", LIVE, 0, 16, MAIN, &bake_and_draw},
    {"live-64", LIVE, 0, 64, MAIN, &bake_and_draw},
    {"bevel-smooth", BEVEL, 0, 0, MAIN, &bake_and_draw},
    {"bevel-chisel", CHISEL, 0, 0, MAIN, &bake_and_draw},
    {"bevel-cached", BEVEL, 0, 0, MAIN, &draw_baked},
    {"cached", 0, 32, 0, MAIN, &draw_baked},
    {"many-single-pass", BASELINE, 10, 0, ATLAS, &bake_and_draw},
    {"many-baked-each-frame", CLASSIC, 10, 0, ATLAS, &bake_and_draw},
    {"many-cached", CLASSIC, 10, 0, ATLAS, &draw_baked},
    {"cached-moving", MOVING, 32, 0, MAIN, &draw_baked},
    {"many-cached-moving", CLASSIC | MOVING, 10, 0, ATLAS, &draw_baked},
    {"single-pass-32", BASELINE, 32, 0, MAIN, &bake_and_draw},
    {"single-pass-128", BASELINE, 128, 0, MAIN, &bake_and_draw},
    {"grid-32", CLASSIC, 32, 0, MAIN, &bake_and_draw},
    {"grid-128", CLASSIC, 128, 0, MAIN, &bake_and_draw},
    {"small", 0, 10, 0, ART_64, &bake_and_draw},
    {"small-unsaved", UNSAVED, 10, 0, ART_64, &bake_and_draw},
    {"first-frame", 0, 10, 0, ART_64, &start_afresh},
    {"first-frame-cold", KEPT | MIPMAPPED | COLD, 10, 2, ART_64, &start_afresh},
    {"cpu-10000", CLASSIC | CROWD | IDLE, 10, 0, ATLAS, &draw_baked},
    {"size-256", 0, 10, 0, ART_256, &bake_and_draw},
    {"size-1024", 0, 10, 0, ART_1024, &bake_and_draw},
    {"size-4096", 0, 10, 0, ART_4096, &bake_and_draw},
};

#define TWO_OUTLINES "stroke 2\nstroke-live\nlayer\nstroke 4\nstroke-live"
#define USUAL "glow 16\nstroke 3"
#define WIDE "glow 256\nstroke 128"

/* These take a style: its text, or the name of a built-in one. */
static const struct style_case {
    struct bench_case base;
    const char *style;
} style_cases[] = {
    {{"game-style", 0, 0, 0, GAME_ATLAS, &draw_styled},
     "fill #fff3b0, #e8a010\nbevel 4\nstroke 2\nlayer\nstroke 4\nstroke-color white\n"
     "layer\nglow 10\nglow-color orange"},
    {{"game-stacks", 0, 0, 0, GAME_ATLAS, &draw_stacks}, TWO_OUTLINES},
    {{"game-cpu-stacks", CROWD | IDLE, 0, 0, GAME_ATLAS, &draw_stacks}, TWO_OUTLINES},
    {{"gold-bake", 0, 0, 0, TITLE, &bake_style_only}, "gold"},
    {{"gold-repaint", 0, 0, 0, TITLE, &repaint_only}, "gold"},
    {{"gold-first", 0, 0, 0, TITLE, &start_with_style}, "gold"},
    {{"filter-first", 0, 0, 0, ART_64, &start_with_filter}, "stroke 2"},
};

/* A side of 0 stands for the main picture. */
static const struct {
    const char *name, *style;
    int side;
    bool repaints;
} cpu_cases[] = {
    {"pixels-128", USUAL, 128, false},     {"pixels-1024", USUAL, 0, false},
    {"pixels-3240", USUAL, 3240, false},   {"pixels-wide", WIDE, 0, false},
    {"pixels-wide-128", WIDE, 128, false}, {"pixels-wide-3240", WIDE, 3240, false},
    {"pixels-gold", "gold", 0, false},     {"pixels-logo", "logo", 0, false},
    {"pixels-repaint", USUAL, 0, true},
};

/* The three tables are numbered as one. */
enum { FIRST_STYLE_CASE = LENGTH(cases), FIRST_CPU_CASE = FIRST_STYLE_CASE + LENGTH(style_cases) };

const size_t case_count = FIRST_CPU_CASE + LENGTH(cpu_cases);

static const struct bench_case *gl_case(size_t index)
{
    return index < FIRST_STYLE_CASE ? &cases[index] : &style_cases[index - FIRST_STYLE_CASE].base;
}

static const char *style_text(const char *text_or_name)
{
    const char *name, *text;
    for (size_t i = 0; get_shipped_style(i, &name, &text); i++)
        if (strcmp(name, text_or_name) == 0)
            return text;
    return text_or_name;
}

/* The side of a frame, the frames in a row of the sheet, and how many are in use. */
static const struct {
    int side, columns;
    size_t frames;
} arts[ART_COUNT] = {{1024, 1, 1}, {64, 32, 1000}, {64, 16, 256}, {64, 1, 1},
                     {256, 1, 1},  {1024, 1, 1},   {4096, 1, 1},  {96, 4, 1}};

enum { TITLE_WIDTH = 300 };

const char *case_name(size_t index)
{
    return case_is_on_cpu(index) ? cpu_cases[index - FIRST_CPU_CASE].name : gl_case(index)->name;
}

bool case_is_cold(size_t index)
{
    return !case_is_on_cpu(index) && gl_case(index)->traits & COLD;
}

bool case_is_on_cpu(size_t index)
{
    return index >= FIRST_CPU_CASE;
}

bool measure_cpu_case(results *r, size_t index, const gallery *pictures, sepglow_error *error)
{
    index -= FIRST_CPU_CASE;
    int side = cpu_cases[index].side;
    pixel_case c = {style_text(cpu_cases[index].style), side ? side : arts[MAIN].side,
                    side ? NULL : pictures->input, cpu_cases[index].repaints};
    return measure_pixels(r, &c, error);
}

static bool hang(gallery *pictures, art which, const host *h, sepglow_error *error)
{
    sepglow_sprite *sheet = &pictures->sheets[which];
    if (sheet->texture)
        return true;
    if (which == MAIN && pictures->input)
        return host_upload(h, pictures->input, true, sheet, error);
    sepglow_image image;
    bool uploaded = make_bench_art(&image, arts[which].side, arts[which].columns, error) &&
                    host_upload(h, &image, which != GAME_ATLAS, sheet, error);
    free(image.pixels);
    sheet->width = which == TITLE ? TITLE_WIDTH : arts[which].side;
    sheet->height = arts[which].side;
    return uploaded;
}

bool prepare_case(workload *w, size_t index, gallery *pictures, host *h, sepglow_error *error)
{
    const struct bench_case *c = gl_case(index);
    if (!hang(pictures, c->art, h, error))
        return false;
    *w = (workload){.routine = c->routine,
                    .sheet = pictures->sheets[c->art],
                    .frames = arts[c->art].frames,
                    .nudge = c->traits & MOVING ? 0.3f : 0,
                    .flags = c->traits & UNSAVED ? SEPGLOW_SKIP_STATE_RESTORE : 0,
                    .singly = c->traits & SINGLY,
                    .idle = c->traits & IDLE};
    if (index >= FIRST_STYLE_CASE)
        w->style = style_text(style_cases[index - FIRST_STYLE_CASE].style);
    w->item_count = c->traits & SWARM   ? 100000
                    : c->traits & CROWD ? 10000
                    : c->traits & CAST  ? CHARACTERS * CHARACTER_PARTS
                    : w->frames > 1     ? 1000
                                        : 1;
    if (c->art == GAME_ATLAS)
        w->game_zoom = c->traits & SWARM ? 0.125f : c->traits & FAR ? 0.25f : 1;
    w->sheet.filter = c->traits & MIPMAPPED ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;

    sepglow_recipe *r = &w->recipe;
    sepglow_recipe_init(r, sizeof *r);
    sepglow_paint_init(&w->paint, sizeof w->paint);
    if (c->traits & TINTED)
        w->paint.foreground = (sepglow_color){1, 0.8f, 0.6f, 1};
    if (c->traits & CLASSIC)
        sepglow_preset_classic(r, &w->paint);
    if ((c->traits & BASELINE) == BASELINE)
        r->method = SEPGLOW_METHOD_SINGLE_PASS;
    r->glow = c->radius > 0;
    r->glow_radius = c->radius;
    r->glow_source = c->traits & COLORED ? SEPGLOW_SOURCE_COLOR : SEPGLOW_SOURCE_ALPHA;
    r->stroke = c->width > 0;
    r->stroke_width = c->width;
    r->stroke_live = !!(c->traits & LIVE);
    r->bevel = !!(c->traits & BEVEL);
    r->bevel_shape = (c->traits & CHISEL) == CHISEL ? SEPGLOW_BEVEL_CHISEL : SEPGLOW_BEVEL_SMOOTH;
    r->keep_sprite = !!(c->traits & KEPT);
    return workload_prepare(w, h, error);
}
