#include "gpu/bounds.h"

#include "gpu/effect/paint.h"
#include "style/params.h"
#include "style/reach.h"

#include <math.h>

/* In texels. Of the item, only the transform matters, and only for a fixed offset. */
static struct box painted_box(const sepglow_paint *paint, const sepglow_item *item)
{
    struct point offset = glow_offset(paint, item->transform);
    sepglow_paint moved = {.glow_offset_x = offset.x, .glow_offset_y = offset.y};
    return recipe_bounds(&item->mask->recipe, &moved, item->mask->frame);
}

sepglow_status sepglow_mask_bounds(const sepglow_mask *mask, const sepglow_paint *paint,
                                   sepglow_rect *bounds, sepglow_error *error)
{
    if (!mask || !mask->baked)
        return INVALID(error, "mask is %s", mask ? "not baked" : "NULL");
    return find_bounds(&mask->recipe, paint, mask->frame, bounds, error);
}

/* ---- Items ---- */

/* Each texel lands on one pixel, so that a filter spreads nothing. */
static bool lands_on_pixels(const sepglow_item *item, float resolution)
{
    const float *t = item->transform;
    for (int axis = 0; axis < 2; axis++) {
        float right = fabsf(t[axis]) * resolution, down = fabsf(t[2 + axis]) * resolution;
        float origin = t[4 + axis] * resolution;
        if (!is_unit_step(right, down) || fabsf(origin - rintf(origin)) > PIXEL_SLACK)
            return false;
    }
    return !item->sliced;
}

/* How far the smaller levels of a shrunk mask spread it, in texels: about two pixels. */
static float spread_by_mipmaps(const sepglow_mask *mask, const float *t, float resolution)
{
    float longest = sqrtf(MAX(t[0] * t[0] + t[2] * t[2], t[1] * t[1] + t[3] * t[3]));
    float pixel = longest / (fabsf(t[0] * t[3] - t[1] * t[2]) * resolution);
    float smallest = (float)(1 << (mask->kept.levels - 1)) / mask->look.resolution;
    /* Within 1% of 1:1, only the first level is read. */
    return pixel * mask->look.resolution > 1.01f ? 2 * MIN(pixel, smallest) : 0;
}

/* The texels in which an item may show, once a nine-slice is stretched. */
static struct region shown_region(const struct footprint *f, const sepglow_paint *paint,
                                  struct box frame, float resolution)
{
    const sepglow_item *item = &f->item;
    const sepglow_mask *mask = item->mask;
    bool fades = f->sprite.filter != SEPGLOW_FILTER_NEAREST && !f->sprite.solid_edges &&
                 !lands_on_pixels(item, resolution);
    struct region region = region_grown(box_region(frame), fades ? 0.5f : 0);
    if (mask && paint->sprite_mode != SEPGLOW_SPRITE_OVERLAY)
        region = region_union(region, box_region(painted_box(paint, item)));
    if (mask && mask->kept.levels > 1)
        region = region_grown(region, spread_by_mipmaps(mask, item->transform, resolution));
    if (item->sliced) {
        region.x1 += item->sliced_width - (float)box_size(frame).width;
        region.y1 += item->sliced_height - (float)box_size(frame).height;
    }
    return region;
}

static sepglow_status place_region(struct box *box, struct region own, const float *t,
                                   sepglow_error *error)
{
    struct region placed = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        float u = corner & 1 ? own.x1 : own.x0, v = corner & 2 ? own.y1 : own.y0;
        float x = t[0] * u + t[2] * v + t[4], y = t[1] * u + t[3] * v + t[5];
        if (!(fabsf(x) <= MAX_SIDE && fabsf(y) <= MAX_SIDE))
            return FAIL(error, SEPGLOW_ERROR_LIMIT,
                        "item.transform takes it past the limit of %d from the origin", MAX_SIDE);
        placed = region_union(placed, (struct region){x, y, x, y});
    }
    /* A quarter turn made with sinf() and cosf() must not cost a further row. */
    placed = region_grown(placed, -PIXEL_SLACK);
    *box = (struct box){floor_int(placed.x0), floor_int(placed.y0), ceil_int(placed.x1),
                        ceil_int(placed.y1)};
    if (box_is_empty(*box))
        *box = (struct box){0};
    return SEPGLOW_OK;
}

static sepglow_status read_subject(struct footprint *f, struct box *frame,
                                   const sepglow_context *context, const sepglow_paint *paint,
                                   sepglow_error *error)
{
    const sepglow_mask *mask = f->item.mask;
    if (!mask) {
        TRY(read_sprite(&f->sprite, f->item.sprite, error));
        *frame = (struct box){0, 0, f->sprite.width, f->sprite.height};
        return SEPGLOW_OK;
    }
    if (context && mask->context != context)
        return INVALID(error, "item.mask belongs to another context");
    if (!mask->baked)
        return INVALID(error, "item.mask is not baked");
    f->sprite = mask->sprite;
    *frame = mask->frame;
    return check_pairing(&mask->recipe, paint, error);
}

sepglow_status measure_item(struct footprint *footprint, const sepglow_context *context,
                            const void *item, float resolution, sepglow_error *error)
{
    const sepglow_item *read = &footprint->item;
    struct paint paint;
    struct box frame;
    TRY(read_item(&footprint->item, item, error));
    TRY(read_paint(&paint, read->paint, error));
    TRY(read_subject(footprint, &frame, context, &paint.values, error));
    footprint->box = (struct box){0};
    if (box_is_empty(frame))
        return SEPGLOW_OK;
    struct size size = box_size(frame);
    if (read->sliced && (read->slice_left + read->slice_right > (float)size.width ||
                         read->slice_top + read->slice_bottom > (float)size.height))
        return INVALID(error, "the slice borders overlap in a frame of %d x %d", size.width,
                       size.height);
    return place_region(&footprint->box, shown_region(footprint, &paint.values, frame, resolution),
                        read->transform, error);
}

sepglow_status sepglow_item_bounds(const sepglow_item *item, sepglow_rect *bounds,
                                   sepglow_error *error)
{
    struct footprint footprint;
    TRY(measure_item(&footprint, NULL, item, 1, error));
    if (!bounds)
        return INVALID(error, "bounds is NULL");
    *bounds = box_rect(footprint.box);
    return SEPGLOW_OK;
}
