#include "cli/bench/cases.h"

#include "cli/bench/art.h"

enum {
    CLASSIC = 1,
    BASELINE = 2 | CLASSIC,
    KEPT = 4,
    MIPMAPPED = 8,
    FAR = 16,
    LIVE = 32,
    COLORED = 64,
    TINTED = 128
};

/* A radius or width of 0 stands for off. */
static const struct bench_case {
    const char *name;
    unsigned traits;
    float radius, width;
    art art;
    routine routine;
} cases[] = {
    {"game-borrowed", 0, 10, 2, GAME_ATLAS, CACHED},
    {"game-kept", KEPT, 10, 2, GAME_ATLAS, CACHED},
    {"game-kept-tinted", KEPT | TINTED, 10, 2, GAME_ATLAS, CACHED},
    {"game-kept-mipmap", KEPT | MIPMAPPED, 10, 2, GAME_ATLAS, CACHED},
    {"game-kept-quarter", KEPT | MIPMAPPED | FAR, 10, 2, GAME_ATLAS, CACHED},
    {"game-live", KEPT | LIVE, 10, 4, GAME_ATLAS, CACHED},
    {"game-flattened", 0, 10, 2, GAME_ATLAS, FLATTENED},
    {"game-cpu-10000", KEPT, 10, 2, GAME_ATLAS, CPU_ONLY},
    {"naive", CLASSIC, 10, 0, MAIN, NAIVE},
    {"single-pass", BASELINE, 10, 0, MAIN, BAKE_AND_DRAW},
    {"grid-10", CLASSIC, 10, 0, MAIN, BAKE_AND_DRAW},
    {"classic-single-pass", BASELINE, 10, 5, MAIN, BAKE_AND_DRAW},
    {"classic", CLASSIC, 10, 5, MAIN, BAKE_AND_DRAW},
    {"gaussian-4", 0, 4, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-10", 0, 10, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-32", 0, 32, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-64", 0, 64, 0, MAIN, BAKE_AND_DRAW},
    {"gaussian-128", 0, 128, 0, MAIN, BAKE_AND_DRAW},
    {"color-32", COLORED, 32, 0, MAIN, BAKE_AND_DRAW},
    {"ring12-5", CLASSIC, 0, 5, MAIN, BAKE_AND_DRAW},
    {"round-2", 0, 0, 2, MAIN, BAKE_AND_DRAW},
    {"round-5", 0, 0, 5, MAIN, BAKE_AND_DRAW},
    {"round-16", 0, 0, 16, MAIN, BAKE_AND_DRAW},
    {"round-64", 0, 0, 64, MAIN, BAKE_AND_DRAW},
    {"live-16", LIVE, 0, 16, MAIN, BAKE_AND_DRAW},
    {"live-64", LIVE, 0, 64, MAIN, BAKE_AND_DRAW},
    {"cached", 0, 32, 0, MAIN, CACHED},
    {"many-single-pass", BASELINE, 10, 0, ATLAS, BAKE_AND_DRAW},
    {"many-baked-each-frame", CLASSIC, 10, 0, ATLAS, BAKE_AND_DRAW},
    {"many-cached", CLASSIC, 10, 0, ATLAS, CACHED},
    {"cached-moving", 0, 32, 0, MAIN, MOVING},
    {"many-cached-moving", CLASSIC, 10, 0, ATLAS, MOVING},
    {"single-pass-32", BASELINE, 32, 0, MAIN, BAKE_AND_DRAW},
    {"single-pass-128", BASELINE, 128, 0, MAIN, BAKE_AND_DRAW},
    {"grid-32", CLASSIC, 32, 0, MAIN, BAKE_AND_DRAW},
    {"grid-128", CLASSIC, 128, 0, MAIN, BAKE_AND_DRAW},
    {"small", 0, 10, 0, ART_64, BAKE_AND_DRAW},
    {"small-unsaved", 0, 10, 0, ART_64, UNSAVED},
    {"first-frame", 0, 10, 0, ART_64, FIRST_FRAME},
    {"cpu-10000", CLASSIC, 10, 0, ATLAS, CPU_ONLY},
    {"size-256", 0, 10, 0, ART_256, BAKE_AND_DRAW},
    {"size-1024", 0, 10, 0, ART_1024, BAKE_AND_DRAW},
    {"size-4096", 0, 10, 0, ART_4096, BAKE_AND_DRAW},
};

_Static_assert(LENGTH(cases) == CASE_COUNT, "CASE_COUNT counts the table");

/* The side of a frame, the frames in a row of the sheet, and how many are in use. */
static const struct {
    int side, columns;
    size_t frames;
} arts[ART_COUNT] = {{1024, 1, 1}, {64, 32, 1000}, {64, 16, 256}, {64, 1, 1},
                     {256, 1, 1},  {1024, 1, 1},   {4096, 1, 1}};

const char *case_name(size_t index)
{
    return cases[index].name;
}

static bool hang(gallery *pictures, art which, const host *h, sepglow_error *error)
{
    sepglow_sprite *sheet = &pictures->sheets[which];
    if (sheet->texture)
        return true;
    if (which == MAIN && pictures->input)
        return host_upload(h, pictures->input, true, sheet, error);
    return upload_bench_art(h, arts[which].side, arts[which].columns, which != GAME_ATLAS, sheet,
                            error);
}

bool prepare_case(workload *w, size_t index, gallery *pictures, host *h, sepglow_error *error)
{
    const struct bench_case *c = &cases[index];
    if (!hang(pictures, c->art, h, error))
        return false;
    *w = (workload){
        .sheet = pictures->sheets[c->art], .routine = c->routine, .frames = arts[c->art].frames};
    w->item_count = c->routine == CPU_ONLY ? 10000 : w->frames > 1 ? 1000 : 1;
    w->game_zoom = c->art != GAME_ATLAS ? 0 : c->traits & FAR ? 0.25f : 1;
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
    r->keep_sprite = !!(c->traits & KEPT);
    return workload_prepare(w, h, error);
}
