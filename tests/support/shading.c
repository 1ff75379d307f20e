#include "shading.h"

#include <math.h>

static float unit_range(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

band band_of(const look *l, float pixel_size)
{
    const sepglow_paint *p = &l->paint;
    float share = l->recipe.stroke_position == SEPGLOW_POSITION_CENTER ? 0.5f : 1;
    float unit = p->stroke_in_pixels ? pixel_size : 1, left = share * l->recipe.stroke_width;
    /* The softness is served first, then the gap, then the width. */
    float half_softness = fminf(fmaxf(p->stroke_softness, 0) * unit / 2, left);
    left -= half_softness;
    float gap = fminf(fmaxf(p->stroke_gap, 0) * unit, left);
    left -= gap;
    return (band){gap, fminf(share * fmaxf(p->stroke_width, 0) * unit, left),
                  pixel_size + 2 * half_softness};
}

float band_cover(band b, float d, float doubt)
{
    float far = unit_range((b.gap + b.width + doubt - d) / b.fade + 0.5f);
    float near = b.gap > 0 ? unit_range((b.gap - doubt - d) / b.fade + 0.5f) : 0;
    return unit_range(far - near);
}

float linear_place_in(const sepglow_ramp *ramp, sepglow_rect frame, int reach, float x, float y)
{
    if (ramp->frame.width > 0 && ramp->frame.height > 0)
        frame = ramp->frame;
    /* CSS puts 0 and 1 at the corners that lie furthest back and forward along the direction. */
    double angle = ramp->angle * M_PI / 180, first = INFINITY, last = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        int cx = corner % 2 ? frame.x + frame.width + reach : frame.x - reach;
        int cy = corner / 2 ? frame.y + frame.height + reach : frame.y - reach;
        first = fmin(first, cx * sin(angle) - cy * cos(angle));
        last = fmax(last, cx * sin(angle) - cy * cos(angle));
    }
    return (float)((x * sin(angle) - y * cos(angle) - first) / (last - first));
}

void ramp_color(float out[4], const sepglow_ramp *ramp, float u)
{
    u = unit_range(u);
    if (ramp->shift != 0)
        u = u + ramp->shift - floorf(u + ramp->shift);
    uint32_t passed = 0;
    while (passed < ramp->stop_count && ramp->stops[passed].place <= u)
        passed++;
    sepglow_stop from = ramp->stops[passed ? passed - 1 : 0];
    sepglow_stop to = ramp->stops[passed < ramp->stop_count ? passed : passed - 1];
    float t = to.place > from.place ? (u - from.place) / (to.place - from.place) : 0;
    float a = from.color.a * (1 - t), b = to.color.a * t;
    out[0] = from.color.r * a + to.color.r * b;
    out[1] = from.color.g * a + to.color.g * b;
    out[2] = from.color.b * a + to.color.b * b;
    out[3] = a + b;
}

sepglow_ramp ramp_through(const uint32_t *colors, int count)
{
    INIT(ramp, ramp);
    ramp.stop_count = (uint32_t)count;
    for (int i = 0; i < count; i++) {
        float parts[4];
        for (int c = 0; c < 4; c++)
            parts[c] = (float)(colors[i] >> (24 - 8 * c) & 255) / 255;
        ramp.stops[i] = (sepglow_stop){i ? (float)i / (float)(count - 1) : 0,
                                       {parts[0], parts[1], parts[2], parts[3]}};
    }
    return ramp;
}

sepglow_ramp fire_ramp(void)
{
    return ramp_through((const uint32_t[]){0xffffffff, 0xffc000ff, 0xe0004080}, 3);
}

look live_look(uint32_t position, float widest)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, widest);
    l.recipe.stroke_live = 1;
    l.recipe.stroke_position = position;
    l.paint.stroke_color = (sepglow_color){1, 1, 1, 1};
    return l;
}
