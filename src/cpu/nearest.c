/*
 * The plane is quartered again and again. Each square keeps the chords that could be the nearest to
 * one of its pixels, and their number depends on its size, not on how far away they are. A square
 * in which no distance matters is filled at once.
 */
#include "cpu/nearest.h"

#include <string.h>

enum { LEAF_SIDE = 8 };

/* An entry of a list is a chord's index, times 16, plus a bit for each quarter that keeps it. */
enum { QUARTER_BITS = 4 };

struct quartering {
    struct nearest_search search;
    const struct chord *chords;
    float (*squares)[LANES]; /* for each entry of the latest list: from the quarters' middles */
};

/* The four quarters of a square, one in each lane. */
struct quarters {
    float x[LANES], y[LANES]; /* their middles */
    float half, spread;       /* from there to the furthest pixel: along an axis, and in all */
    float least[LANES];       /* the squared distance to the nearest chord, */
    float away_x[LANES], away_y[LANES]; /* and the way from it */
};

static void measure_quarters(struct quarters *quarters, const struct quartering *work,
                             const uint32_t *list, size_t count)
{
    struct quarters q = *quarters;
    for (size_t n = 0; n < count; n++) {
        struct chord c = work->chords[list[n] >> QUARTER_BITS];
        float *restrict squares = work->squares[n];
        for (int i = 0; i < LANES; i++) {
            struct point away = away_from_chord(c, q.x[i], q.y[i]);
            float square = squares[i] = away.x * away.x + away.y * away.y;
            /* A choice by products, since a compiler would make a branch of the plain one. */
            float nearer = (float)(square < q.least[i]), kept = 1 - nearer;
            q.away_x[i] = away.x * nearer + q.away_x[i] * kept;
            q.away_y[i] = away.y * nearer + q.away_y[i] * kept;
            q.least[i] = MIN(q.least[i], square);
        }
    }
    *quarters = q;
}

/*
 * At e from the middle, a point q gains 2 e . (q - p) in squared distance on the nearest point p.
 * A chord that cannot make up what it lacks at the middle is dropped, and so is one too far away.
 */
static void mark_quarters(const struct quarters *quarters, const struct quartering *work,
                          uint32_t *restrict list, size_t count)
{
    static const uint32_t bits[LANES] = {1, 2, 4, 8};
    struct quarters q = *quarters;
    float px[LANES], py[LANES], base[LANES], reach = work->search.furthest + q.spread;
    float furthest = reach * reach;
    for (int i = 0; i < LANES; i++) {
        px[i] = 2 * (q.x[i] - q.away_x[i]);
        py[i] = 2 * (q.y[i] - q.away_y[i]);
        base[i] = q.least[i] * 1.00001f + DISTANCE_SLACK * (q.spread + sqrtf(q.least[i]));
    }
    for (size_t n = 0; n < count; n++) {
        struct chord c = work->chords[list[n] >> QUARTER_BITS];
        float x = 2 * c.x + c.dx, y = 2 * c.y + c.dy, length = fabsf(c.dx) + fabsf(c.dy);
        uint32_t kept[LANES];
        for (int i = 0; i < LANES; i++) {
            float most = base[i] + q.half * (fabsf(x - px[i]) + fabsf(y - py[i]) + length);
            kept[i] = bits[i] & -(uint32_t)(work->squares[n][i] <= MIN(most, furthest));
        }
        list[n] = list[n] >> QUARTER_BITS << QUARTER_BITS | kept[0] | kept[1] | kept[2] | kept[3];
    }
}

/* Whether any pixel of a box matters, if all are within `spread` of `distance` from the contour. */
static bool square_matters(const struct nearest_search *s, struct box box, float distance,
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

static void search_leaf(const struct quartering *work, struct box box, const uint32_t *list,
                        size_t count)
{
    struct plane out = work->search.squares;
    float least[LEAF_SIDE][LEAF_SIDE];
    float left = (float)(box.x0 - out.box.x0), top = (float)(box.y0 - out.box.y0);
    for (int y = 0; y < LEAF_SIDE; y++)
        set_row(least[y], LEAF_SIDE, FAR_SQUARE);
    for (size_t n = 0; n < count; n++) {
        struct chord c = work->chords[list[n] >> QUARTER_BITS];
        for (int y = 0; y < LEAF_SIDE; y++) {
            lower_to_chord(least[y], c, left, top + (float)y);
            lower_to_chord(least[y] + LANES, c, left + LANES, top + (float)y);
        }
    }
    for (int y = box.y0; y < box.y1; y++)
        memcpy(plane_at(out, box.x0, y), least[y - box.y0],
               (size_t)(box.x1 - box.x0) * sizeof(float));
}

/* Searches four squares of this side, from left, top on. Their lists go after this one. */
/* NOLINTNEXTLINE(misc-no-recursion): each level halves the side */
static void search_quarters(const struct quartering *work, int left, int top, int side,
                            uint32_t *list, size_t count)
{
    struct plane out = work->search.squares;
    struct quarters q = {.half = (float)(side - 1) / 2};
    q.spread = q.half * 1.41422f + DISTANCE_SLACK;
    for (int i = 0; i < LANES; i++) {
        q.x[i] = (float)(left - out.box.x0 + (i & 1) * side) + q.half;
        q.y[i] = (float)(top - out.box.y0 + (i >> 1) * side) + q.half;
        q.least[i] = FAR_SQUARE;
    }
    measure_quarters(&q, work, list, count);
    mark_quarters(&q, work, list, count);
    for (int i = 0; i < LANES; i++) {
        int x = left + (i & 1) * side, y = top + (i >> 1) * side;
        struct box box = box_overlap(out.box, (struct box){x, y, x + side, y + side});
        if (box_is_empty(box))
            continue;
        if (!square_matters(&work->search, box, sqrtf(q.least[i]), q.spread)) {
            for (; y < box.y1; y++)
                set_row(plane_at(out, x, y), box.x1 - x, q.least[i]);
            continue;
        }
        uint32_t *own = list + count;
        size_t kept = 0;
        for (size_t n = 0; n < count; n++) {
            own[kept] = list[n];
            kept += list[n] >> i & 1;
        }
        if (side == LEAF_SIDE)
            search_leaf(work, box, own, kept);
        else
            search_quarters(work, x, y, side / 2, own, kept);
    }
}

void find_nearest_chords(struct workspace *work, const struct nearest_search *search,
                         struct chords chords)
{
    struct box box = search->squares.box;
    int side = LEAF_SIDE, lists = 2;
    for (; 2 * side < MAX(box.x1 - box.x0, box.y1 - box.y0); side *= 2)
        lists++;
    work->failed |= chords.count > UINT32_MAX >> QUARTER_BITS;
    uint32_t *list = new_array(work, (uint64_t)chords.count * (uint64_t)lists + 1, sizeof *list);
    struct quartering quartering = {*search, chords.list,
                                    new_array(work, chords.count + 1, sizeof(float[LANES]))};
    if (!work->failed) {
        for (size_t n = 0; n < chords.count; n++)
            list[n] = (uint32_t)n << QUARTER_BITS;
        search_quarters(&quartering, box.x0, box.y0, side, list, chords.count);
    }
    free_array(work, quartering.squares);
    free_array(work, list);
}
