#include "draw/view.h"

#include <math.h>

static bool is_whole(float value, float slack)
{
    return fabsf(value - rintf(value)) <= slack;
}

bool is_aligned(const struct view *view, const sepglow_item *item)
{
    const float *m = view->matrix, *t = item->transform;
    if (m[3] != 0 || m[7] != 0 || m[11] * item->z + m[15] != 1 || item->sliced)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        float half = (float)(axis ? view->viewport.height : view->viewport.width) / 2;
        float x = m[axis] * half, y = m[4 + axis] * half;
        /* How many pixels along this axis one texel to the right, and one down, lead. */
        float right = x * t[0] + y * t[1], down = x * t[2] + y * t[3];
        float origin = x * t[4] + y * t[5] + (m[8 + axis] * item->z + m[12 + axis] + 1) * half;
        if (!is_whole(right, 5e-7f) || !is_whole(down, 5e-7f) ||
            fabsf(fabsf(right) + fabsf(down) - 1) > 0.5f || !is_whole(origin, 1.0f / 512))
            return false;
    }
    return true;
}

/* The pixels that one texel to the right, and one down, lead at the item's middle. */
static void find_steps(struct point steps[2], const struct view *view, const struct drawable *d)
{
    const float *m = view->matrix, *t = d->item.transform;
    float u = (float)(d->frame.x0 + d->frame.x1) / 2, v = (float)(d->frame.y0 + d->frame.y1) / 2;
    float x = t[0] * u + t[2] * v + t[4], y = t[1] * u + t[3] * v + t[5], z = d->item.z;
    float near = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
    float clip_x = (m[0] * x + m[4] * y + m[8] * z + m[12]) * near;
    float clip_y = (m[1] * x + m[5] * y + m[9] * z + m[13]) * near;
    for (size_t i = 0; i < 2; i++) {
        float dx = t[2 * i], dy = t[2 * i + 1], dw = m[3] * dx + m[7] * dy;
        steps[i].x = (m[0] * dx + m[4] * dy - clip_x * dw) * near * (float)view->viewport.width / 2;
        steps[i].y =
            (m[1] * dx + m[5] * dy - clip_y * dw) * near * (float)view->viewport.height / 2;
    }
}

/* Also for an item that has no area, or lies in the camera's plane. */
static float sane_pixel(float texels)
{
    return texels < 4096 ? MAX(texels, 1.0f / 4096) : 4096;
}

/*
 * Mixing two levels doubles the samples, so each serves alone for a while on both sides of its own
 * scale. These are in octaves, and keep a line's ink within 0.75 to 1.3 of its true amount.
 */
#define ALONE_BEFORE 0.15f
#define ALONE_AFTER 0.2f
#define FIRST_ALONE_AFTER 0.48f

static void choose_levels(struct zoom *zoom, const sepglow_mask *mask, float shrinkage)
{
    if (mask->kept.levels < 2 || shrinkage <= 1)
        return;
    float octaves = MIN(log2f(shrinkage), (float)(mask->kept.levels - 1));
    zoom->level = (int)(octaves + ALONE_BEFORE);
    float alone = zoom->level > 0 || mask->look.thin ? ALONE_AFTER : FIRST_ALONE_AFTER;
    zoom->mix = MAX(octaves - (float)zoom->level - alone, 0) / (1 - ALONE_BEFORE - alone);
}

struct zoom zoom_of(const struct view *view, const struct drawable *d)
{
    if (!d->mask || !depends_on_zoom(d->mask))
        return (struct zoom){1, 0, 0};
    struct point s[2];
    find_steps(s, view, d);
    float area = fabsf(s[0].x * s[1].y - s[0].y * s[1].x);
    struct zoom zoom = {sane_pixel(1 / sqrtf(area)), 0, 0};

    /* Levels follow the direction in which the item is shrunk the most. */
    float longer = sqrtf(MAX(s[0].x * s[0].x + s[1].x * s[1].x, s[0].y * s[0].y + s[1].y * s[1].y));
    float shrinkage = sane_pixel(longer / area) * d->look->resolution;
    choose_levels(&zoom, d->mask, shrinkage);
    return zoom;
}
