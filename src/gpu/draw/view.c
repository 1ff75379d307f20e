#include "gpu/draw/view.h"

#include "gpu/program/composite.h"

#include <math.h>

void set_view(struct view *view, const sepglow_target *target, struct size viewport,
              enum compiling compiling, enum tier least)
{
    float *numbers = view->camera.view;
    view->mode = target->mode;
    view->compiling = compiling;
    view->least = target->mode == SEPGLOW_MODE_REPLACE_STRAIGHT ? MAX(least, TIER_RICH) : least;
    view->purpose = FOR_ANY_TARGET;
    view->flat = target->matrix[3] == 0 && target->matrix[7] == 0;
    memcpy(view->camera.matrix, target->matrix, sizeof target->matrix);
    numbers[0] = (float)viewport.width / 2;
    numbers[1] = (float)viewport.height / 2;
    numbers[2] = replaces(view) ? 0 : 0.5f;
    numbers[3] = replaces(view);
    view->aligned_camera = view->camera;
    view->aligned_camera.view[2] = 0;
}

static bool is_whole(float value)
{
    float size = fabsf(value);
    return size < (float)(1 << 24) && fabsf(size - (float)(int)(size + 0.5f)) <= PIXEL_SLACK;
}

bool is_aligned(const struct view *view, const sepglow_item *item)
{
    const float *m = view->camera.matrix, *t = item->transform;
    if (!view->flat || m[11] * item->z + m[15] != 1 || item->sliced)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        float half = view->camera.view[axis], x = m[axis] * half, y = m[4 + axis] * half;
        /* How many pixels along this axis one texel to the right, and one down, lead. */
        float right = fabsf(x * t[0] + y * t[1]), down = fabsf(x * t[2] + y * t[3]);
        float origin = x * t[4] + y * t[5] + (m[8 + axis] * item->z + m[12 + axis] + 1) * half;
        if (!is_unit_step(right, down) || !is_whole(origin))
            return false;
    }
    return true;
}

/* The pixels that one texel to the right, and one down, lead at the item's middle. */
static inline void find_steps(struct point steps[2], const struct view *view,
                              const struct drawable *d)
{
    const float *m = view->camera.matrix, *t = d->item->transform;
    float z = d->item->z, near = 1 / (m[11] * z + m[15]), clip_x = 0, clip_y = 0;
    if (!view->flat) {
        const struct subject *s = d->subject;
        float u = s->origin.x + (float)s->frame[2] / 2, v = s->origin.y + (float)s->frame[3] / 2;
        float x = t[0] * u + t[2] * v + t[4], y = t[1] * u + t[3] * v + t[5];
        near = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
        clip_x = (m[0] * x + m[4] * y + m[8] * z + m[12]) * near;
        clip_y = (m[1] * x + m[5] * y + m[9] * z + m[13]) * near;
    }
    for (size_t i = 0; i < 2; i++) {
        float dx = t[2 * i], dy = t[2 * i + 1], dw = m[3] * dx + m[7] * dy;
        steps[i].x = (m[0] * dx + m[4] * dy - clip_x * dw) * near * view->camera.view[0];
        steps[i].y = (m[1] * dx + m[5] * dy - clip_y * dw) * near * view->camera.view[1];
    }
}

bool keeps_shape(const struct view *view, const struct drawable *d)
{
    struct point s[2];
    find_steps(s, view, d);
    float right = s[0].x * s[0].x + s[0].y * s[0].y, down = s[1].x * s[1].x + s[1].y * s[1].y;
    float shear = s[0].x * s[1].x + s[0].y * s[1].y;
    /* This much changes a width by a hundredth. */
    return view->flat && fabsf(right - down) + 2 * fabsf(shear) <= 0.02f * (right + down);
}

float squared_shrinkage(const struct view *view, const struct drawable *d)
{
    struct point s[2];
    find_steps(s, view, d);
    float area = s[0].x * s[1].y - s[0].y * s[1].x, n = d->subject->resolution;
    float longer = MAX(s[0].x * s[0].x + s[1].x * s[1].x, s[0].y * s[0].y + s[1].y * s[1].y);
    return longer * n * n / (area * area);
}

/* What a squared shrinkage is, so many hundredths of an octave from 1. The compiler works it out.
 */
#define SQUARED_AT(hundredths) exp2f((float)(hundredths) / 50)

bool lies_between_levels(const struct view *view, const struct drawable *d)
{
    float squared = squared_shrinkage(view, d);
    if (!(squared > SQUARED_AT(ALONE_AFTER)))
        return false;
    const sepglow_mask *mask = d->mask;
    float alone = mask->look.thin ? SQUARED_AT(ALONE_AFTER) : SQUARED_AT(FIRST_ALONE_AFTER);
    for (int level = 0; level + 1 < mask->kept.levels; level++) {
        if (squared < SQUARED_AT(100 - ALONE_BEFORE))
            return squared > alone;
        squared /= 4;
        alone = SQUARED_AT(ALONE_AFTER);
    }
    return false;
}
