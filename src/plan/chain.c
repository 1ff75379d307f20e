#include "plan/chain.h"

#include "plan/geometry.h"

#include <math.h>

sg_step *sg_add_step(sg_chain *chain, sg_variant variant, int samples)
{
    sg_step *step = &chain->steps[chain->count];
    *step = (sg_step){.variant = variant, .samples = samples, .pitch_x = 1, .pitch_y = 1};
    step->input = MAX(chain->count - 1, 0);
    step->field = SG_NO_FIELD;
    step->packed = true;
    if (chain->count++ > 0) {
        step->pitch_x = step[-1].pitch_x;
        step->pitch_y = step[-1].pitch_y;
        step->packed = step[-1].packed;
    }
    return step;
}

sg_step *sg_add_axis_step(sg_chain *chain, sg_variant variant, int samples, bool vertical,
                          int reach)
{
    sg_step *step = sg_add_step(chain, variant | (vertical ? SG_VERTICAL : 0), samples);
    *(vertical ? &step->reach_y : &step->reach_x) = (float)(reach * step->pitch_x);
    return step;
}

sg_step *sg_add_gather(sg_chain *chain, uint32_t flags, bool invert)
{
    sg_step *step = sg_add_step(chain, sg_make_variant(SG_GATHER, 0, flags), 4);
    step->inverts = invert;
    step->args[0].x = invert;
    return step;
}

static sg_chain *start_chain(sg_chains *chains, sg_field_id field)
{
    sg_chain *chain = &chains->chains[chains->count++];
    chain->field = field;
    chain->multiplies = chains->shapes[field].used;
    chain->count = 0;
    return chain;
}

/* Makes the chain's last step so far write a field. */
static void end_in(sg_chains *chains, sg_chain *chain, sg_field_id field, float reach)
{
    sg_step *last = &chain->steps[chain->count - 1];
    last->field = field;
    if (chain->multiplies)
        return;
    sg_field_shape *shape = &chains->shapes[field];
    *shape = (sg_field_shape){true, (int)ceilf(reach), (int)ceilf(reach), 1, last->pitch_x};
    for (int i = 0; i < chain->count; i++)
        shape->align = MAX(shape->align, chain->steps[i].pitch_x);
}

static void add_glow(sg_chains *chains, const sepglow_recipe *recipe, bool highp)
{
    float radius = recipe->glow_radius * recipe->resolution;
    float spread = recipe->glow_spread * recipe->resolution;
    sg_chain *chain = start_chain(chains, SG_FIELD_GLOW);
    if (spread > 0)
        sg_add_dilation(chain, SEPGLOW_SHAPE_ROUND, spread, recipe->threshold, false);
    if (recipe->glow_kernel == SEPGLOW_KERNEL_GRID)
        sg_add_grid(chain, radius);
    else
        sg_add_gaussian(chain, radius, false, highp);
    end_in(chains, chain, SG_FIELD_GLOW, radius + (spread > 0 ? ceilf(spread) + 1 : 0));
}

/* The classic pair can share their gather step, which outlasts the grid's two passes. */
static void add_ring_to_grid(sg_chains *chains, float width, float threshold)
{
    sg_add_ring_branch(&chains->chains[0], width, threshold);
    end_in(chains, &chains->chains[0], SG_FIELD_STROKE, width + 1);
    sg_field_shape *glow = &chains->shapes[SG_FIELD_GLOW], *ring = &chains->shapes[SG_FIELD_STROKE];
    glow->reach_x = ring->reach_x = MAX(glow->reach_x, ring->reach_x);
}

/* Both stroke fields reach as far as the outside one, so that they share their coordinates. */
static void add_dilation(sg_chains *chains, const sepglow_recipe *recipe, sg_field_id field,
                         float width, bool invert)
{
    sg_chain *chain = start_chain(chains, field);
    sg_add_dilation(chain, recipe->stroke_shape, width, recipe->threshold, invert);
    end_in(chains, chain, field, sg_outside_width(recipe) * recipe->resolution + 1);
}

static void add_stroke(sg_chains *chains, const sepglow_recipe *recipe)
{
    float outside = sg_outside_width(recipe) * recipe->resolution;
    if (recipe->glow && recipe->glow_kernel == SEPGLOW_KERNEL_GRID &&
        recipe->stroke_shape == SEPGLOW_SHAPE_RING12 && !(chains->effects & SG_INSIDE)) {
        add_ring_to_grid(chains, outside, recipe->threshold);
        return;
    }
    if (chains->effects & SG_STROKE)
        add_dilation(chains, recipe, SG_FIELD_STROKE, outside, false);
    if (chains->effects & SG_STROKE && recipe->stroke_hollow) /* clamp(d + 2, 0, 1) */
        add_dilation(chains, recipe, SG_FIELD_STROKE, 1.5f, true);
    if (chains->effects & SG_INSIDE)
        add_dilation(chains, recipe, SG_FIELD_INSIDE, sg_inside_width(recipe) * recipe->resolution,
                     true);
}

static uint32_t effects_of(const sepglow_recipe *recipe)
{
    uint32_t effects = (recipe->glow ? SG_GLOW : 0) | (recipe->inner_glow ? SG_INNER : 0);
    if (recipe->stroke && recipe->stroke_position != SEPGLOW_POSITION_INSIDE)
        effects |= SG_STROKE;
    if (recipe->stroke && recipe->stroke_position != SEPGLOW_POSITION_OUTSIDE)
        effects |= SG_INSIDE;
    if (effects && recipe->method == SEPGLOW_METHOD_SINGLE_PASS)
        effects |= SG_SINGLE_PASS;
    return effects;
}

void sg_make_chains(sg_chains *chains, const sepglow_recipe *recipe, bool highp)
{
    chains->resolution = recipe->resolution;
    chains->effects = effects_of(recipe);
    chains->count = 0;
    for (int i = 0; i < SG_FIELD_COUNT; i++)
        chains->shapes[i] = (sg_field_shape){0};
    if (chains->effects & SG_SINGLE_PASS)
        return;

    if (recipe->glow)
        add_glow(chains, recipe, highp);
    if (recipe->stroke)
        add_stroke(chains, recipe);
    if (recipe->inner_glow) {
        sg_chain *chain = start_chain(chains, SG_FIELD_INNER);
        sg_add_gaussian(chain, recipe->inner_glow_radius * recipe->resolution, true, highp);
        end_in(chains, chain, SG_FIELD_INNER, 0);
    }
    if (chains->shapes[SG_FIELD_GLOW].pitch > 1)
        chains->effects |= SG_GLOW_GAINS;
    if (chains->shapes[SG_FIELD_INNER].pitch > 1)
        chains->effects |= SG_INNER_GAINS;
}
