#include "cpu/dilate.h"

#include "cpu/contour.h"

/* Frees `from`, and returns the greatest of each pixel and its twelve taps. */
static struct plane tap_ring(struct workspace *work, struct plane from, float width, struct box box)
{
    static const float cosines[12] = {1,  0.8660254f,  0.5f,  0, -0.5f, -0.8660254f,
                                      -1, -0.8660254f, -0.5f, 0, 0.5f,  0.8660254f};
    struct plane out = new_plane(work, box);
    for (int y = out.box.y0; y < out.box.y1; y++)
        read_moved_row(plane_at(out, box.x0, y), from, (struct point){0, 0}, box.x0, y,
                       plane_width(out));
    for (int i = 0; i < 12; i++)
        raise_to_moved(out, from,
                       (struct point){width * cosines[i], width * cosines[(i + 3) % 12]});
    free_plane(work, from);
    return out;
}

/* Raises each value to the one above or below it, less 1 for each row between them. */
static void spread_along_columns(struct plane plane)
{
    ptrdiff_t width = plane_width(plane), height = plane.box.y1 - plane.box.y0;
    for (ptrdiff_t step = 1; step < 2 * height - 1; step++) {
        bool down = step < height;
        float *restrict row = plane.values + (down ? step : 2 * height - 2 - step) * width;
        const float *restrict last = down ? row - width : row + width;
        for (ptrdiff_t i = 0; i < width; i++)
            row[i] = MAX(row[i], last[i] - 1);
    }
}

static struct plane mark_reached(struct plane plane, float level, float value)
{
    for (size_t i = 0; i < plane_area(plane); i++)
        plane.values[i] = plane.values[i] >= level ? value : 0;
    return plane;
}

struct plane dilated_plane(struct workspace *work, struct plane alpha, struct dilation dilation,
                           struct box box)
{
    float level = silhouette_level(dilation.threshold);
    if (dilation.inward) {
        level = -level;
        for (size_t i = 0; i < plane_area(alpha); i++)
            alpha.values[i] = -alpha.values[i];
    }
    if (dilation.shape == SEPGLOW_SHAPE_RING12)
        return mark_reached(tap_ring(work, alpha, dilation.width, box), level, 1);

    /* Each value is the steps that are left, plus 1. A square has them all again for its rows.
     * The slack is for a width times a scale that falls just short of a whole number. */
    float steps = floorf(dilation.width + 1e-3f) + 1;
    spread_along_columns(mark_reached(alpha, level, steps));
    if (dilation.shape == SEPGLOW_SHAPE_SQUARE)
        mark_reached(alpha, 1, steps);
    alpha = transposed_plane(work, alpha);
    spread_along_columns(alpha);
    return mark_reached(cropped_plane(work, transposed_plane(work, alpha), box), 1, 1);
}
