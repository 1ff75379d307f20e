#include "gpu/draw/slices.h"

#include <math.h>

struct axis {
    float cuts[2], placed[2]; /* in the frame, and in the stretched item */
    float size;
    float squeeze; /* of borders that do not fit that size */
};

static struct axis cut_axis(int frame, float before, float after, float size)
{
    float squeeze = before + after > size ? size / (before + after) : 1;
    /* Squeezed borders meet, whatever the rounding. */
    float second = squeeze < 1 ? before * squeeze : MAX(size - after, before);
    return (struct axis){{before, (float)frame - after}, {before * squeeze, second}, size, squeeze};
}

/* From the stretched item back to the frame, around `at`. What lies outside the frame goes with the
 * border beside it. */
static void unstretch(const struct axis *axis, float at, float *scale, float *shift)
{
    bool last = at >= axis->placed[1];
    *scale = last || at <= axis->placed[0]
                 ? 1 / axis->squeeze
                 : (axis->cuts[1] - axis->cuts[0]) / (axis->placed[1] - axis->placed[0]);
    *shift = axis->cuts[last] - axis->placed[last] * *scale;
}

static int span_axis(struct span spans[MAX_SPANS], const struct axis *axis, float reach,
                     float glow_reach, float offset)
{
    /* An item with next to no size has none, and no scale that a float could hold. */
    if (axis->size < 1.0f / 1024)
        return 0;
    reach *= axis->squeeze;
    glow_reach *= axis->squeeze;
    float from = MIN(-reach, floorf(offset) - glow_reach);
    float end = axis->size + MAX(reach, ceilf(offset) + glow_reach);
    const float stops[] = {axis->placed[0], axis->placed[1], axis->placed[0] + offset,
                           axis->placed[1] + offset};
    int count = 0;
    for (; from < end; count++) {
        struct span *span = &spans[count];
        *span = (struct span){.from = from, .to = end};
        for (size_t i = 0; i < COUNT_OF(stops); i++)
            if (stops[i] > from)
                span->to = MIN(span->to, stops[i]);
        float middle = (from + span->to) / 2;
        unstretch(axis, middle, &span->scale, &span->shift);
        unstretch(axis, middle - offset, &span->glow_scale, &span->glow_shift);
        span->glow_shift -= offset * span->glow_scale;
        from = span->to;
    }
    return count;
}

void slice_item(struct slices *slices, const sepglow_item *item, struct size frame, float reach,
                float glow_reach, struct point offset)
{
    struct axis x = cut_axis(frame.width, item->slice_left, item->slice_right, item->sliced_width);
    struct axis y =
        cut_axis(frame.height, item->slice_top, item->slice_bottom, item->sliced_height);
    slices->counts[0] = span_axis(slices->spans[0], &x, reach, glow_reach, offset.x);
    slices->counts[1] = span_axis(slices->spans[1], &y, reach, glow_reach, offset.y);
}
