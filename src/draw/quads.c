#include "draw/quads.h"

#include "draw/kept_inputs.h"

void dress_item(struct dressing *dressing, const struct drawable *d, const struct view *view)
{
    dressing->zoom = zoom_of(view, d);
    lower_paint(dressing->brushes, d->look, d->paint, &d->item, box_size(d->frame), dressing->zoom);
}

/* Where a brush shows, before it is moved. */
static struct region brush_region(const struct drawable *d, const struct brush *brush,
                                  struct zoom zoom)
{
    struct region own = region_grown(box_region(d->frame), brush->extent);
    if (!is_shrunk(zoom))
        return own;
    /* Smaller levels spread a faint tail too, but that need only reach the next screen pixel. */
    struct region tail = region_overlap(region_grown(own, zoom.pixel / 2),
                                        spread_by_levels(d->mask, zoom.level, own));
    return region_union(tail,
                        spread_by_levels(d->mask, zoom.level, region_grown(own, -brush->fringe)));
}

struct region item_region(const struct drawable *d, const struct dressing *dressing, bool smooth)
{
    bool fades = smooth && d->sprite->filter != SEPGLOW_FILTER_NEAREST && !d->sprite->solid_edges;
    struct region region = region_grown(box_region(d->frame), fades ? 0.5f : 0);
    if (is_shrunk(dressing->zoom))
        region = spread_by_levels(d->mask, dressing->zoom.level, region);
    for (int i = 0; i < MAX_LAYERS; i++) {
        if (!layer_is_used(&d->look->layers[i]))
            continue;
        struct region own = brush_region(d, &dressing->brushes[i], dressing->zoom);
        struct point by = dressing->brushes[i].offset;
        if (by.x != 0 || by.y != 0)
            own = (struct region){own.x0 + (float)floor_int(by.x), own.y0 + (float)floor_int(by.y),
                                  own.x1 + (float)ceil_int(by.x), own.y1 + (float)ceil_int(by.y)};
        region = region_union(region, own);
    }
    return region;
}

/* One axis of a nine-slice: its two cuts, where they go, and how the borders are scaled. */
struct slicing {
    float cuts[2], placed[2], squeeze;
};

static struct slicing slice_axis(int first, int end, float before, float after, float size)
{
    float squeeze = before + after > size ? size / (before + after) : 1, start = (float)first;
    return (struct slicing){{start + before, (float)end - after},
                            {start + before * squeeze, start + size - after * squeeze},
                            squeeze};
}

static void slice_item(struct slicing axes[2], const struct drawable *d)
{
    const sepglow_item *item = &d->item;
    axes[0] = slice_axis(d->frame.x0, d->frame.x1, item->slice_left, item->slice_right,
                         item->sliced_width);
    axes[1] = slice_axis(d->frame.y0, d->frame.y1, item->slice_top, item->slice_bottom,
                         item->sliced_height);
}

/* What lies outside the frame goes with the border beside it. */
static float stretched(const struct slicing *axis, float at, int side)
{
    return axis->placed[side] + (at - axis->cuts[side]) * axis->squeeze;
}

static void plan_slices(struct plan *plan, const struct lanes *lanes, const struct drawable *d,
                        struct region region)
{
    struct slicing axes[2];
    slice_item(axes, d);
    float from[2][4] = {{region.x0, 0, 0, region.x1}, {region.y0, 0, 0, region.y1}}, to[2][4];
    for (int a = 0; a < 2; a++) {
        memcpy(&from[a][1], axes[a].cuts, sizeof axes[a].cuts);
        for (int i = 0; i < 4; i++)
            to[a][i] = stretched(&axes[a], from[a][i], i / 2);
    }
    const float *t = d->item.transform;
    size_t stride = 4 * (size_t)lanes->layout->attributes;
    for (int part = 0; part < 9; part++) {
        int column = part % 3, row = part / 3;
        float *vertex = plan_quad(
            plan, lanes,
            (struct region){from[0][column], from[1][row], from[0][column + 1], from[1][row + 1]});
        for (int corner = 0; corner < 4; corner++, vertex += stride) {
            float x = to[0][column + corner % 2], y = to[1][row + corner / 2];
            vertex[0] = t[0] * x + t[2] * y + t[4];
            vertex[1] = t[1] * x + t[3] * y + t[5];
        }
    }
}

void plan_item_quads(struct plan *plan, struct lanes *lanes, const struct drawable *d,
                     struct region region)
{
    const float *t = d->item.transform;
    int position = lane_of(lanes, INPUT_POSITION, 0);
    put_pair(lanes, position, (struct slope){t[4], t[0], t[2]}, (struct slope){t[5], t[1], t[3]});
    lanes->at[position + 2] = d->item.z;
    if (d->item.sliced)
        plan_slices(plan, lanes, d, region);
    else
        plan_quad(plan, lanes, region);
}
