#include "cpu/plane.h"

#include <string.h>

struct plane new_plane(struct workspace *work, struct box box)
{
    float *values =
        box_is_empty(box) ? NULL : new_array(work, size_area(box_size(box)), sizeof *values);
    return (struct plane){values ? box : (struct box){0}, values};
}

/* Turns four rows into four columns. */
static void transpose_four(float *restrict to, ptrdiff_t to_step, const float *restrict from,
                           ptrdiff_t count)
{
    for (ptrdiff_t i = 0; i < count; i++, to += to_step) {
        to[0] = from[i];
        to[1] = from[i + count];
        to[2] = from[i + 2 * count];
        to[3] = from[i + 3 * count];
    }
}

struct plane transposed_plane(struct workspace *work, struct plane plane)
{
    struct plane out = new_plane(work, box_transposed(plane.box));
    struct box box = out.box;
    int x = box.x0;
    for (; x + 4 <= box.x1; x += 4)
        transpose_four(plane_at(out, x, box.y0), plane_width(out), plane_at(plane, box.y0, x),
                       plane_width(plane));
    for (; x < box.x1; x++)
        for (int y = box.y0; y < box.y1; y++)
            *plane_at(out, x, y) = *plane_at(plane, y, x);
    free_plane(work, plane);
    return out;
}

struct plane cropped_plane(struct workspace *work, struct plane plane, struct box box)
{
    struct plane out = new_plane(work, box);
    for (int y = out.box.y0; y < out.box.y1; y++)
        memcpy(plane_at(out, box.x0, y), plane_at(plane, box.x0, y),
               (size_t)plane_width(out) * sizeof(float));
    free_plane(work, plane);
    return out;
}

void read_moved_row(float *restrict row, struct plane plane, struct point by, int x, int y,
                    int count)
{
    int left = floor_int(-by.x), top = floor_int(-by.y);
    float u = -by.x - (float)left, v = -by.y - (float)top;
    const float *a = plane_at(plane, x + left, y + top), *b = a + (u > 0);
    const float *c = v > 0 ? a + plane_width(plane) : a, *d = c + (u > 0);
    for (int i = 0; i < count; i++) {
        float upper = a[i] + (b[i] - a[i]) * u, lower = c[i] + (d[i] - c[i]) * u;
        row[i] = upper + (lower - upper) * v;
    }
}

void raise_to_moved(struct plane to, struct plane plane, struct point by)
{
    float moved[RUN_LENGTH];
    for (int y = to.box.y0; y < to.box.y1; y++) {
        for (int x = to.box.x0; x < to.box.x1; x += RUN_LENGTH) {
            int count = MIN(to.box.x1 - x, RUN_LENGTH);
            float *row = plane_at(to, x, y);
            read_moved_row(moved, plane, by, x, y, count);
            for (int i = 0; i < count; i++)
                row[i] = MAX(row[i], moved[i]);
        }
    }
}

struct plane moved_plane(struct workspace *work, struct plane plane, struct point by)
{
    struct box from = plane.box, box = {from.x0 + ceil_int(by.x), from.y0 + ceil_int(by.y),
                                        from.x1 + floor_int(by.x), from.y1 + floor_int(by.y)};
    struct plane out = new_plane(work, box);
    for (int y = out.box.y0; y < out.box.y1; y++)
        read_moved_row(plane_at(out, box.x0, y), plane, by, box.x0, y, plane_width(out));
    free_plane(work, plane);
    return out;
}
