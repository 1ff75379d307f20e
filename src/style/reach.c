#include "style/reach.h"

#include "style/params.h"

bool has_outside_stroke(const sepglow_recipe *r)
{
    return r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE;
}

float outside_width(const sepglow_recipe *r)
{
    if (r->stroke_position == SEPGLOW_POSITION_INSIDE)
        return 0;
    return r->stroke_width / (r->stroke_position == SEPGLOW_POSITION_CENTER ? 2.0f : 1.0f);
}

int stroke_reach(const sepglow_recipe *r, float scale)
{
    return ceil_int(outside_width(r) * scale) + 1;
}

int glow_reach(const sepglow_recipe *r, float scale)
{
    return ceil_int(r->glow_radius * scale) +
           (r->glow_spread > 0 ? ceil_int(r->glow_spread * scale) + 1 : 0) +
           (r->stroke && r->glow_source == SEPGLOW_SOURCE_STROKE ? stroke_reach(r, scale) : 0);
}

struct box recipe_bounds(const sepglow_recipe *r, const sepglow_paint *paint, struct box frame)
{
    struct box bounds = frame;
    struct point offset = {paint->glow_offset_x, paint->glow_offset_y};
    if (box_is_empty(frame))
        return frame;
    if (r->glow)
        bounds = box_union(bounds, box_grown(box_shifted(frame, offset), glow_reach(r, 1)));
    if (r->stroke)
        bounds = box_union(bounds, box_grown(frame, stroke_reach(r, 1)));
    return bounds;
}

sepglow_status find_bounds(const sepglow_recipe *recipe, const void *paint, struct box frame,
                           sepglow_rect *bounds, sepglow_error *error)
{
    struct paint read;
    TRY(read_paint(&read, paint, error));
    TRY(check_pairing(recipe, &read.values, error));
    if (!bounds)
        return INVALID(error, "bounds is NULL");
    *bounds = box_rect(recipe_bounds(recipe, &read.values, frame));
    return SEPGLOW_OK;
}

sepglow_status sepglow_bounds(const sepglow_recipe *recipe, const sepglow_paint *paint,
                              int32_t width, int32_t height, sepglow_rect *bounds,
                              sepglow_error *error)
{
    sepglow_recipe read;
    TRY(read_recipe(&read, recipe, error));
    TRY(check_range((float)width, 0, MAX_SIDE, "width", error));
    TRY(check_range((float)height, 0, MAX_SIDE, "height", error));
    return find_bounds(&read, paint, (struct box){0, 0, width, height}, bounds, error);
}

struct box swept_frame(const struct style_layer *layer, struct box frame)
{
    return box_is_empty(frame) ? frame
                               : box_union(frame, box_shifted(frame, layer->extras.extrude));
}

struct box style_reach(const sepglow_style *style, struct box frame)
{
    struct box bounds = frame;
    for (size_t i = 0; i < style->layer_count; i++) {
        const struct style_layer *l = &style->layers[i];
        if (l->recipe.glow || has_outside_stroke(&l->recipe))
            bounds = box_union(bounds, recipe_bounds(&l->recipe, &l->paint, swept_frame(l, frame)));
        bounds = box_union(bounds, recipe_bounds(&l->recipe, &l->paint, frame));
    }
    return bounds;
}

/* The slack is for a product such as 20 x 1.15, which a float takes just past a whole number. */
static int pixels_from(int texels, float scale)
{
    return (int)ceil((double)texels * scale - fabs((double)texels * scale) * 1e-7);
}

struct box box_in_pixels(struct box texels, float scale)
{
    return (struct box){-pixels_from(-texels.x0, scale), -pixels_from(-texels.y0, scale),
                        pixels_from(texels.x1, scale), pixels_from(texels.y1, scale)};
}

struct box spilled_reach(const sepglow_style *style, struct box frame, bool spills)
{
    struct box bounds = box_union(style_reach(style, frame), box_grown(frame, spills));
    for (const struct style_layer *l = style->layers; l < style->layers + style->layer_count; l++)
        if (l->recipe.glow || has_outside_stroke(&l->recipe))
            bounds = box_union(bounds, box_grown(swept_frame(l, frame), spills));
    return bounds;
}

struct box finished_bounds(const sepglow_style *style, struct box frame, bool is_smooth)
{
    if (box_is_empty(frame))
        return (struct box){0};
    float scale = style->picture.scale;
    return box_in_pixels(spilled_reach(style, frame, is_smooth && scale > 1), scale);
}

sepglow_status sepglow_style_bounds(const sepglow_style *style, int32_t width, int32_t height,
                                    sepglow_rect *bounds, sepglow_error *error)
{
    TRY(check_style(style, error));
    TRY(check_range((float)width, 0, MAX_SIDE, "width", error));
    TRY(check_range((float)height, 0, MAX_SIDE, "height", error));
    if (!bounds)
        return INVALID(error, "bounds is NULL");
    *bounds =
        box_rect(finished_bounds(style, (struct box){0, 0, width, height}, !is_blocky(style)));
    return SEPGLOW_OK;
}
