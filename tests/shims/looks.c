#include "looks.h"

#include <stdio.h>

/* Takes the next choice out of a number that counts through all combinations. */
static uint32_t choose(int *number, int choices)
{
    int choice = *number % choices;
    *number /= choices;
    return (uint32_t)choice;
}

enum { SAMPLINGS = 6 };

static void choose_sampling(struct look *l, uint32_t sampling)
{
    static const uint32_t filters[SAMPLINGS] = {[2] = SEPGLOW_FILTER_NEAREST,
                                                SEPGLOW_FILTER_MIPMAP};
    l->sprite.filter = filters[sampling];
    l->sprite.premultiplied = sampling == 1 || sampling == 3;
    l->sprite.channels = sampling == 4 ? SEPGLOW_CHANNELS_RED : SEPGLOW_CHANNELS_RGBA;
    l->item.transform[1] = sampling == 5 ? 0 : 0.3f; /* the last lies on the pixel grid */
}

static void glows(struct look *l, int *n)
{
    static const float radii[] = {0, 1, 2, 3, 4, 6, 8, 11, 14, 20, 28, 40, 60, 100, 200};
    uint32_t kind = choose(n, 3);
    l->recipe.glow = 1;
    l->recipe.glow_radius = radii[choose(n, sizeof radii / sizeof *radii)];
    l->recipe.glow_kernel = kind == 1 ? SEPGLOW_KERNEL_GRID : SEPGLOW_KERNEL_GAUSSIAN;
    l->recipe.glow_spread = kind == 2 ? 3 : 0;
}

static void strokes(struct look *l, int *n)
{
    static const float widths[] = {0.5f, 1, 2, 3, 5, 8, 12, 20, 40, 100};
    l->recipe.stroke = 1;
    l->recipe.stroke_shape = choose(n, 4);
    l->recipe.stroke_width = widths[choose(n, sizeof widths / sizeof *widths)];
}

/* Each set of effects, over each way to sample a sprite. */
static void composites(struct look *l, int *n)
{
    choose_sampling(l, choose(n, SAMPLINGS));
    uint32_t set = choose(n, 5);
    l->recipe.glow = set == 1 || set >= 3;
    l->recipe.stroke = set >= 2;
    l->recipe.inner_glow = set >= 3;
    l->recipe.stroke_position = set >= 3 ? SEPGLOW_POSITION_CENTER : SEPGLOW_POSITION_OUTSIDE;
    if (set < 4)
        return;
    l->recipe.glow_radius = l->recipe.inner_glow_radius = 40;
    l->recipe.resolution = 2;
    l->recipe.stroke_hollow = 1;
    l->paint.glow_offset_x = 3;
    l->target.mode = SEPGLOW_MODE_REPLACE_STRAIGHT;
}

static void baselines(struct look *l, int *n)
{
    choose_sampling(l, choose(n, SAMPLINGS));
    uint32_t set = choose(n, 3);
    sepglow_preset_classic(&l->recipe, &l->paint);
    l->recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    l->recipe.glow = set != 1;
    l->recipe.stroke = set != 0;
    l->target.mode = set == 2 ? SEPGLOW_MODE_REPLACE_STRAIGHT : l->target.mode;
}

/* Each of the other features alone, and then all at once, with and without a kept sprite. */
static void features(struct look *l, int *n)
{
    enum { LIVE, RAMPS, LINEAR_RAMPS, FROM_STROKE, FROM_COLOR, OFFSETS, TILE, DEPTH, ALL };
    static const uint32_t samplings[] = {0, 0, 2, 3};
    static const float live_widths[] = {2, 21, 32, 64}; /* 21 takes the most taps */
    uint32_t storage = choose(n, 4), feature = choose(n, ALL + 1);
    choose_sampling(l, samplings[storage]);
    l->recipe.keep_sprite = storage > 0;
    l->recipe.glow = l->recipe.stroke = 1;
    bool all = feature == ALL, ramps = all || feature == RAMPS || feature == LINEAR_RAMPS;
    l->recipe.stroke_live = ramps || feature == LIVE;
    l->recipe.stroke_width = feature == LIVE ? live_widths[storage] : 6;
    l->paint.stroke_softness = l->paint.stroke_gap = (float)l->recipe.stroke_live;
    l->ramp.stop_count = 2;
    l->ramp.stops[1] = (sepglow_stop){1, {1, 0, 0, 1}};
    l->ramp.kind = all || feature == LINEAR_RAMPS;
    l->ramp.shift = l->ramp.kind == SEPGLOW_RAMP_LINEAR ? 0.25f : 0;
    if (ramps)
        l->paint.glow_ramp = l->paint.stroke_ramp = l->paint.inner_glow_ramp = &l->ramp;
    if (feature == FROM_STROKE || feature == FROM_COLOR)
        l->recipe.glow_source =
            feature == FROM_COLOR ? SEPGLOW_SOURCE_COLOR : SEPGLOW_SOURCE_STROKE;
    if (all || feature == OFFSETS) {
        l->recipe.inner_glow = l->paint.glow_offset_fixed = 1;
        l->recipe.inner_glow_offset_x = l->paint.glow_offset_y = 3;
        l->recipe.stroke_position = SEPGLOW_POSITION_CENTER;
        l->paint.flash = (sepglow_color){1, 1, 1, 0.5f};
    }
    l->sprite.solid_edges = l->item.sliced = all || feature == TILE;
    l->item.sliced_width = l->item.sliced_height = 90;
    l->item.slice_left = l->item.slice_top = 5;
    l->lavish = all;
    l->target.write_depth = all || feature == DEPTH;
}

/* What a layer style adds, and what an engine's frame does, each over a glow and an outline. */
static void styles(struct look *l, int *n)
{
    enum { FILL, SMOOTH, CHISEL, OVERLAY, SHADOW, IN_PIXELS, AMONG_BARE, ALL };
    static const uint32_t samplings[] = {0, 0, 3};
    uint32_t storage = choose(n, 3), feature = choose(n, ALL + 1);
    choose_sampling(l, samplings[storage]);
    bool all = feature == ALL;
    l->recipe.keep_sprite = storage > 0;
    l->recipe.glow = l->recipe.stroke = 1;
    l->item.transform[0] = l->item.transform[3] = 0.35f; /* between two levels */
    l->ramp.stop_count = 1;
    l->paint.fill_ramp = all || feature == FILL ? &l->ramp : NULL;
    l->recipe.bevel = all || (feature >= SMOOTH && feature <= OVERLAY);
    l->recipe.bevel_shape = feature == CHISEL ? SEPGLOW_BEVEL_CHISEL : SEPGLOW_BEVEL_SMOOTH;
    l->recipe.bevel_size = storage == 1 ? 40 : 4;
    l->paint.sprite_mode = feature == OVERLAY ? SEPGLOW_SPRITE_OVERLAY : SEPGLOW_SPRITE_SHOW;
    if (all || feature == SHADOW) {
        l->recipe.glow_spread = -2;
        l->paint.glow_emission = l->paint.glow_offset_y = 4;
        l->paint.glow_knockout = 0.5f;
    }
    l->recipe.stroke_live = l->paint.stroke_in_pixels = feature == IN_PIXELS;
    l->recipe.inner_glow = l->lavish = all;
    l->among_bare = all || feature == AMONG_BARE;
}

static void start_look(struct look *l)
{
    sepglow_sprite_init(&l->sprite, sizeof l->sprite);
    sepglow_recipe_init(&l->recipe, sizeof l->recipe);
    sepglow_paint_init(&l->paint, sizeof l->paint);
    sepglow_ramp_init(&l->ramp, sizeof l->ramp);
    sepglow_item_init(&l->item, sizeof l->item);
    sepglow_target_init(&l->target, sizeof l->target);
    l->lavish = l->among_bare = false;
    l->sprite.width = l->sprite.height = LOOK_SIDE;
}

bool make_look(struct look *l, int number)
{
    static const struct {
        const char *name;
        void (*make)(struct look *l, int *n);
    } families[] = {{"glow", glows},         {"stroke", strokes},   {"composite", composites},
                    {"baseline", baselines}, {"feature", features}, {"style", styles}};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        for (int member = 0;; member++) {
            int left = member;
            start_look(l);
            families[i].make(l, &left);
            if (left > 0)
                break;
            snprintf(l->name, sizeof l->name, "%s %d", families[i].name, member);
            if (number-- == 0)
                return true;
        }
    }
    return false;
}
