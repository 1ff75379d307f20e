/*
 * Every pass makes each of its rows a weighted sum of other rows, and a transposition turns the
 * picture for the other axis. A wide Gaussian is reduced with a cubic B-spline, blurred, and
 * enlarged with the same spline, so that a pixel costs the same at any radius.
 */
#include "cpu/blur.h"

/* A reduced picture has at least this many pixels to a sigma. The splines then miss the Gaussian by
 * less than a tenth of an 8-bit step. */
#define LEAST_SIGMA 1.75f

/* The kernel ends at this many sigmas. */
#define KERNEL_SIGMAS 3.7f

enum { MOST_KERNEL_REACH = 13 /* 2 * LEAST_SIGMA * KERNEL_SIGMAS */ };

struct blur_plan {
    int pitch;   /* pixels to one of the reduced picture */
    float sigma; /* there */
    int reach;   /* of the kernel there */
};

static struct blur_plan plan_blur(float radius)
{
    float sigma = radius / 3;
    int pitch = MAX((int)(sigma / LEAST_SIGMA), 1);
    if (pitch > 1) /* Each of the two splines has a variance of 1/3. */
        sigma = sqrtf(sigma * sigma / (float)(pitch * pitch) - 2.0f / 3);
    return (struct blur_plan){pitch, sigma,
                              MIN(ceil_int(KERNEL_SIGMAS * sigma), MOST_KERNEL_REACH)};
}

int blur_apron(float radius)
{
    struct blur_plan plan = plan_blur(radius);
    return plan.pitch > 1 ? (plan.reach + 4) * plan.pitch : plan.reach;
}

/*
 * Weighs `count` rows, from the run's own on. The sum goes from the first to the last, so leaving
 * out rows of zeros changes no bit.
 */
static void weigh_rows(float *restrict sum, struct plane from, struct pixel_run run,
                       const float *weights, int count)
{
    ptrdiff_t step = plane_width(from);
    int y = MAX(run.y, from.box.y0), end = MIN(run.y + count, from.box.y1);
    bool started = false;
    for (; y < end; y += 4, started = true) {
        int left = end - y;
        const float *w = weights + (y - run.y), *a = plane_at(from, run.x, y);
        const float *b = left > 1 ? a + step : a, *c = left > 2 ? b + step : a;
        const float *d = left > 3 ? c + step : a;
        float wa = w[0], wb = left > 1 ? w[1] : 0, wc = left > 2 ? w[2] : 0;
        float wd = left > 3 ? w[3] : 0;
        if (started)
            for (int i = 0; i < run.count; i++)
                sum[i] = sum[i] + a[i] * wa + b[i] * wb + c[i] * wc + d[i] * wd;
        else
            for (int i = 0; i < run.count; i++)
                sum[i] = 0 + a[i] * wa + b[i] * wb + c[i] * wc + d[i] * wd;
    }
    if (!started)
        set_row(sum, run.count, 0);
}

/* Frees `from`. Row y of the result, from y0 up to y1, weighs the rows around row y * pitch. */
static struct plane filter_rows(struct workspace *work, struct plane from, int y0, int y1,
                                int pitch, const float *weights, int reach)
{
    struct plane out = new_plane(work, (struct box){from.box.x0, y0, from.box.x1, y1});
    for (int y = out.box.y0; y < out.box.y1; y++)
        weigh_rows(plane_at(out, out.box.x0, y), from,
                   (struct pixel_run){out.box.x0, y * pitch - reach, plane_width(out)}, weights,
                   2 * reach + 1);
    free_plane(work, from);
    return out;
}

static float cubic_spline(float x)
{
    float far = MAX(2 - fabsf(x), 0), near = MAX(1 - fabsf(x), 0);
    return (far * far * far - 4 * near * near * near) / 6;
}

static struct plane reduce_rows(struct workspace *work, struct plane from, int pitch)
{
    if (pitch == 1)
        return from;
    int reach = 2 * pitch - 1;
    struct plane weights = new_plane(work, (struct box){-reach, 0, reach + 1, 1});
    for (int x = weights.box.x0; x < weights.box.x1; x++)
        *plane_at(weights, x, 0) = cubic_spline((float)x / (float)pitch) / (float)pitch;
    struct plane out =
        filter_rows(work, from, floor_div(from.box.y0, pitch) - 1,
                    floor_div(from.box.y1 - 1, pitch) + 3, pitch, weights.values, reach);
    free_plane(work, weights);
    return out;
}

static struct blurred with_every_row(struct plane plane)
{
    return (struct blurred){plane.box, plane, 0, 1};
}

/* Blurs the reduced rows that those from y0 up to y1 are made from. */
static struct blurred blur_rows(struct workspace *work, struct plane from, struct blur_plan plan,
                                const float *kernel, int y0, int y1)
{
    int pitch = plan.pitch;
    if (pitch == 1)
        return with_every_row(filter_rows(work, from, y0, y1, 1, kernel, plan.reach));
    struct plane rows = filter_rows(work, from, floor_div(y0, pitch) - 1,
                                    floor_div(y1 - 1, pitch) + 3, 1, kernel, plan.reach);
    return (struct blurred){{rows.box.x0, y0, rows.box.x1, y1}, rows, 0, pitch};
}

const float *read_blurred(float *room, const struct blurred *blurred, struct pixel_run run)
{
    int pitch = blurred->pitch, y = run.y - blurred->top;
    if (pitch == 1)
        return plane_at(blurred->rows, run.x, y);
    run.y = floor_div(y, pitch) - 1;
    float weights[4];
    for (int i = 0; i < 4; i++)
        weights[i] = cubic_spline((float)(y - (run.y + i) * pitch) / (float)pitch);
    weigh_rows(room, blurred->rows, run, weights, 4);
    return room;
}

struct plane blurred_plane(struct workspace *work, struct blurred blurred)
{
    if (blurred.pitch == 1)
        return (struct plane){blurred.box, blurred.rows.values};
    struct plane out = new_plane(work, blurred.box);
    for (int y = out.box.y0; y < out.box.y1; y++)
        read_blurred(plane_at(out, out.box.x0, y), &blurred,
                     (struct pixel_run){out.box.x0, y, plane_width(out)});
    free_plane(work, blurred.rows);
    return out;
}

struct blurred moved_blur(struct workspace *work, struct blurred blurred, struct point by)
{
    int x = (int)by.x, y = (int)by.y;
    if ((float)x != by.x || (float)y != by.y)
        return with_every_row(moved_plane(work, blurred_plane(work, blurred), by));
    blurred.box = box_moved(blurred.box, x, y);
    blurred.rows.box = box_moved(blurred.rows.box, x, 0);
    blurred.top += y;
    return blurred;
}

static struct plane clear_plane(struct workspace *work, struct box box)
{
    struct plane out = new_plane(work, box);
    for (int y = out.box.y0; y < out.box.y1; y++)
        set_row(plane_at(out, box.x0, y), plane_width(out), 0);
    return out;
}

struct blurred blur_by_gaussian(struct workspace *work, struct plane input, float radius,
                                struct box box)
{
    if (!input.values)
        return with_every_row(clear_plane(work, box));
    struct blur_plan plan = plan_blur(radius);
    float kernel[2 * MOST_KERNEL_REACH + 1] = {0}, total = 0;
    for (int i = -plan.reach; i <= plan.reach; i++)
        total += kernel[i + plan.reach] =
            expf((float)(-i * i) / MAX(2 * plan.sigma * plan.sigma, 1e-6f));
    for (int i = 0; i <= 2 * plan.reach; i++)
        kernel[i] /= total;

    struct plane turned = transposed_plane(work, reduce_rows(work, input, plan.pitch));
    turned = reduce_rows(work, turned, plan.pitch);
    turned = blurred_plane(work, blur_rows(work, turned, plan, kernel, box.x0, box.x1));
    return blur_rows(work, transposed_plane(work, turned), plan, kernel, box.y0, box.y1);
}

/* Frees `from`, and returns the rows from y0 up to y1, each the sum of ten, transposed. */
static struct plane count_rows(struct workspace *work, struct plane from, float radius, int y0,
                               int y1)
{
    struct plane out = clear_plane(work, (struct box){from.box.x0, y0, from.box.x1, y1});
    for (int y = out.box.y0; y < out.box.y1; y++) {
        for (int k = -5; k < 5; k++) {
            int at = y + (int)floor(k * (double)radius / 5 + 0.5);
            if (at < from.box.y0 || at >= from.box.y1)
                continue;
            float *sum = plane_at(out, out.box.x0, y);
            const float *row = plane_at(from, out.box.x0, at);
            for (int i = 0; i < plane_width(out); i++)
                sum[i] += row[i];
        }
    }
    free_plane(work, from);
    return transposed_plane(work, out);
}

struct blurred blur_by_grid(struct workspace *work, struct plane input, float radius,
                            struct box box)
{
    if (!input.values)
        return with_every_row(clear_plane(work, box));
    for (size_t i = 0; i < plane_area(input); i++)
        input.values[i] = input.values[i] > 0.3f ? 1 : 0;
    struct plane out =
        count_rows(work, count_rows(work, input, radius, box.y0, box.y1), radius, box.x0, box.x1);
    for (size_t i = 0; i < plane_area(out); i++)
        out.values[i] /= 100;
    return with_every_row(out);
}
