/*
 * The box is quartered again and again. Each part keeps the chords that could be the nearest to one
 * of its pixels, and their number depends on the part's size, not on how far away they are. A part
 * in which no distance matters is filled at once.
 */
#include "cpu/distance.h"

#include "cpu/contour.h"

#include <stdlib.h>

enum { LEAF_SIDE = 8, LEAF_AREA = LEAF_SIDE * LEAF_SIDE };

/* More than rounding can move a distance. */
#define DISTANCE_SLACK 0.02f

/* Stands for a distance past every range. */
#define FAR_AWAY 1e6f

struct nearest_search {
    struct plane out, alpha;
    float level, furthest;
    const struct distance_ranges *ranges;
    float *squares; /* for each chord, its squared distance from the middle of the latest part */
};

void add_distance_range(struct distance_ranges *ranges, float low, float high)
{
    if (ranges->count == MOST_RANGES) {
        struct distance_range last = ranges->list[--ranges->count];
        low = MIN(low, last.low);
        high = MAX(high, last.high);
    }
    ranges->list[ranges->count++] = (struct distance_range){low, high};
}

int distance_apron(const struct distance_ranges *ranges)
{
    float furthest = 0;
    for (int i = 0; i < ranges->count; i++)
        furthest = MAX(furthest, MAX(-ranges->list[i].low, ranges->list[i].high));
    return ceil_int(furthest + DISTANCE_SLACK) + 1;
}

static inline float squared_distance_to(struct chord c, float x, float y)
{
    x -= c.x;
    y -= c.y;
    float part = saturate((x * c.dx + y * c.dy) * c.inverse);
    x -= part * c.dx;
    y -= part * c.dy;
    return x * x + y * y;
}

static void search_leaf(const struct nearest_search *s, struct box box, const struct chord *chords,
                        size_t count)
{
    float xs[LEAF_AREA], ys[LEAF_AREA], least[LEAF_AREA];
    for (int i = 0; i < LEAF_AREA; i++) {
        int column = i % LEAF_SIDE, row = i / LEAF_SIDE;
        xs[i] = (float)(box.x0 - s->out.box.x0 + column);
        ys[i] = (float)(box.y0 - s->out.box.y0 + row);
        least[i] = FAR_AWAY * FAR_AWAY;
    }
    for (size_t n = 0; n < count; n++) {
        struct chord chord = chords[n];
        for (int i = 0; i < LEAF_AREA; i++) {
            float squared = squared_distance_to(chord, xs[i], ys[i]);
            least[i] = MIN(least[i], squared);
        }
    }
    for (int i = 0; i < LEAF_AREA; i++)
        least[i] = sqrtf(least[i]);
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            *plane_at(s->out, x, y) = least[(y - box.y0) * LEAF_SIDE + x - box.x0];
}

/* Whether a part whose pixels are within `spread` of `distance` from the contour has one that
 * matters. */
static bool part_matters(const struct nearest_search *s, struct box box, float distance,
                         float spread)
{
    if (distance <= spread)
        return true;
    struct box corner = {box.x0, box.y0, box.x0 + 1, box.y0 + 1};
    if (!box_is_empty(box_overlap(corner, s->alpha.box)) &&
        *plane_at(s->alpha, box.x0, box.y0) >= s->level)
        distance = -distance;
    for (int i = 0; i < s->ranges->count; i++)
        if (distance + spread >= s->ranges->list[i].low &&
            distance - spread <= s->ranges->list[i].high)
            return true;
    return false;
}

/* It reorders the chords. `side` is a power of two that the box fits in. */
/* NOLINTNEXTLINE(misc-no-recursion): each level halves the side */
static void search_part(const struct nearest_search *s, struct box box, int side,
                        struct chord *chords, size_t count)
{
    float half_x = (float)(box.x1 - box.x0 - 1) / 2, half_y = (float)(box.y1 - box.y0 - 1) / 2;
    float x = (float)(box.x0 - s->out.box.x0) + half_x,
          y = (float)(box.y0 - s->out.box.y0) + half_y;
    float spread = sqrtf(half_x * half_x + half_y * half_y) + DISTANCE_SLACK;
    float least = FAR_AWAY * FAR_AWAY, *squares = s->squares;
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++)
        squares[i] = squared_distance_to(chords[i], x, y);
    for (size_t i = 0; i < count; i++) {
        nearest = squares[i] < least ? i : nearest;
        least = MIN(least, squares[i]);
    }
    if (!part_matters(s, box, sqrtf(least), spread)) {
        for (int row = box.y0; row < box.y1; row++)
            set_row(plane_at(s->out, box.x0, row), box.x1 - box.x0, sqrtf(least));
        return;
    }

    /* Against the point p of the nearest chord, a point q gains at most 2 |e . (q - p)| in squared
     * distance at e from the middle. A chord that cannot make up what it lacks there is dropped. */
    struct chord best = chords[nearest];
    float part = saturate(((x - best.x) * best.dx + (y - best.y) * best.dy) * best.inverse);
    float px = best.x + part * best.dx, py = best.y + part * best.dy;
    float base = least * 1.00001f + 4 * DISTANCE_SLACK * (spread + sqrtf(least));
    float limit = (s->furthest + spread) * (s->furthest + spread);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct chord c = chords[i];
        float gain = half_x * (fabsf(2 * (c.x - px) + c.dx) + fabsf(c.dx)) +
                     half_y * (fabsf(2 * (c.y - py) + c.dy) + fabsf(c.dy));
        if (squares[i] <= MIN(base + gain, limit)) {
            chords[i] = chords[kept];
            chords[kept++] = c;
        }
    }

    if (side == LEAF_SIDE) {
        search_leaf(s, box, chords, kept);
        return;
    }
    side /= 2;
    for (int top = box.y0; top < box.y1; top += side)
        for (int left = box.x0; left < box.x1; left += side)
            search_part(s, box_overlap(box, (struct box){left, top, left + side, top + side}), side,
                        chords, kept);
}

struct plane distance_plane(struct workspace *work, struct plane alpha, float threshold,
                            const struct distance_ranges *ranges, struct box box)
{
    float level = silhouette_level(threshold);
    struct chords chords = trace_chords(work, alpha, level, box.x0, box.y0);
    float *squares = new_array(work, chords.count + 1, sizeof *squares);
    struct plane out = new_plane(work, box);
    struct nearest_search search = {out,    alpha,  level, (float)(distance_apron(ranges) - 1),
                                    ranges, squares};
    int side = power_of_two_from(MAX(MAX(box.x1 - box.x0, box.y1 - box.y0), LEAF_SIDE));
    if (out.values)
        search_part(&search, box, side, chords.list, chords.count);
    free(chords.list);
    free(squares);

    struct box both = box_overlap(out.box, alpha.box);
    for (int y = both.y0; y < both.y1 && both.x0 < both.x1; y++) {
        float *restrict row = plane_at(out, both.x0, y);
        const float *restrict a = plane_at(alpha, both.x0, y);
        for (int i = 0; i < both.x1 - both.x0; i++)
            row[i] = a[i] >= level ? -row[i] : row[i];
    }
    return out;
}
