#include "cpu/effects.h"
#include "cpu/extrude.h"
#include "style/reach.h"

/* Where a glow's steps work, and with what lengths. */
struct glow_plan {
    float radius, spread;
    struct point offset;
    bool outlined;     /* the stroke casts it */
    struct box box;    /* the blurred pixels that the window shows, before they are moved */
    struct box input;  /* the pixels that are blurred */
    struct box caster; /* those of the outlined sprite that they are made from */
    struct distance_ranges ranges; /* for the spread */
};

static struct glow_plan glow_plan_of(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    const sepglow_paint *p = &job->layer->paint;
    float scale = job->art->scale;
    struct glow_plan plan = {.radius = r->glow_radius * scale,
                             .spread = r->glow_spread * scale,
                             .offset = scaled_point(p->glow_offset_x, p->glow_offset_y, scale),
                             .outlined =
                                 r->glow_source == SEPGLOW_SOURCE_STROKE && has_outside_stroke(r)};
    struct box shape = swept_extent(job->art, job->outer.sweep);
    /* The bounds are whole texels, which may leave more room than the radius takes. */
    int reach = ceil_int((float)glow_reach(r, 1) * scale);
    struct box shown = box_overlap(job->area, box_shifted(box_grown(shape, reach), plan.offset));
    if (!r->glow || box_is_empty(shown))
        return plan;
    plan.box = box_before_move(shown, plan.offset);
    shape = box_grown(shape, plan.outlined ? stroke_reach(r, scale) : 0);
    plan.input = box_overlap(box_grown(plan.box, blur_apron(plan.radius)),
                             box_grown(shape, plan.spread > 0 ? ceil_int(plan.spread) + 1 : 0));
    add_distance_range(&plan.ranges, plan.spread - 0.5f, plan.spread + 0.5f);
    bool spreads_outline = plan.outlined && plan.spread != 0 && !box_is_empty(plan.input);
    plan.caster = box_grown(plan.input, spreads_outline ? distance_apron(&plan.ranges) : 0);
    return plan;
}

void plan_glow(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    struct glow_plan plan = glow_plan_of(job);
    float width = plan.outlined ? stroke_side_width(r, job->art->scale) : plan.spread;
    if (plan.outlined ? r->stroke_shape == SEPGLOW_SHAPE_ROUND : plan.spread != 0)
        job->planes->glow_distance = share_distance(job->work, job->distances, job->outer,
                                                    plan.caster, width - 0.5f, width + 0.5f);
}

static struct plane glow_input(const struct layer_job *job, const struct glow_plan *plan)
{
    const struct plane *distance = job->planes->glow_distance;
    struct plane shape = swept_alpha(job->work, job->art, job->outer.sweep, plan->caster);
    if (!plan->outlined) {
        if (distance)
            spread_shape(shape, *distance, plan->spread, false);
        return shape;
    }
    if (distance) {
        spread_shape(shape, *distance, stroke_side_width(&job->layer->recipe, job->art->scale),
                     job->layer->hard_stroke);
    } else {
        struct plane stroke = hard_stroke_plane(job, OUTER_SIDE, shape.box);
        if (stroke.values)
            raise_to_moved(shape, stroke, (struct point){0, 0});
        free_plane(job->work, stroke);
    }
    if (plan->spread == 0)
        return shape;
    struct plane outlined =
        distance_plane(job->work, shape, job->outer.threshold, &plan->ranges, plan->input);
    struct plane input = cropped_plane(job->work, shape, plan->input);
    spread_shape(input, outlined, plan->spread, false);
    free_plane(job->work, outlined);
    return input;
}

/* Of an extruded layer, each channel is swept as alpha is. */
static void make_hues(const struct layer_job *job, const struct glow_plan *plan)
{
    float radius = plan->radius + 1.5f * MAX(plan->spread, 0);
    struct box input = box_overlap(box_grown(plan->box, blur_apron(radius)),
                                   swept_extent(job->art, job->outer.sweep));
    for (int c = 0; c < 4; c++) {
        struct plane channel = swept_channel(job->work, job->art, c, job->outer.sweep, input);
        job->planes->hues[c] = moved_blur(
            job->work, blur_by_gaussian(job->work, channel, radius, plan->box), plan->offset);
    }
}

void make_glow(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    struct glow_plan plan = glow_plan_of(job);
    if (box_is_empty(plan.box))
        return;
    struct plane input = glow_input(job, &plan);
    struct blurred field = r->glow_kernel == SEPGLOW_KERNEL_GRID
                               ? blur_by_grid(job->work, input, plan.radius, plan.box)
                               : blur_by_gaussian(job->work, input, plan.radius, plan.box);
    job->planes->glow = moved_blur(job->work, field, plan.offset);
    if (r->glow_source == SEPGLOW_SOURCE_COLOR)
        make_hues(job, &plan);
}

/*
 * A Gaussian never ends, but the bounds do. So a strong glow drops the values that a full frame
 * would leave on their last pixel, and what is left is round. It fades in up to FADE_SPAN times
 * that level, which is within the last sixth of the radius.
 */
#define FADE_SPAN 1.8f

float glow_fade_level(const struct style_layer *layer, const struct art *art)
{
    const sepglow_recipe *r = &layer->recipe;
    float strength = layer->paint.glow_strength, scale = art->scale;
    if (r->glow_kernel == SEPGLOW_KERNEL_GRID || r->glow_radius < 0.1f || strength <= 4)
        return 0;
    /* A smooth enlargement blurs the edge too. */
    float sigma = r->glow_radius * scale / 3;
    float variance = sigma * sigma + (art->blocky || scale == 1 ? 0 : scale * scale / 6);
    int last = floor_int(ceilf(r->glow_radius) * scale);
    float total = 1, beyond = 0;
    for (int i = 1; i <= 2 * last; i++) {
        float weight = expf((float)(-i * i) / (2 * variance));
        total += 2 * weight;
        beyond += i >= last ? weight : 0;
    }
    /* The share of a straight edge's light that a small frame gives: its longer side spans part of
     * the Gaussian, and its shorter side part of the tail, which falls by exp(3.3) for each sigma.
     */
    struct size frame = box_size(swept_frame(layer, box_at(0, 0, art->frame)));
    float grown = 2 * ((float)glow_reach(r, 1) - ceilf(r->glow_radius));
    float longer = ((float)MAX(frame.width, frame.height) + grown) * scale / sigma;
    float shorter = ((float)MIN(frame.width, frame.height) + grown) * scale / sigma;
    float share = erff(longer * 0.354f) * (1 - expf(-3.3f * shorter));
    /* The second term is the GPU's, whose 8-bit fields need a higher level. */
    return share * MAX(beyond / total, 0.0038f * (1 - 8 / strength));
}

static void take_hues(struct run_tones *tones, const struct blurred *hues, struct pixel_run run)
{
    float rooms[2][RUN_LENGTH];
    const float *alpha = read_blurred(rooms[0], &hues[ALPHA_CHANNEL], run);
    spell_out_tones(tones, run.count);
    for (int c = 0; c < 3; c++) {
        const float *color = read_blurred(rooms[1], &hues[c], run);
        for (int i = 0; i < run.count; i++)
            tones->rows[c][i] *= at_most_one(color[i] / MAX(alpha[i], 1e-30f));
    }
}

void coat_glow(struct run_coat *coat, const struct layer_palette *palette, const float *alpha,
               struct pixel_run run)
{
    const sepglow_paint *p = &palette->layer->paint;
    float room[RUN_LENGTH];
    const float *restrict field = read_blurred(room, &palette->planes->glow, run);
    float *restrict light = coat->light, *restrict cover = coat->cover;
    float strength = p->glow_strength, covering = strength * (1 - p->glow_additive);
    int count = run.count;
    if (palette->glow.across)
        for (int i = 0; i < count; i++)
            light[i] = 1 - strength * field[i];
    read_gradient(&coat->tones, &palette->glow, light, run);
    if (palette->layer->recipe.glow_source == SEPGLOW_SOURCE_COLOR)
        take_hues(&coat->tones, palette->planes->hues, run);

    float intensity = palette->intensity, emitted = intensity * p->glow_emission;
    for (int i = 0; i < count; i++) {
        light[i] = at_most_one(strength * field[i]) * emitted;
        cover[i] = at_most_one(covering * field[i]) * intensity;
    }
    if (palette->faintest > 0) {
        float faintest = palette->faintest, rate = 1 / ((FADE_SPAN - 1) * faintest);
        for (int i = 0; i < count; i++) {
            float t = saturate((field[i] - faintest) * rate), fade = t * t * (3 - 2 * t);
            light[i] *= fade;
            cover[i] *= fade;
        }
    }
    if (p->glow_knockout < 1) {
        /* With the sprite's own 1 - alpha, this lets 1 - min(1, alpha / knockout) through. */
        float rate = 1 / MAX(p->glow_knockout, 1e-6f);
        for (int i = 0; i < count; i++) {
            float open = saturate(1 - alpha[i] * rate) / MAX(1 - alpha[i], 1e-3f);
            light[i] *= open;
            cover[i] *= open;
        }
    }
}
