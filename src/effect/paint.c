/* From a paint to a brush for each layer. */
#include "effect/layers.h"
#include "effect/look.h"

#include <math.h>

/* An item that is scaled to almost nothing would otherwise have a fixed offset past any int. */
#define FURTHEST_OFFSET 1048576.0f

static const sepglow_ramp *ramp_of(const sepglow_paint *paint, int layer)
{
    return layer == GLOW_LAYER    ? paint->glow_ramp
           : layer == INNER_LAYER ? paint->inner_glow_ramp
                                  : paint->stroke_ramp;
}

/*
 * A separable blur ends in a square, which a strong glow would show. So its faintest values are
 * dropped, and what is left is round. That starts at STRONG_GLOW, or sooner where the last pixel
 * of a small blur would pass LAST_LIGHT. Up to EXACT_GLOW the formula holds to that last pixel.
 */
#define EXACT_GLOW 4.0f
#define STRONG_GLOW 8.0f
#define LAST_LIGHT (6.0f / 255)

static bool needs_floor(const struct layer *glow, float strength)
{
    return glow->fringe > 0 && strength > EXACT_GLOW &&
           (strength > STRONG_GLOW || strength * glow->last_value > LAST_LIGHT);
}

static float glow_floor(const struct layer *glow, float strength, struct size frame)
{
    /* Beside a frame that is small for its radius, the whole tail is fainter. */
    float grown = 2 * ((float)glow->reach - ceilf(glow->fringe)), sigma = glow->fringe / 3;
    float shorter = ((float)MIN(frame.width, frame.height) + grown) / sigma;
    float longer = ((float)MAX(frame.width, frame.height) + grown) / sigma;
    float scale = erff(longer * 0.354f) * (1 - expf(-3.3f * shorter));
    float tail = 0.0028f * scale * (1 - STRONG_GLOW / strength);
    return MAX(tail, glow->last_value - LAST_LIGHT / 2 / strength);
}

unsigned paint_wants(const struct look *look, const sepglow_paint *paint)
{
    unsigned wants = paint->flash.a > 0 ? WANTS_FLASH : 0;
    if (needs_floor(&look->layers[GLOW_LAYER], paint->glow_strength))
        wants |= WANTS_FLOOR;
    if (look->kept && layer_is_used(&look->layers[GLOW_LAYER]) &&
        (paint->glow_offset_x != 0 || paint->glow_offset_y != 0))
        wants |= WANTS_MOVED << GLOW_LAYER;
    for (int i = 0; i < MAX_LAYERS; i++)
        if (ramp_of(paint, i) && layer_is_used(&look->layers[i]))
            wants |= (unsigned)WANTS_RAMP << i;
    return wants;
}

bool paint_is_crisp(const struct look *look, const sepglow_paint *paint)
{
    return look->resolution == 1 && (look->kept || !look->resampled) && !paint->glow_offset_fixed &&
           paint->glow_offset_x == (float)floor_int(paint->glow_offset_x) &&
           paint->glow_offset_y == (float)floor_int(paint->glow_offset_y);
}

static struct point glow_offset(const sepglow_paint *paint, const float *t)
{
    struct point by = {paint->glow_offset_x, paint->glow_offset_y};
    if (!paint->glow_offset_fixed)
        return by;
    double area = (double)t[0] * t[3] - (double)t[1] * t[2];
    if (area == 0)
        return (struct point){0, 0};
    double x = ((double)t[3] * by.x - (double)t[2] * by.y) / area;
    double y = ((double)t[0] * by.y - (double)t[1] * by.x) / area;
    return (struct point){(float)CLAMP(x, -FURTHEST_OFFSET, FURTHEST_OFFSET),
                          (float)CLAMP(y, -FURTHEST_OFFSET, FURTHEST_OFFSET)};
}

/*
 * Smaller levels blur the glow and the sprite's edge apart. Beside a straight edge, that would
 * multiply the light that shows by `gain`. The factor is fitted to cancel it.
 */
static float glow_leak(const struct look *look, const struct brush *brush, struct zoom zoom)
{
    if (zoom.level == 0 && zoom.mix == 0)
        return 0;
    float variance = (ldexpf(1 + 3 * zoom.mix, 2 * zoom.level) - 1) / 4;
    float sigma =
        (brush->extent / 3 + fabsf(brush->offset.x) + fabsf(brush->offset.y)) * look->resolution;
    float gain = sqrtf(1 + 2 * variance / MAX(sigma * sigma, 0.25f));
    return 2.7f * (gain - 1);
}

/* Sets the two edges of a live stroke's band on one side of the contour. Lengths are in texels. */
static void lower_band(struct brush *brush, const struct look *look, const struct layer *layer,
                       const sepglow_paint *paint, float pixel)
{
    float unit = paint->stroke_in_pixels ? pixel : 1;
    float sides = look->layers[INSIDE_LAYER].key.beside ? 2 : 1;
    float softness = MIN(paint->stroke_softness * unit, 2 * layer->widest);
    float room = layer->widest - softness / 2;
    float gap = MIN(paint->stroke_gap * unit, room);
    float width = MIN(paint->stroke_width * unit / sides, room - gap);

    /* The distance away from the contour on this side is start + slope x the field. */
    float texel = 1 / look->resolution, outside = look->distance.outside * texel;
    float total = outside + look->distance.inside * texel;
    float start = layer->key.painted ? -outside : outside;
    float slope = layer->key.painted ? total : -total;
    /* The far edge must have faded out where the field ends. */
    float end = layer->widest + (look->distance.margin - 0.25f) * texel;
    float fade = MIN(pixel + softness, 2 * (end - gap - width));
    /* A little steeper, so that a pixel at the very end of the fade stays empty or full despite the
     * 8-bit steps of its distance. */
    fade -= MIN(total / 255, fade / 32);

    brush->edges[0] = -slope / fade;
    brush->edges[2] = (gap + width - start) / fade + 0.5f;
    if (gap > 0) {
        brush->edges[1] = brush->edges[0];
        brush->edges[3] = (gap - start) / fade + 0.5f;
    }
    brush->hollow[0] = slope * look->resolution; /* d + 2, in pixels */
    brush->hollow[1] = start * look->resolution + 2;
    brush->extent = layer->key.painted ? 0 : gap + width + fade / 2 + 0.5f;
    brush->ramp_start = (start - gap) / MAX(width, 1.0f / 64);
    brush->ramp_slope = slope / MAX(width, 1.0f / 64);
}

void lower_paint(struct brush brushes[MAX_LAYERS], const struct look *look,
                 const sepglow_paint *paint, const sepglow_item *item, struct size frame,
                 struct zoom zoom)
{
    for (int i = 0; i < MAX_LAYERS; i++) {
        const struct layer *layer = &look->layers[i];
        if (!layer_is_used(layer))
            continue;
        struct brush *brush = &brushes[i];
        *brush = (struct brush){.intensity = 1,
                                .extent = (float)layer->reach,
                                .ramp = ramp_of(paint, i),
                                .ramp_start = 1,
                                .ramp_slope = -1};
        sepglow_color color = paint->stroke_color;
        if (i == GLOW_LAYER) {
            color = paint->glow_color;
            brush->intensity = item->intensity;
            brush->strength[0] = paint->glow_strength * layer->gain;
            brush->strength[1] = brush->strength[0] * (1 - paint->glow_additive);
            if (needs_floor(layer, paint->glow_strength))
                brush->floor = glow_floor(layer, paint->glow_strength, frame);
            brush->fringe = paint->glow_strength <= 2 ? layer->fringe : 0;
            brush->offset = glow_offset(paint, item->transform);
            brush->leak = glow_leak(look, brush, zoom);
        } else if (i == INNER_LAYER) {
            color = paint->inner_glow_color;
            brush->strength[0] = paint->inner_glow_strength;
        } else if (look->live) {
            lower_band(brush, look, layer, paint, zoom.pixel);
            brush->shrunk = zoom.level > 0 ? 1 : zoom.mix;
        }
        brush->color = brush->ramp ? (sepglow_color){1, 1, 1, 1} : premultiply(color);
    }
}
