#include "gpu/effect/paint.h"

#include <math.h>

/* An item that is scaled to almost nothing would otherwise have a fixed offset past any int. */
#define FURTHEST_OFFSET 1048576.0f

/*
 * A separable blur ends in a square, which a strong glow would show. So its faintest values are
 * dropped, and what is left is round. That starts at STRONG_GLOW, or sooner where the last pixel
 * of a small blur would pass LAST_LIGHT. Up to EXACT_GLOW the formula holds to that last pixel.
 */
#define EXACT_GLOW 4.0f
#define STRONG_GLOW 8.0f
#define LAST_LIGHT (6.0f / 255)

/*
 * The fade runs from here to 1.8 times this, which a straight edge gives at about 5/6 of the
 * radius. A narrower or lower fade follows the steps of a kept field, and leaves small discs out of
 * round.
 */
#define FAINTEST 0.0038f

unsigned paint_wants(const sepglow_paint *p)
{
    return (p->flash.a > 0 || p->sprite_mode == SEPGLOW_SPRITE_OVERLAY ? WANTS_FACE : 0u) |
           (p->glow_emission != 1 || p->glow_knockout != 1 ? WANTS_LIGHT : 0u) |
           (p->glow_strength > EXACT_GLOW ? WANTS_FLOOR : 0u) |
           (p->glow_offset_x != 0 || p->glow_offset_y != 0 ? WANTS_MOVED : 0u) |
           (p->stroke_softness > 0 || p->stroke_gap > 0 ? WANTS_RIBBON : 0u) |
           (p->stroke_in_pixels ? WANTS_IN_PIXELS : 0u) | (p->fill_ramp ? WANTS_FILL : 0u) |
           (p->glow_ramp ? WANTS_GLOW_RAMP : 0u) | (p->stroke_ramp ? WANTS_STROKE_RAMP : 0u) |
           (p->inner_glow_ramp ? WANTS_INNER_RAMP : 0u);
}

unsigned look_heeds(const struct look *look)
{
    const struct effect *effects = look->effects;
    unsigned heeds = WANTS_FACE | WANTS_FILL;
    if (effect_is_used(&effects[GLOW_EFFECT]))
        heeds |= WANTS_LIGHT | WANTS_GLOW_RAMP | (look->kept ? WANTS_MOVED : 0u) |
                 (effects[GLOW_EFFECT].fringe > 0 ? WANTS_FLOOR : 0u);
    if (effect_is_used(&effects[STROKE_EFFECT]) || effect_is_used(&effects[INSIDE_EFFECT]))
        heeds |= WANTS_STROKE_RAMP | (look->live ? WANTS_RIBBON | WANTS_IN_PIXELS : 0u);
    if (effect_is_used(&effects[INNER_EFFECT]))
        heeds |= WANTS_INNER_RAMP;
    return heeds;
}

/* The vector in the item's texels that its transform takes to this one. */
static struct point untransformed(struct point by, const float *t)
{
    double area = (double)t[0] * t[3] - (double)t[1] * t[2];
    if (area == 0)
        return (struct point){0, 0};
    double x = ((double)t[3] * by.x - (double)t[2] * by.y) / area;
    double y = ((double)t[0] * by.y - (double)t[1] * by.x) / area;
    return (struct point){(float)CLAMP(x, -FURTHEST_OFFSET, FURTHEST_OFFSET),
                          (float)CLAMP(y, -FURTHEST_OFFSET, FURTHEST_OFFSET)};
}

struct point glow_offset(const sepglow_paint *paint, const float transform[6])
{
    struct point by = {paint->glow_offset_x, paint->glow_offset_y};
    return paint->glow_offset_fixed ? untransformed(by, transform) : by;
}

struct point direction_in_item(struct point direction, const float transform[6])
{
    struct point way = untransformed(direction, transform);
    float length = sqrtf(way.x * way.x + way.y * way.y);
    return length > 0 ? (struct point){way.x / length, way.y / length} : direction;
}

float glow_tail(const struct effect *glow, struct size frame)
{
    if (!(glow->fringe > 0))
        return 0;
    float grown = 2 * ((float)glow->reach - ceilf(glow->fringe)), sigma = glow->fringe / 3;
    float shorter = ((float)MIN(frame.width, frame.height) + grown) / sigma;
    float longer = ((float)MAX(frame.width, frame.height) + grown) / sigma;
    /* The first factor is the share of a Gaussian that the longer side spans: 0.354 is 1 / sqrt(8).
     * The second is the share of its tail that the shorter side spans: at 3 sigma, the tail falls
     * by a factor of exp(3.3) for each further sigma. */
    return erff(longer * 0.354f) * (1 - expf(-3.3f * shorter));
}

float glow_floor(const struct effect *glow, float tail, float strength)
{
    if (!(glow->fringe > 0 && strength > EXACT_GLOW &&
          (strength > STRONG_GLOW || strength * glow->last_value > LAST_LIGHT)))
        return 0;
    return MAX(FAINTEST * tail * (1 - STRONG_GLOW / strength),
               glow->last_value - LAST_LIGHT / 3 / strength);
}

struct slope linear_place(struct region over, struct point direction)
{
    float x = direction.x, y = direction.y;
    float per_texel = 1 / ((over.x1 - over.x0) * fabsf(x) + (over.y1 - over.y0) * fabsf(y));
    float middle = ((over.x0 + over.x1) * x + (over.y0 + over.y1) * y) / 2;
    return (struct slope){0.5f - middle * per_texel, x * per_texel, y * per_texel};
}
