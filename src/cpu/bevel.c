/* A bevel's plane is a height, whose slope is taken as it is painted. */
#include "cpu/effects.h"

/* The radius that softens a chisel's ridges. */
#define CHISEL_BLUR 2.0f

static float bevel_blur(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    return r->bevel_shape == SEPGLOW_BEVEL_CHISEL ? CHISEL_BLUR : r->bevel_size * job->art->scale;
}

static struct box bevel_input(const struct layer_job *job)
{
    return box_overlap(box_grown(job->face, 1 + blur_apron(bevel_blur(job))), job->art->extent);
}

void plan_bevel(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    if (r->bevel && r->bevel_shape == SEPGLOW_BEVEL_CHISEL && !box_is_empty(job->face))
        job->planes->chisel_distance =
            share_distance(job->work, job->distances, job->inner, bevel_input(job),
                           -r->bevel_size * job->art->scale, 0);
}

static struct plane chisel_heights(const struct layer_job *job, struct plane distance)
{
    float size = job->layer->recipe.bevel_size * job->art->scale;
    struct plane out = new_plane(job->work, bevel_input(job));
    for (int y = out.box.y0; y < out.box.y1; y++) {
        float *restrict row = plane_at(out, out.box.x0, y);
        const float *restrict d = plane_at(distance, out.box.x0, y);
        for (int i = 0; i < plane_width(out); i++)
            row[i] = CLAMP(-d[i], 0, size);
    }
    return out;
}

void make_bevel(const struct layer_job *job)
{
    const struct plane *distance = job->planes->chisel_distance;
    if (!job->layer->recipe.bevel || box_is_empty(job->face))
        return;
    struct plane input = distance ? chisel_heights(job, *distance)
                                  : art_plane(job->work, job->art, ALPHA_CHANNEL, bevel_input(job));
    job->planes->height = blurred_plane(
        job->work, blur_by_gaussian(job->work, input, bevel_blur(job), box_grown(job->face, 1)));
}

void coat_bevel(struct run_coat *coat, const struct layer_palette *palette, bool shade,
                struct pixel_run run)
{
    const sepglow_recipe *r = &palette->layer->recipe;
    const sepglow_paint *p = &palette->layer->paint;
    /* The steepest slope of a Gaussian edge is 1 / (sqrt(2 pi) sigma). */
    float gain = r->bevel_shape == SEPGLOW_BEVEL_CHISEL
                     ? 1
                     : 2.5066283f * r->bevel_size * palette->scale / 3;
    struct point light = scaled_point(palette->light.x, palette->light.y, shade ? -gain : gain);
    const float *restrict at = plane_at(palette->planes->height, run.x, run.y);
    ptrdiff_t row = plane_width(palette->planes->height);
    for (int i = 0; i < run.count; i++)
        coat->cover[i] = saturate(
            ((at[i - 1] - at[i + 1]) * light.x + (at[i - row] - at[i + row]) * light.y) / 2);
    struct gradient plain = {.color =
                                 premultiply(shade ? p->bevel_shade_color : p->bevel_light_color)};
    read_gradient(&coat->tones, &plain, coat->light, run);
}
