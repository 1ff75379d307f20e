#include "field.h"

#include <math.h>
#include <stdlib.h>

field new_field(sepglow_rect area)
{
    return (field){area, allocate((size_t)area.width * (size_t)area.height, sizeof(float))};
}

UNCHECKED float field_between(field f, double x, double y)
{
    int left = (int)floor(x), top = (int)floor(y);
    double u = x - left, v = y - top;
    return (float)((field_at(f, left, top) * (1 - u) + field_at(f, left + 1, top) * u) * (1 - v) +
                   (field_at(f, left, top + 1) * (1 - u) + field_at(f, left + 1, top + 1) * u) * v);
}

sepglow_rect grown(sepglow_rect area, int margin)
{
    return (sepglow_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                          area.height + 2 * margin};
}

field copy_field(field f)
{
    field out = new_field(f.area);
    memcpy(out.values, f.values, (size_t)f.area.width * (size_t)f.area.height * sizeof(float));
    return out;
}

field alpha_field(picture p, sepglow_rect area)
{
    field f = new_field(area);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, p.width, p.height}), x, y)
        *field_cell(f, x, y) = (float)pixel(p, x, y)[3] / 255;
    return f;
}

UNCHECKED static void add_scaled(float *restrict to, const float *restrict from, int count,
                                 float weight)
{
    int i = 0;
    for (; i + 4 <= count; i += 4) /* in a form that compilers vectorise at -O2 */
        for (int lane = 0; lane < 4; lane++)
            (to + i)[lane] += (from + i)[lane] * weight;
    for (; i < count; i++)
        to[i] += from[i] * weight;
}

field gaussian_field(field input, double radius)
{
    return cut_gaussian_field(input, radius, 4.5);
}

UNCHECKED field cut_gaussian_field(field input, double radius, double sigmas)
{
    double sigma = fmax(radius / 3, 1e-3), total = 0;
    int reach = (int)ceil(sigmas * sigma), width = input.area.width, height = input.area.height;
    for (int i = -reach; i <= reach; i++)
        total += exp(-i * i / (2 * sigma * sigma));

    field across = new_field(input.area), out = new_field(input.area);
    for (int vertical = 0; vertical < 2; vertical++) {
        for (ptrdiff_t y = 0; y < height; y++) {
            for (int i = -reach; i <= reach; i++) {
                float weight = (float)(exp(-i * i / (2 * sigma * sigma)) / total);
                if (!vertical && abs(i) < width)
                    add_scaled(across.values + y * width + (i < 0 ? -i : 0),
                               input.values + y * width + (i < 0 ? 0 : i), width - abs(i), weight);
                else if (vertical && y + i >= 0 && y + i < height)
                    add_scaled(out.values + y * width, across.values + (y + i) * width, width,
                               weight);
            }
        }
    }
    free(across.values);
    return out;
}

UNCHECKED field grid_field(field alpha, double radius)
{
    int offsets[10];
    for (int k = -5; k < 5; k++)
        offsets[k + 5] = (int)floor(k * radius / 5 + 0.5);
    field out = new_field(alpha.area);
    FOR_EACH_PIXEL (alpha.area, x, y) {
        int n = 0;
        for (int i = 0; i < 100; i++)
            n += field_at(alpha, x + offsets[i % 10], y + offsets[i / 10]) > 0.3f;
        *field_cell(out, x, y) = (float)n / 100;
    }
    return out;
}

typedef struct point {
    float x, y;
} point;

/* Along any line parallel to an axis, bilinear alpha is linear, so its crossings are exact. */
UNCHECKED static size_t trace_contour(field alpha, float threshold, point *points)
{
    enum { LINES = 8 };
    size_t count = 0;
    FOR_EACH_PIXEL (alpha.area, x, y) {
        int corners = 0;
        for (int i = 0; i < 4; i++)
            corners += reaches(field_at(alpha, x + i % 2, y + i / 2), threshold);
        for (int i = 0; i < 2 * LINES && corners % 4 != 0; i++) {
            bool down = i >= LINES;
            float at = (float)(i % LINES) / LINES;
            point from = {(float)x + (down ? at : 0), (float)y + (down ? 0 : at)};
            float a = field_between(alpha, from.x, from.y);
            float b =
                field_between(alpha, from.x + (down ? 0.0 : 1.0), from.y + (down ? 1.0 : 0.0));
            if (reaches(a, threshold) == reaches(b, threshold))
                continue;
            float part = fminf(fmaxf((threshold - a) / (b - a), 0), 1);
            if (points)
                points[count] = (point){from.x + (down ? 0 : part), from.y + (down ? part : 0)};
            count++;
        }
    }
    return count;
}

/* Halves the box again and again, keeping only the points that could be nearest within it. */
/* NOLINTNEXTLINE(misc-no-recursion) */
UNCHECKED static void find_nearest(field out, sepglow_rect box, point *points, size_t count,
                                   float far)
{
    float rx = (float)(box.width - 1) / 2, ry = (float)(box.height - 1) / 2;
    point centre = {(float)box.x + rx, (float)box.y + ry};
    float half = sqrtf(rx * rx + ry * ry), nearest = 1e12f;
#define SQUARED(p)                                                                                 \
    (((p).x - centre.x) * ((p).x - centre.x) + ((p).y - centre.y) * ((p).y - centre.y))
    for (size_t i = 0; i < count; i++)
        if (SQUARED(points[i]) < nearest)
            nearest = SQUARED(points[i]);
    nearest = sqrtf(nearest);
    if (half == 0 || nearest - half > far) {
        FOR_EACH_PIXEL (box, x, y)
            *field_cell(out, x, y) = nearest - half;
        return;
    }
    size_t kept = 0;
    float limit = nearest + 2 * half + 1e-3f;
    for (size_t i = 0; i < count; i++) {
        point p = points[i];
        if (SQUARED(p) <= limit * limit) {
            points[i] = points[kept];
            points[kept++] = p;
        }
    }
    sepglow_rect first = box, second = box;
    if (box.width > box.height) {
        second.x += first.width /= 2;
        second.width -= first.width;
    } else {
        second.y += first.height /= 2;
        second.height -= first.height;
    }
    find_nearest(out, first, points, kept, far);
    find_nearest(out, second, points, kept, far);
}

UNCHECKED field distance_field(field alpha, float threshold, float far)
{
    point *points = allocate(trace_contour(alpha, threshold, NULL), sizeof *points);
    field out = new_field(alpha.area);
    find_nearest(out, alpha.area, points, trace_contour(alpha, threshold, points), far);
    FOR_EACH_PIXEL (alpha.area, x, y)
        if (reaches(field_at(alpha, x, y), threshold))
            *field_cell(out, x, y) *= -1;
    free(points);
    return out;
}

UNCHECKED static float extreme(float a, float b, bool lowest)
{
    return (a < b) == lowest ? a : b;
}

UNCHECKED static field ring_field(field alpha, double width, bool lowest)
{
    field out = copy_field(alpha);
    for (int i = 0; i < 12; i++) {
        double dx = width * cos(i * M_PI / 6), dy = width * sin(i * M_PI / 6);
        FOR_EACH_PIXEL (alpha.area, x, y)
            *field_cell(out, x, y) =
                extreme(*field_cell(out, x, y), field_between(alpha, x + dx, y + dy), lowest);
    }
    return out;
}

UNCHECKED field extreme_field(field alpha, uint32_t stroke_shape, double width, bool lowest)
{
    if (stroke_shape == SEPGLOW_SHAPE_RING12)
        return ring_field(alpha, width, lowest);

    /* Within w is w steps to a neighbour: any of eight for a square, of four for a diamond. */
    field out = copy_field(alpha);
    for (int step = 0; step < (int)width; step++) {
        field before = out;
        out = new_field(alpha.area);
        FOR_EACH_PIXEL (alpha.area, x, y) {
            float value = field_at(before, x, y);
            for (int i = 0; i < 9; i++)
                if (stroke_shape == SEPGLOW_SHAPE_SQUARE || i % 2)
                    value = extreme(value, field_at(before, x + i % 3 - 1, y + i / 3 - 1), lowest);
            *field_cell(out, x, y) = value;
        }
        free(before.values);
    }
    return out;
}
