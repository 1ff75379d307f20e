/* From a recipe to effects and chains. */
#include "gpu/effect/bevel.h"
#include "gpu/effect/effects.h"
#include "gpu/effect/gaussian.h"
#include "gpu/effect/hollow.h"
#include "gpu/effect/look.h"
#include "gpu/effect/remap.h"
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
    float rim = r->stroke_hollow ? RIM_DEPTH * n - margin : 0;
    look->distance = distance_for(outside * n, fmaxf(inside * n, rim), margin);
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
    const struct style_layer *layer;
    const sepglow_recipe *recipe;
    const struct search *shared; /* or NULL */
    bool highp;
};

/* An extrusion sweeps the shape of the effects that are `outer`. */
static struct chain *start_chain(const struct lowering *l, int field, bool outer)
{
    struct chain *chain = &l->out->chains[l->out->count++];
    memset(chain, 0, offsetof(struct chain, steps));
    chain->highp = l->highp;
    chain->field = field;
    chain->silhouette.follows_peak = l->layer->follows_peak;
    chain->silhouette.threshold = l->layer->follows_peak ? peak_threshold(1) : l->recipe->threshold;
    if (outer)
        chain->silhouette.sweep =
            (struct point){l->layer->extras.extrude.x * l->recipe->resolution,
                           l->layer->extras.extrude.y * l->recipe->resolution};
    return chain;
}

/* Makes the chain's last step so far write a field, and returns that step's usual encoding. */
static enum encoding end_in(const struct lowering *l, struct chain *chain, int field, int reach)
{
    struct step *last = last_step(chain);
    struct field_shape *shape = &l->out->shapes[field];
    last->field = field;
    last->multiplies = shape->used;
    l->out->look.resampled |= last->pitch_x > 1;
    if (!shape->used)
        *shape = (struct field_shape){true, last->packed, reach, reach, 1, last->pitch_x, 0};
    for (int i = 0; i < chain->count; i++)
        shape->align = MAX(shape->align, chain->steps[i].pitch_x);
    return last->packed ? ENCODING_STRIPS : ENCODING_GAINS;
}

/* ---- Distances, which the layers of a style may share ---- */

/* Notes what a chain needs to know of the distance, and returns the shared search if it has that.
 */
static const struct search *search_for(const struct lowering *l, const struct chain *chain,
                                       struct distance range, bool in_full)
{
    if (is_swept(chain))
        return NULL;
    struct search need = {chain->silhouette, range, in_full};
    l->out->needs[l->out->need_count++] = need;
    bool serves = l->shared && same_silhouette(l->shared, &need) &&
                  range.outside <= l->shared->range.outside &&
                  range.inside <= l->shared->range.inside;
    return serves ? l->shared : NULL;
}

/* From the shared field to (edge - d) / width + 0.5. A negative width faces inwards. It is a little
 * steeper, so that a pixel at its very end is empty or full despite the field's 8-bit steps. */
static struct line edge_at(struct distance range, float edge, float width)
{
    float total = range.outside + range.inside;
    width -= copysignf(total / 255, width);
    return (struct line){total / width, (edge - range.outside) / width + 0.5f};
}

static void add_distance(const struct lowering *l, struct chain *chain, struct distance range)
{
    const struct search *shared = search_for(l, chain, range, true);
    if (!shared) {
        add_near_field(chain, range);
        return;
    }
    struct distance from = shared->range;
    float total = range.outside + range.inside;
    struct remap remap = PLAIN_REMAP;
    remap.first =
        (struct line){(from.outside + from.inside) / total, (range.outside - from.outside) / total};
    add_recall(chain, remap, range.outside);
}

/* A round dilation of the silhouette, or of its complement. */
struct growth {
    float width;
    bool inverted, hard;
    bool hollow; /* left to the caller, unless the distance is shared */
};

/* False if the shared search does not serve, and nothing was added. */
static bool add_shared_dilation(const struct lowering *l, struct chain *chain, struct growth d)
{
    float texel = l->recipe->resolution;
    float along = d.width + SEARCH_MARGIN, back = 1 + (d.hollow ? RIM_DEPTH * texel : 0);
    struct distance range = {d.inverted ? back : along, d.inverted ? along : back, 0};
    const struct search *shared = search_for(l, chain, range, false);
    if (!shared)
        return false;
    struct remap remap = PLAIN_REMAP;
    remap.first =
        d.inverted ? edge_at(shared->range, -d.width, -1) : edge_at(shared->range, d.width, 1);
    if (d.hollow)
        remap.second = edge_at(shared->range, (0.5f - RIM_DEPTH) * texel, -texel);
    add_recall(chain, d.hard ? hardened(remap) : remap, d.width + 1);
    return true;
}

/* True if it came from the shared search. */
static bool add_dilation(const struct lowering *l, struct chain *chain, struct growth d)
{
    if (add_shared_dilation(l, chain, d))
        return true;
    add_round(chain, d.width, add_silhouette(chain, d.inverted));
    if (d.hard)
        add_remap(chain, hardened(PLAIN_REMAP));
    return false;
}

/* ---- Glows ---- */

/* Grows the silhouette by the stroke, if that casts the glow, and by `spread` pixels. Dilations
 * may come in either order. */
static void add_growth(const struct lowering *l, struct chain *chain, float spread)
{
    const sepglow_recipe *r = l->recipe;
    bool stroked = has_outside_stroke(r) && r->glow_source == SEPGLOW_SOURCE_STROKE;
    bool is_round = stroked && r->stroke_shape == SEPGLOW_SHAPE_ROUND;
    float stroke = outside_width(r) * r->resolution;
    if (is_round || spread > 0)
        add_dilation(l, chain,
                     (struct growth){.width = spread + (is_round ? stroke : 0),
                                     .hard = l->layer->hard_stroke && spread == 0});
    if (stroked && !is_round)
        shapes[r->stroke_shape](
            chain, stroke, spread > 0 ? contour_at(0.5f, false) : add_silhouette(chain, false));
}

/* Leaves the shape, as grown so far, less a rim of `width`; or else the complement of that. */
static void add_erosion(const struct lowering *l, struct chain *chain, float width, bool complement)
{
    bool grown = chain->count > 0;
    struct growth rim = {.width = width, .inverted = true};
    add_gather(chain, true);
    int outside = chain->count - 1;
    if (!grown && chain->silhouette.follows_peak)
        add_dilation(l, chain, rim);
    else if (grown || !add_shared_dilation(l, chain, rim))
        add_round_beside(chain, width, contour_at(chain->silhouette.threshold, true));
    add_merge(chain, outside, !complement);
}

/* What the glow is cast by. */
static void add_glow_source(const struct lowering *l, struct chain *chain)
{
    float spread = l->recipe->glow_spread * l->recipe->resolution;
    add_growth(l, chain, fmaxf(spread, 0));
    if (spread < 0)
        add_erosion(l, chain, -spread, false);
    else
        add_gather(chain, false);
}

/* The 1.5 is part of the formula in doc/effects.md. */
float hue_radius(const sepglow_recipe *r)
{
    return r->glow_radius + 1.5f * fmaxf(r->glow_spread, 0);
}

static void lower_glow(const struct lowering *l, struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    int reach = glow_reach(r, r->resolution);
    bool colored = r->glow_source == SEPGLOW_SOURCE_COLOR;
    bool reshaped = r->glow_spread != 0 || is_extruded(l->layer);
    if (!colored || reshaped) {
        struct chain *chain = start_chain(l, effect->field, true);
        add_glow_source(l, chain);
        kernels[r->glow_kernel].add(chain, r->glow_radius * r->resolution);
        effect->key.encoding = (uint8_t)end_in(l, chain, effect->field, reach);
    }
    if (colored) {
        struct chain *chain = start_chain(l, effect->field + reshaped, true);
        add_color_gaussian(chain, hue_radius(r) * r->resolution, reshaped);
        end_in(l, chain, chain->field, reach);
        *(reshaped ? &effect->key.second : &effect->key.encoding) = ENCODING_ROOTS;
    }
}

/* ---- Strokes ---- */

/* The classic ring, as the single-pass method draws it too. It shares its gather step with the
 * classic glow, whose two passes that step outlasts. */
static void lower_classic_ring(const struct lowering *l, int field)
{
    const sepglow_recipe *r = l->recipe;
    bool shares =
        r->glow && r->glow_kernel == SEPGLOW_KERNEL_GRID && r->glow_source == SEPGLOW_SOURCE_ALPHA;
    struct chain *chain = shares ? &l->out->chains[0] : start_chain(l, field, true);
    if (!shares)
        add_gather(chain, false);
    add_ring(chain, r->stroke_width * r->resolution, contour_at(r->threshold, false));
    last_step(chain)->input = 0;
    if (l->highp)
        add_apron(chain);
    end_in(l, chain, field, stroke_reach(r, r->resolution));
    struct field_shape *first = &l->out->shapes[chain->field], *ring = &l->out->shapes[field];
    first->reach_x = ring->reach_x = MAX(first->reach_x, ring->reach_x);
}

/* Both stroke fields reach as far as the outside one, so that they share their coordinates. */
static void lower_side(const struct lowering *l, const struct effect *effect, bool inside)
{
    const sepglow_recipe *r = l->recipe;
    struct chain *chain = start_chain(l, effect->field, !inside);
    struct growth d = {effect->widest * r->resolution, inside, l->layer->hard_stroke,
                       !inside && r->stroke_hollow};
    int reach = stroke_reach(r, r->resolution);
    if (r->stroke_shape != SEPGLOW_SHAPE_ROUND) {
        shapes[r->stroke_shape](chain, d.width, add_silhouette(chain, inside));
    } else if (!add_dilation(l, chain, d) && d.hollow) {
        end_in(l, chain, effect->field, reach);
        add_hollow(chain, r->resolution, d.hard);
    }
    end_in(l, chain, effect->field, reach);
}

static void lower_baked_stroke(const struct lowering *l, const struct effect *outside,
                               const struct effect *inside)
{
    const sepglow_recipe *r = l->recipe;
    if (r->stroke_shape == SEPGLOW_SHAPE_RING12 && !effect_is_used(inside) &&
        !is_extruded(l->layer))
        lower_classic_ring(l, outside->field);
    else if (effect_is_used(outside))
        lower_side(l, outside, false);
    if (effect_is_used(inside))
        lower_side(l, inside, true);
    if (inside->key.beside) {
        struct field_shape *a = &l->out->shapes[outside->field],
                           *b = &l->out->shapes[inside->field];
        a->twin = inside->field;
        a->align = b->align = MAX(a->align, b->align);
    }
}

/* A live stroke is made hard by its field: each distance moves to the middle of a step, and a step
 * begins where each of the stroke's edges is HARD_STROKE. Without a gap, steps are a pixel long, so
 * whole pixels more or less of width are hard too. */
static struct remap stepped_distance(const struct lowering *l, struct distance range)
{
    const sepglow_paint *paint = &l->layer->paint;
    float sides = l->recipe->stroke_position == SEPGLOW_POSITION_CENTER ? 2 : 1;
    float width = fminf(paint->stroke_width, l->recipe->stroke_width) / sides;
    float total = range.outside + range.inside, edge = paint->stroke_gap + width;
    float inset = HARD_STROKE - 0.5f, from = 1, to = 1;
    if (paint->stroke_gap > 0 && width >= 1) {
        from = (width - 2 * inset) / floorf(width);
        to = width / floorf(width);
    }
    struct remap remap = PLAIN_REMAP;
    remap.stairs = (struct line){total / from, (edge - inset - range.outside) / from};
    remap.tread = (struct line){to / total, (range.outside - edge + to / 2) / total};
    return remap;
}

/* The steps are exact if each half of a pixel is a whole number of 8-bit steps. */
static struct distance range_for_steps(struct distance range)
{
    struct distance wider = range;
    wider.inside = 127.5f / floorf(127.5f / (range.outside + range.inside)) - range.outside;
    return needs_far_field(wider) ? range : wider;
}

/* Returns how the distance is stored, in a key that says nothing else. */
static struct effect_key lower_live_stroke(const struct lowering *l, int field)
{
    struct distance range = l->out->look.distance;
    bool hard = l->layer->hard_stroke && !needs_far_field(range);
    if (hard)
        l->out->look.distance = range = range_for_steps(range);
    struct effect_key stored = {.encoding = ENCODING_STRIPS};
    bool outer = has_outside_stroke(l->recipe);
    struct chain *chain = start_chain(l, field, outer);
    add_distance(l, chain, range);
    if (hard)
        add_remap(chain, stepped_distance(l, range));
    if (l->recipe->keep_sprite) {
        stored.packing = (uint8_t)packing_for_distance(range);
    } else {
        add_parts(chain);
        stored.encoding = ENCODING_PARTS;
    }
    end_in(l, chain, field, near_field_reach(range));
    for (int inside = 0; inside < 2; inside++) {
        if (!far_field_has_side(range, inside))
            continue;
        chain = start_chain(l, field + 1, outer);
        add_far_field(chain, range, inside);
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

/* ---- What else is painted on the sprite ---- */

/* The chain takes the whole pixels of the offset, so the field stays the size of the frame. */
static void lower_inner_glow(const struct lowering *l, struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    struct point by = {r->inner_glow_offset_x * r->resolution,
                       r->inner_glow_offset_y * r->resolution};
    struct chain *chain = start_chain(l, effect->field, false);
    chain->shift_x = floor_int(by.x + 0.5f);
    chain->shift_y = floor_int(by.y + 0.5f);
    effect->shift = (struct point){by.x - (float)chain->shift_x, by.y - (float)chain->shift_y};
    l->out->look.resampled |= effect->shift.x != 0 || effect->shift.y != 0;
    float radius = r->inner_glow_radius * r->resolution;
    if (l->layer->extras.inner_glow_spread > 0) {
        add_erosion(l, chain, l->layer->extras.inner_glow_spread * r->resolution, true);
        add_gaussian(chain, radius);
    } else {
        add_inverted_gaussian(chain, radius);
    }
    effect->key.encoding = (uint8_t)end_in(l, chain, effect->field, by.x != 0 || by.y != 0);
}

static void lower_bevel(const struct lowering *l, const struct effect *effect)
{
    const sepglow_recipe *r = l->recipe;
    struct chain *chain = start_chain(l, effect->field, false);
    float size = r->bevel_size * r->resolution;
    if (r->bevel_shape == SEPGLOW_BEVEL_CHISEL) {
        add_distance(l, chain, chisel_range(size));
        add_chisel(chain, size);
    } else {
        add_smooth_bevel(chain, size);
    }
    end_in(l, chain, effect->field, 0);
}

/* ---- All of it ---- */

void lower_layer(struct lowered *lowered, const struct style_layer *layer,
                 const struct search *shared, bool highp)
{
    const sepglow_recipe *recipe = &layer->recipe;
    const struct lowering l = {lowered, layer, recipe, shared, highp};
    struct effect *effects = lowered->look.effects;
    sketch_look(&lowered->look, recipe);
    memset(lowered->shapes, 0, sizeof lowered->shapes);
    lowered->count = lowered->need_count = 0;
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

void lower_recipe(struct lowered *lowered, const sepglow_recipe *recipe, bool highp)
{
    lower_layer(lowered, &(struct style_layer){.recipe = *recipe}, NULL, highp);
}

void lower_search(struct lowered *lowered, const struct search *search, bool highp)
{
    const struct style_layer none = {0};
    const struct lowering l = {lowered, &none, &none.recipe, NULL, highp};
    memset(lowered, 0, offsetof(struct lowered, chains));
    struct chain *chain = start_chain(&l, 0, false);
    chain->silhouette = search->silhouette;
    add_near_field(chain, search->range);
    end_in(&l, chain, 0, near_field_reach(search->range));
    assign_textures(chain);
}
