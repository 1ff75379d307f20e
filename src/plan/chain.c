#include "plan/chain.h"

#include "plan/geometry.h"

#include <math.h>

/* From reduction() in glow.c and the wide stroke in stroke.c, the latter at both positions. */
const float sg_regime_tops[12] = {9.999f,  16,       29.999f,  31.999f,  32,       59.999f,
                                  63.999f, 119.999f, 127.999f, 239.999f, 255.999f, 479.999f};

sg_step *sg_add_step(sg_chain *chain, sg_variant variant, int samples)
{
    sg_step *step = &chain->steps[chain->count];
    *step = (sg_step){.variant = variant, .samples = samples, .pitch_x = 1, .pitch_y = 1};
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
    step->args[0] = invert ? (sg_vec4){0, -1, 1, 0} : (sg_vec4){0, 1, 0, 0};
    return step;
}

static sg_chain *add_chain(sg_chains *chains, sg_field_id field, float reach)
{
    sg_chain *chain = &chains->chains[chains->count++];
    chain->field = field;
    chain->multiplies = chains->shapes[field].used;
    chain->count = 0;
    if (!chain->multiplies)
        chains->shapes[field] = (sg_field_shape){true, (int)ceilf(reach), 1, 1};
    return chain;
}

static void add_glow(sg_chains *chains, const sepglow_recipe *recipe, bool highp)
{
    float radius = recipe->glow_radius * recipe->resolution;
    float spread = recipe->glow_spread * recipe->resolution;
    float reach = radius + (spread > 0 ? ceilf(spread) + 1 : 0);
    sg_chain *chain = add_chain(chains, SG_FIELD_GLOW, reach);
    if (spread > 0)
        sg_add_dilation(chain, SEPGLOW_SHAPE_ROUND, spread, recipe->threshold, false);
    if (recipe->glow_kernel == SEPGLOW_KERNEL_GRID)
        sg_add_grid(chain, radius);
    else
        sg_add_gaussian(chain, radius, false, highp);
}

static void add_strokes(sg_chains *chains, const sepglow_recipe *recipe)
{
    float outside = sg_outside_width(recipe) * recipe->resolution;
    float inside = sg_inside_width(recipe) * recipe->resolution;
    if (chains->effects & SG_STROKE) {
        sg_add_dilation(add_chain(chains, SG_FIELD_STROKE, outside + 1), recipe->stroke_shape,
                        outside, recipe->threshold, false);
        /* clamp(d + 2, 0, 1) is an inside stroke of 1.5. */
        if (recipe->stroke_hollow)
            sg_add_dilation(add_chain(chains, SG_FIELD_STROKE, 0), SEPGLOW_SHAPE_ROUND, 1.5f,
                            recipe->threshold, true);
    }
    /* It reaches as far as the outside stroke, so that the two fields share their coordinates. */
    if (chains->effects & SG_INSIDE)
        sg_add_dilation(add_chain(chains, SG_FIELD_INSIDE, outside + 1), recipe->stroke_shape,
                        inside, recipe->threshold, true);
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
    add_strokes(chains, recipe);
    if (recipe->inner_glow)
        sg_add_gaussian(add_chain(chains, SG_FIELD_INNER, 0),
                        recipe->inner_glow_radius * recipe->resolution, true, highp);

    for (int c = 0; c < chains->count; c++) {
        const sg_chain *chain = &chains->chains[c];
        sg_field_shape *shape = &chains->shapes[chain->field];
        for (int i = 0; i < chain->count; i++)
            shape->align = SG_MAX(shape->align, chain->steps[i].pitch_x);
        shape->pitch = chain->steps[chain->count - 1].pitch_x;
    }
    if (chains->shapes[SG_FIELD_GLOW].pitch > 1)
        chains->effects |= SG_GLOW_GAINS;
    if (chains->shapes[SG_FIELD_INNER].pitch > 1)
        chains->effects |= SG_INNER_GAINS;
}
