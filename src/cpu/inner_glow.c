#include "cpu/effects.h"

struct inner_plan {
    float radius, choke;
    struct point offset;
    struct box box, input; /* as for a glow */
};

static struct inner_plan inner_plan_of(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    float scale = job->art->scale;
    struct inner_plan plan = {
        .radius = r->inner_glow_radius * scale,
        .choke = job->layer->extras.inner_glow_spread * scale,
        .offset = scaled_point(r->inner_glow_offset_x, r->inner_glow_offset_y, scale)};
    if (!r->inner_glow || box_is_empty(job->face))
        return plan;
    plan.box = box_before_move(job->face, plan.offset);
    plan.input = box_overlap(box_grown(plan.box, blur_apron(plan.radius)), job->art->extent);
    return plan;
}

void plan_inner_glow(const struct layer_job *job)
{
    struct inner_plan plan = inner_plan_of(job);
    if (plan.choke > 0)
        job->planes->choke_distance =
            share_distance(job->work, job->distances, job->inner, plan.input, -plan.choke - 0.5f,
                           -plan.choke + 0.5f);
}

void make_inner_glow(const struct layer_job *job)
{
    struct inner_plan plan = inner_plan_of(job);
    struct plane input = art_plane(job->work, job->art, ALPHA_CHANNEL, plan.input);
    if (job->planes->choke_distance)
        spread_shape(input, *job->planes->choke_distance, -plan.choke, false);
    job->planes->inner_glow = moved_blur(
        job->work, blur_by_gaussian(job->work, input, plan.radius, plan.box), plan.offset);
}

void coat_inner_glow(struct run_coat *coat, const struct layer_palette *palette,
                     struct pixel_run run)
{
    float room[RUN_LENGTH];
    const float *restrict field = read_blurred(room, &palette->planes->inner_glow, run);
    float strength = palette->layer->paint.inner_glow_strength;
    for (int i = 0; i < run.count; i++) {
        coat->cover[i] = saturate(strength * (1 - field[i]));
        coat->light[i] = 1 - coat->cover[i];
    }
    read_gradient(&coat->tones, &palette->inner_glow, coat->light, run);
}
