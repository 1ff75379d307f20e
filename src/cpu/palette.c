#include "cpu/palette.h"

#include "style/reach.h"

/* The texels that a ramp spans, before an effect's reach. */
static struct box ramp_frame(const sepglow_ramp *ramp, const struct styled_art *sprite)
{
    return ramp && !box_is_empty(rect_box(ramp->frame)) ? rect_box(ramp->frame) : sprite->ramp_box;
}

static struct region in_pixels(struct box texels, struct point moved, float scale)
{
    struct region r = box_region(texels);
    return (struct region){(r.x0 + moved.x) * scale, (r.y0 + moved.y) * scale,
                           (r.x1 + moved.x) * scale, (r.y1 + moved.y) * scale};
}

struct layer_palette mix_palette(const struct style_layer *layer, const struct layer_planes *planes,
                                 const struct styled_art *sprite, float breath)
{
    const sepglow_recipe *r = &layer->recipe;
    const sepglow_paint *p = &layer->paint;
    const struct point still = {0, 0}, offset = {p->glow_offset_x, p->glow_offset_y};
    float scale = sprite->art.scale;
    struct box glow =
        box_grown(swept_frame(layer, ramp_frame(p->glow_ramp, sprite)), glow_reach(r, 1));
    struct box stroke = ramp_frame(p->stroke_ramp, sprite);
    stroke =
        box_grown(has_outside_stroke(r) ? swept_frame(layer, stroke) : stroke, stroke_reach(r, 1));
    struct point light = direction_of(p->bevel_angle);
    struct layer_palette palette = {
        .layer = layer,
        .planes = planes,
        .scale = scale,
        .glow = lay_gradient(p->glow_color, p->glow_ramp, in_pixels(glow, offset, scale)),
        .stroke = lay_gradient(p->stroke_color, p->stroke_ramp, in_pixels(stroke, still, scale)),
        .inner_glow = lay_gradient(p->inner_glow_color, p->inner_glow_ramp,
                                   in_pixels(ramp_frame(p->inner_glow_ramp, sprite), still, scale)),
        .intensity = layer->intensity * (layer->steady ? 1 : breath),
        .faintest = r->glow ? glow_fade_level(layer, &sprite->art) : 0,
        .light = scaled_point(light.x, light.y, p->bevel_depth)};
    if (p->fill_ramp)
        palette.fill =
            lay_fill(p->fill_ramp, in_pixels(ramp_frame(p->fill_ramp, sprite), still, scale));
    return palette;
}
