#include "cpu/distance.h"

#include "cpu/nearest.h"

void add_distance_range(struct distance_ranges *ranges, float low, float high)
{
    if (ranges->count == MOST_RANGES) {
        struct distance_range last = ranges->list[--ranges->count];
        low = MIN(low, last.low);
        high = MAX(high, last.high);
    }
    ranges->list[ranges->count++] = (struct distance_range){low, high};
}

static float furthest_distance(const struct distance_ranges *ranges)
{
    float furthest = 0;
    for (int i = 0; i < ranges->count; i++)
        furthest = MAX(furthest, MAX(-ranges->list[i].low, ranges->list[i].high));
    return furthest + DISTANCE_SLACK;
}

int distance_apron(const struct distance_ranges *ranges)
{
    return ceil_int(furthest_distance(ranges)) + 1;
}

/* Each chord lowers the pixels in its reach. This is the quickest way while they are few. */
static void stamp_chords(struct plane squares, struct chords chords, float reach)
{
    struct size size = box_size(squares.box);
    for (int y = squares.box.y0; y < squares.box.y1; y++)
        set_row(plane_at(squares, squares.box.x0, y), size.width, FAR_SQUARE);
    for (const struct chord *next = chords.list; chords.count > 0; next++, chords.count--) {
        struct chord c = *next;
        struct box box = {
            ceil_int(c.x + MIN(c.dx, 0) - reach), ceil_int(c.y + MIN(c.dy, 0) - reach),
            floor_int(c.x + MAX(c.dx, 0) + reach) + 1, floor_int(c.y + MAX(c.dy, 0) + reach) + 1};
        box = box_overlap(box, box_at(0, 0, size));
        for (int x = box.x0; x < box.x1; x += LANES) {
            int left = MIN(x, size.width - LANES);
            for (int y = box.y0; y < box.y1; y++)
                lower_to_chord(squares.values + (ptrdiff_t)y * size.width + left, c, (float)left,
                               (float)y);
        }
    }
}

struct plane distance_plane(struct workspace *work, struct plane alpha, float threshold,
                            const struct distance_ranges *ranges, struct box box)
{
    enum { WIDEST_STAMP = 10 };
    float level = silhouette_level(threshold), furthest = furthest_distance(ranges);
    struct chords chords = trace_chords(work, alpha, level, box.x0, box.y0);
    struct plane out = new_plane(work, box);
    /* Both ways give the same bits wherever the distance matters. */
    if (furthest <= WIDEST_STAMP && plane_width(out) >= LANES)
        stamp_chords(out, chords, furthest);
    else
        find_nearest_chords(work, &(struct nearest_search){out, alpha, level, furthest, ranges},
                            chords);
    free_array(work, chords.list);
    if (work->failed)
        return out;

    struct box both = box_overlap(out.box, alpha.box);
    for (int y = out.box.y0; y < out.box.y1; y++) {
        float *restrict row = plane_at(out, box.x0, y);
        for (int i = 0; i < plane_width(out); i++)
            row[i] = sqrtf(row[i]);
        if (y < both.y0 || y >= both.y1 || both.x0 >= both.x1)
            continue;
        const float *restrict a = plane_at(alpha, both.x0, y);
        row += both.x0 - box.x0;
        for (int i = 0; i < both.x1 - both.x0; i++)
            row[i] = a[i] >= level ? -row[i] : row[i];
    }
    return out;
}
