/* Marching squares. A cell lies between four pixels' centres, and its contour is a hyperbola. */
#include "cpu/contour.h"

#include <string.h>

/* A chord strays at most this far from the contour, in pixels. */
#define CHORD_ERROR 0.02f

/* Ends are rounded to this many parts of a pixel. Differences of coordinates are then exact in a
 * float, wherever the window starts. */
#define CHORD_GRID 256.0f

struct contour_cell {
    struct workspace *work;
    struct chords *chords;
    float x, y;
    float heights[4]; /* alpha less the level, clockwise from the top left */
};

static float height_in_cell(const struct contour_cell *cell, float u, float v)
{
    const float *h = cell->heights;
    return (h[0] * (1 - u) + h[1] * u) * (1 - v) + (h[3] * (1 - u) + h[2] * u) * v;
}

static float on_chord_grid(float part)
{
    return (float)(int)(part * CHORD_GRID + 0.5f) / CHORD_GRID;
}

static void add_chord(const struct contour_cell *cell, struct point a, struct point b)
{
    struct chords *chords = cell->chords;
    if (chords->count == chords->room) {
        size_t room = 2 * chords->room + 1024;
        struct chord *list = new_array(cell->work, room, sizeof *list);
        if (!list)
            return;
        if (chords->list)
            memcpy(list, chords->list, chords->count * sizeof *list);
        free_array(cell->work, chords->list);
        chords->list = list;
        chords->room = room;
    }
    float x = on_chord_grid(a.x), y = on_chord_grid(a.y);
    float dx = on_chord_grid(b.x) - x, dy = on_chord_grid(b.y) - y, squared = dx * dx + dy * dy;
    chords->list[chords->count++] =
        (struct chord){cell->x + x, cell->y + y, dx, dy, squared > 0 ? 1 / squared : 0};
}

/*
 * An arc is furthest from its chord where it crosses the other diagonal of the chord's box. At
 * part s of that diagonal, the height is (1 - s)^2 and s^2 times those of the diagonal's ends.
 */
/* NOLINTNEXTLINE(misc-no-recursion): each half is at most half as far from its arc */
static void add_arc(const struct contour_cell *cell, struct point a, struct point b, int depth)
{
    float dx = b.x - a.x, dy = b.y - a.y;
    float from = sqrtf(fabsf(height_in_cell(cell, a.x, b.y)));
    float to = sqrtf(fabsf(height_in_cell(cell, b.x, a.y)));
    float bulge = (from - to) * dx * dy, allowed = (from + to) * CHORD_ERROR;
    if (depth == 0 || bulge * bulge <= allowed * allowed * (dx * dx + dy * dy)) {
        add_chord(cell, a, b);
        return;
    }
    float s = from / (from + to);
    struct point middle = {a.x + s * dx, b.y - s * dy};
    add_arc(cell, a, middle, depth - 1);
    add_arc(cell, middle, b, depth - 1);
}

static void trace_cell(const struct contour_cell *cell)
{
    enum { MOST_HALVINGS = 3 };
    const float *h = cell->heights;
    struct point ends[4];
    int count = 0;
    if ((h[0] >= 0) != (h[1] >= 0))
        ends[count++] = (struct point){h[0] / (h[0] - h[1]), 0};
    if ((h[1] >= 0) != (h[2] >= 0))
        ends[count++] = (struct point){1, h[1] / (h[1] - h[2])};
    if ((h[3] >= 0) != (h[2] >= 0))
        ends[count++] = (struct point){h[3] / (h[3] - h[2]), 1};
    if ((h[0] >= 0) != (h[3] >= 0))
        ends[count++] = (struct point){0, h[0] / (h[0] - h[3])};
    /* At a saddle, the two corners that lie further from the level are joined. */
    int first = count == 4 && h[0] * h[2] < h[1] * h[3];
    for (int i = first; i < count; i += 2)
        add_arc(cell, ends[i], ends[(i + 1) % count], MOST_HALVINGS);
}

/* How many of these pixels, of both rows, are in the silhouette. */
static int count_inside(const float *upper, const float *lower, int count, float level)
{
    int inside = 0;
    for (int i = 0; i < count; i++)
        inside += (upper[i] >= level) + (lower[i] >= level);
    return inside;
}

struct chords trace_chords(struct workspace *work, struct plane alpha, float level, int left,
                           int top)
{
    enum { GROUP = 16 }; /* of pixels, which is passed over at once if the contour misses it */
    struct chords chords = {0};
    int width = plane_width(alpha);
    for (int y = alpha.box.y0; y + 1 < alpha.box.y1; y++) {
        const float *upper = plane_at(alpha, alpha.box.x0, y), *lower = upper + width;
        for (int start = 0; start + 1 < width; start += GROUP - 1) {
            if (start + GROUP <= width &&
                count_inside(upper + start, lower + start, GROUP, level) % (2 * GROUP) == 0)
                continue;
            for (int i = start; i + 1 < MIN(start + GROUP, width); i++)
                if (count_inside(upper + i, lower + i, 2, level) % 4 != 0)
                    trace_cell(&(struct contour_cell){work,
                                                      &chords,
                                                      (float)(alpha.box.x0 + i - left),
                                                      (float)(y - top),
                                                      {upper[i] - level, upper[i + 1] - level,
                                                       lower[i + 1] - level, lower[i] - level}});
        }
    }
    return chords;
}
