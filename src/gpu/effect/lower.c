/* From a recipe to effects and chains. */
#include "gpu/effect/bevel.h"
#include "gpu/effect/effects.h"
#include "gpu/effect/gaussian.h"
#include "gpu/effect/look.h"
#include "gpu/effect/round.h"
#include "style/reach.h"

#include <math.h>

#define KERNEL_ENTRY(add, gain) {add, gain},
static const struct {
    void (*add)(struct chain *chain, float radius);
    float gain;
} kernels[] = {KERNELS(KERNEL_ENTRY)};

#define SHAPE_ENTRY(add) add,
static void (*const shapes[])(struct chain *, float, struct contour) = {SHAPES(SHAPE_ENTRY)};

struct box look_bounds(const struct look *look, struct point glow_offset, struct box frame)
{
    struct box bounds = frame;
    for (int i = 0; i < EFFECT_COUNT && !box_is_empty(frame); i++) {
        if (!effect_is_used(&look->effects[i]))
            continue;
        struct point by = i == GLOW_EFFECT ? glow_offset : (struct point){0, 0};
        bounds = box_union(bounds, box_grown(box_shifted(frame, by), look->effects[i].reach));
    }
    return bounds;
}

/* ---- Effects ---- */

static void sketch_stroke(struct look *look, const sepglow_recipe *r)
{
    struct effect effect = {.key = {.coverage = r->stroke_live ? COVERAGE_EDGES : COVERAGE_AS_IS,
                                    .hollow = r->stroke_live && r->stroke_hollow},
                            .field = 2 * STROKE_EFFECT,
                            .reach = stroke_reach(r, 1),
                            .gain = 1,
                            .widest = outside_width(r)};
    if (has_outside_stroke(r))
        look->effects[STROKE_EFFECT] = effect;
    float outside = effect.widest, inside = r->stroke_width - outside;
    if (r->stroke_position != SEPGLOW_POSITION_OUTSIDE) {
        effect.key.beside = has_outside_stroke(r);
        effect.field = r->stroke_live ? effect.field : 2 * INSIDE_EFFECT;
        effect.widest = inside;
        effect.key.hollow = false;
        look->effects[INSIDE_EFFECT] = effect;
    }
    /* A line under 1.5 pixels wide cannot be shrunk far from the first mipmap level alone. */
    look->thin = r->stroke_live || r->stroke_width * r->resolution < 1.5f;
    if (!r->stroke_live)
        return;
    /* A stroke's edge fades over a screen pixel, half of it past the width. That half is 2 texels
     * at a zoom of 1/4, which a margin of 3 holds. The cap of 12 pixels keeps the widest stroke
     * within the limit of add_nodes(). Kept and borrowed masks have the same margin, so that their
     * distances have the same 8-bit steps. */
    float n = r->resolution, margin = fminf(3 * n, 12);
    look->live = true;
    look->distance = distance_for(outside * n, inside * n, margin);
    look->reach = ceil_int(outside * n + margin);
    describe_join(look->join, look->distance);
}

void sketch_look(struct look *look, const sepglow_recipe *r)
{
    *look =
        (struct look){.resolution = r->resolution,
                      .baseline = r->method == SEPGLOW_METHOD_SINGLE_PASS && (r->glow || r->stroke),
                      .kept = r->keep_sprite};
    if (r->glow)
        look->effects[GLOW_EFFECT] = (struct effect){.key.coverage = COVERAGE_LIGHT,
                                                     .field = 2 * GLOW_EFFECT,
                                                     .reach = glow_reach(r, 1),
                                                     .gain = kernels[r->glow_kernel].gain};
    if (r->glow && r->glow_kernel == SEPGLOW_KERNEL_GAUSSIAN) {
        look->effects[GLOW_EFFECT].fringe = r->glow_radius;
        look->effects[GLOW_EFFECT].last_value = gaussian_last_value(r->glow_radius * r->resolution);
    }
    if (r->stroke)
        sketch_stroke(look, r);
    if (r->inner_glow)
        look->effects[INNER_EFFECT] = (struct effect){
            .key.coverage = COVERAGE_STRENGTH, .field = 2 * INNER_EFFECT, .gain = 1};
    if (r->bevel)
        look->effects[BEVEL_EFFECT] =
            (struct effect){.key = {.coverage = COVERAGE_SLOPES, .encoding = ENCODING_SLOPES},
                            .field = 2 * BEVEL_EFFECT,
                            .gain = 1};
    for (int i = 0; i < EFFECT_COUNT; i++)
        look->reach = MAX(look->reach, ceil_int((float)look->effects[i].reach * r->resolution));
}

/* ---- Chains ---- */

struct lowering {
    struct lowered *out;
    const sepglow_recipe *recipe;
    bool highp;
};

static struct chain *start_chain(const struct lowering *l, int field)
{
    struct chain *chain = &l->out->chains[l->out->count++];
    memset(chain, 0, offsetof(struct chain, steps));
    chain->highp = l->highp;
    chain->field = field;
    chain->multiplies = l->out->shapes[field].used;
    return chain;
}

/* Makes the chain's last step so far write a field, and returns that step's usual encoding. */
static enum encoding end_in(const struct lowering *l, struct chain *chain, int field, int reach)
{
    struct step *last = &chain->steps[chain->count - 1];
    struct field_shape *shape = &l->out->shapes[field];
    last->field = field;
    l->out->look.resampled |= last->pitch_x > 1;
    if (!chain->multiplies) {
        *shape = (struct field_shape){true, last->packed, reach, reach, 1, last->pitch_x, 0};
        for (int i = 0; i < chain->count; i++)
            shape->align = MAX(shape->align, chain->steps[i].pitch_x);
    }
    return last->packed ? ENCODING_STRIPS : ENCODING_GAINS;
}

/* Grows the silhouette by the stroke, if that casts the glow, and by `spread` pixels. Dilations
 * may come in either order. */
static void add_growth(struct chain *chain, const sepglow_recipe *r, float spread)
{
    bool stroked = has_outside_stroke(r) && r->glow_source == SEPGLOW_SOURCE_STROKE;
    bool is_round = stroked && r->stroke_shape == SEPGLOW_SHAPE_ROUND;
    if (!stroked && spread == 0)
        return;
    float stroke = outside_width(r) * r->resolution;
    struct contour edge = add_silhouette(chain, r->threshold, false);
    if (is_round || spread > 0) {
        add_round(chain, spread + (is_round ? stroke : 0), edge);
        edge = contour_at(0.5f, false);
    }
    if (stroked && !is_round)
        shapes[r->stroke_shape](chain, stroke, edge);
}

/* What the glow is cast by. */
static void add_glow_source(struct chain *chain, const sepglow_recipe *r)
{
    float spread = r->glow_spread * r->resolution;
    add_growth(chain, r, fmaxf(spread, 0));
    add_gather(chain, spread < 0);
    if (spread < 0)
        add_erosion(chain, -spread, contour_at(r->threshold, true));
}

/* A spread glow needs its hue further out than its own radius would carry it. The 1.5 is part of
 * the formula in doc/effects.md. */
static float hue_radius(const sepglow_recipe *r)
{
    return r->glow_radius + 1.5f * fmaxf(r->glow_spread, 0);
}

static void lower_glow(const struct lowering *l, struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    int reach = glow_reach(r, r->resolution);
    bool colored = r->glow_source == SEPGLOW_SOURCE_COLOR, spread = r->glow_spread != 0;
    if (!colored || spread) {
        struct chain *chain = start_chain(l, effect->field);
        add_glow_source(chain, r);
        kernels[r->glow_kernel].add(chain, r->glow_radius * r->resolution);
        effect->key.encoding = (uint8_t)end_in(l, chain, effect->field, reach);
    }
    if (colored) {
        struct chain *chain = start_chain(l, effect->field + spread);
        add_color_gaussian(chain, hue_radius(r) * r->resolution, spread);
        end_in(l, chain, chain->field, reach);
        *(spread ? &effect->key.second : &effect->key.encoding) = ENCODING_ROOTS;
    }
}

/* The classic pair can share their gather step, which outlasts the grid's two passes. */
static bool add_ring_to_grid(const struct lowering *l)
{
    const sepglow_recipe *r = l->recipe;
    if (!r->glow || r->glow_kernel != SEPGLOW_KERNEL_GRID ||
        r->glow_source != SEPGLOW_SOURCE_ALPHA || r->stroke_shape != SEPGLOW_SHAPE_RING12 ||
        r->stroke_position != SEPGLOW_POSITION_OUTSIDE)
        return false;
    struct chain *chain = &l->out->chains[0];
    add_ring(chain, r->stroke_width * r->resolution, contour_at(r->threshold, false));
    chain->steps[chain->count - 1].input = 0;
    end_in(l, chain, 2 * STROKE_EFFECT, stroke_reach(r, r->resolution));
    struct field_shape *glow = &l->out->shapes[chain->field];
    struct field_shape *ring = &l->out->shapes[2 * (size_t)STROKE_EFFECT];
    glow->reach_x = ring->reach_x = MAX(glow->reach_x, ring->reach_x);
    return true;
}

/* Both stroke fields reach as far as the outside one, so that they share their coordinates. */
static void lower_dilation(const struct lowering *l, int field, float width, bool invert)
{
    const sepglow_recipe *r = l->recipe;
    struct chain *chain = start_chain(l, field);
    shapes[r->stroke_shape](chain, width, add_silhouette(chain, r->threshold, invert));
    end_in(l, chain, field, stroke_reach(r, r->resolution));
}

static void lower_baked_stroke(const struct lowering *l, const struct effect *outside,
                               const struct effect *inside)
{
    float n = l->recipe->resolution;
    if (effect_is_used(outside) && !add_ring_to_grid(l))
        lower_dilation(l, outside->field, outside->widest * n, false);
    /* A hollow stroke is multiplied by clamp(d + 2, 0, 1), which is the complement grown by 1.5. */
    if (effect_is_used(outside) && l->recipe->stroke_hollow)
        lower_dilation(l, outside->field, 1.5f, true);
    if (effect_is_used(inside))
        lower_dilation(l, inside->field, inside->widest * n, true);
    if (inside->key.beside)
        l->out->shapes[outside->field].twin = inside->field;
}

/* Returns how the distance is stored, in a key that says nothing else. */
static struct effect_key lower_live_stroke(const struct lowering *l, int field)
{
    struct distance range = l->out->look.distance;
    struct effect_key stored = {.encoding = ENCODING_STRIPS};
    struct chain *chain = start_chain(l, field);
    add_near_field(chain, range, l->recipe->threshold);
    if (l->recipe->keep_sprite) {
        stored.packing = (uint8_t)packing_for_distance(range);
    } else {
        add_parts(chain);
        stored.encoding = ENCODING_PARTS;
    }
    end_in(l, chain, field, near_field_reach(range));
    for (int inside = 0; inside < 2; inside++) {
        if (!needs_far_field(inside ? range.inside : range.outside))
            continue;
        chain = start_chain(l, field + 1);
        add_far_field(chain, range, l->recipe->threshold, inside);
        end_in(l, chain, field + 1, ceil_int(range.outside));
        stored.second = ENCODING_PARTS;
    }
    return stored;
}

static void lower_stroke(const struct lowering *l, struct effect *outside, struct effect *inside)
{
    struct effect_key stored = {.encoding = ENCODING_STRIPS};
    if (l->recipe->stroke_live)
        stored = lower_live_stroke(l, 2 * STROKE_EFFECT);
    else
        lower_baked_stroke(l, outside, inside);
    struct effect *both[] = {outside, inside};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (effect_is_used(both[i])) {
            both[i]->key.encoding = stored.encoding;
            both[i]->key.second = stored.second;
            both[i]->key.packing = stored.packing;
        }
    }
}

/* The chain takes the whole pixels of the offset, so the field stays the size of the frame. */
static void lower_inner_glow(const struct lowering *l, struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    struct point by = {r->inner_glow_offset_x * r->resolution,
                       r->inner_glow_offset_y * r->resolution};
    struct chain *chain = start_chain(l, effect->field);
    chain->shift_x = floor_int(by.x + 0.5f);
    chain->shift_y = floor_int(by.y + 0.5f);
    effect->shift = (struct point){by.x - (float)chain->shift_x, by.y - (float)chain->shift_y};
    l->out->look.resampled |= effect->shift.x != 0 || effect->shift.y != 0;
    add_inverted_gaussian(chain, r->inner_glow_radius * r->resolution);
    effect->key.encoding = (uint8_t)end_in(l, chain, effect->field, by.x != 0 || by.y != 0);
}

static void lower_bevel(const struct lowering *l, const struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    struct chain *chain = start_chain(l, effect->field);
    if (r->bevel_shape == SEPGLOW_BEVEL_CHISEL)
        add_chisel(chain, r->bevel_size * r->resolution, r->threshold);
    else
        add_smooth_bevel(chain, r->bevel_size * r->resolution);
    end_in(l, chain, effect->field, 0);
}

void lower_recipe(struct lowered *lowered, const sepglow_recipe *recipe, bool highp)
{
    const struct lowering l = {lowered, recipe, highp};
    struct effect *effects = lowered->look.effects;
    sketch_look(&lowered->look, recipe);
    memset(lowered->shapes, 0, sizeof lowered->shapes);
    lowered->count = 0;
    if (lowered->look.baseline)
        return;
    if (recipe->glow)
        lower_glow(&l, &effects[GLOW_EFFECT]);
    if (recipe->stroke)
        lower_stroke(&l, &effects[STROKE_EFFECT], &effects[INSIDE_EFFECT]);
    if (recipe->inner_glow)
        lower_inner_glow(&l, &effects[INNER_EFFECT]);
    if (recipe->bevel)
        lower_bevel(&l, &effects[BEVEL_EFFECT]);
    for (int i = 0; i < lowered->count; i++)
        assign_textures(&lowered->chains[i]);
}

/* ---- Shorter recipes ---- */

/* Takes `index` steps of under half a pixel from `longest` towards 0, and returns the fraction of
 * it that is left. If there are too few steps, it uses them up and returns -1. */
static float step_down(int *index, float longest, float resolution)
{
    int steps = ceil_int(longest * resolution * 2) + 1;
    if (*index <= steps)
        return 1 - (float)*index / (float)steps;
    *index -= steps + 1;
    return -1;
}

bool shorter_recipe(sepglow_recipe *r, const sepglow_recipe *largest, int index)
{
    *r = *largest;
    float bevel = r->bevel ? r->bevel_size : 0, spread = r->glow ? fabsf(r->glow_spread) : 0;
    float blur = fmaxf(r->glow ? r->glow_radius : 0, r->inner_glow ? r->inner_glow_radius : 0);
    float part = step_down(&index, fmaxf(blur, bevel), r->resolution);
    if (part >= 0) {
        r->glow_radius *= part;
        r->inner_glow_radius *= part;
        r->bevel_size = fmaxf(r->bevel_size * part, 1 / r->resolution);
        return true;
    }
    /* A spread may be added to the stroke's width. */
    part = step_down(&index, spread + (r->stroke ? r->stroke_width : 0), r->resolution);
    if (part >= 0) {
        r->glow_spread *= part;
        r->stroke_width *= part;
        if (part == 0) /* a live stroke's margin is shorter still at a lower resolution */
            r->resolution = 1;
        return true;
    }
    /* A hue's radius comes from both lengths, and it reaches furthest with the least spread. */
    if (spread == 0 || r->glow_source != SEPGLOW_SOURCE_COLOR)
        return false;
    part = step_down(&index, hue_radius(r), r->resolution);
    r->glow_radius = part * hue_radius(r);
    r->glow_spread = copysignf(1e-3f, r->glow_spread);
    return part >= 0;
}
