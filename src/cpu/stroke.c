#include "cpu/dilate.h"
#include "cpu/effects.h"
#include "cpu/extrude.h"
#include "style/order.h"
#include "style/reach.h"

#include <string.h>

static float side_share(const sepglow_recipe *r)
{
    return r->stroke_position == SEPGLOW_POSITION_CENTER ? 0.5f : 1;
}

float stroke_side_width(const sepglow_recipe *r, float scale)
{
    return r->stroke_width * side_share(r) * scale;
}

void plan_stroke(const struct layer_job *job)
{
    const sepglow_recipe *r = &job->layer->recipe;
    struct stroke_side *outer = &job->planes->sides[OUTER_SIDE], *inner = outer + 1;
    float scale = job->art->scale, width = stroke_side_width(r, scale);
    if (has_outside_stroke(r))
        outer->box = box_overlap(
            job->area, box_grown(swept_extent(job->art, job->outer.sweep), stroke_reach(r, scale)));
    if (paints_face(job->layer, FACE_STROKE))
        inner->box = job->face;
    if (r->stroke_shape != SEPGLOW_SHAPE_ROUND)
        return;
    /* A live stroke may be painted at any lesser width, and its softness fades to both sides. */
    float near = (r->stroke_live ? -width : width) - 0.5f, far = width + 0.5f;
    outer->distance = share_distance(job->work, job->distances, job->outer, outer->box, near, far);
    if (r->stroke_hollow && outer->distance)
        outer->distance =
            share_distance(job->work, job->distances, job->outer, outer->box, -2 * scale, -scale);
    inner->distance =
        share_distance(job->work, job->distances, job->inner, inner->box, -far, -near);
}

struct plane hard_stroke_plane(const struct layer_job *job, int side, struct box box)
{
    const sepglow_recipe *r = &job->layer->recipe;
    struct outline outline = side == OUTER_SIDE ? job->outer : job->inner;
    struct dilation dilation = {r->stroke_shape, stroke_side_width(r, job->art->scale),
                                outline.threshold, side == INNER_SIDE};
    if (box_is_empty(box))
        return (struct plane){0};
    struct plane alpha =
        swept_alpha(job->work, job->art, outline.sweep, box_grown(box, dilation_apron(dilation)));
    return dilated_plane(job->work, alpha, dilation, box);
}

void make_stroke(const struct layer_job *job)
{
    struct stroke_side *sides = job->planes->sides;
    for (int side = 0; side < 2 && job->layer->recipe.stroke_shape != SEPGLOW_SHAPE_ROUND; side++)
        sides[side].cover = hard_stroke_plane(job, side, sides[side].box);
}

/* A stroke that is not live has no gap or softness, and the recipe's width. */
static void cover_round(struct run_coat *coat, const struct layer_palette *palette, int side,
                        const float *restrict d, int count)
{
    const sepglow_recipe *r = &palette->layer->recipe;
    const sepglow_paint *p = &palette->layer->paint;
    float unit = p->stroke_in_pixels ? 1 : palette->scale;
    float room = stroke_side_width(r, palette->scale);
    float half_softness = MIN(p->stroke_softness * unit / 2, room);
    float gap = MIN(p->stroke_gap * unit, room - half_softness);
    float width = MIN(p->stroke_width * side_share(r) * unit, room - half_softness - gap);
    float away = side == OUTER_SIDE ? 1 : -1, rate = 1 / (1 + 2 * half_softness);

    float *restrict cover = coat->cover, *restrict places = coat->light;
    for (int i = 0; i < count; i++)
        cover[i] = saturate((gap + width - away * d[i]) * rate + 0.5f);
    for (int i = 0; i < count && gap > 0; i++)
        cover[i] -= saturate((gap - away * d[i]) * rate + 0.5f);
    float per_texel = 1 / palette->scale, per_width = 1 / MAX(width, 1e-6f);
    if (r->stroke_hollow && side == OUTER_SIDE)
        for (int i = 0; i < count; i++)
            cover[i] *= saturate(d[i] * per_texel + 2);
    if (palette->layer->hard_stroke)
        for (int i = 0; i < count; i++)
            cover[i] = cover[i] >= HARD_STROKE ? 1 : 0;
    if (palette->stroke.across)
        for (int i = 0; i < count; i++)
            places[i] = (away * d[i] - gap) * per_width;
}

void coat_stroke(struct run_coat *coat, const struct layer_palette *palette, int side,
                 struct pixel_run run)
{
    const struct stroke_side *planes = &palette->planes->sides[side];
    if (planes->distance)
        cover_round(coat, palette, side, plane_at(*planes->distance, run.x, run.y), run.count);
    else
        memcpy(coat->cover, plane_at(planes->cover, run.x, run.y),
               (size_t)run.count * sizeof(float));
    read_gradient(&coat->tones, &palette->stroke, coat->light, run);
}
