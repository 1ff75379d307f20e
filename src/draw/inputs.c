#include "draw/inputs.h"

#include "draw/kept_inputs.h"
#include "pack/sprite.h"

#include <math.h>

static void put_borrowed(struct lanes *lanes, const struct program_key *key,
                         const struct drawable *d, const struct dressing *dressing)
{
    float tie = key->sprite.nearest ? TIE_BREAK : 0;
    put_sprite(lanes, d->sprite, (struct mapping){1, {tie, tie}});
    for (int i = 0; i < MAX_LAYERS; i++) {
        if (!layer_is_used(&d->look->layers[i]) || key->layers[i].coverage == COVERAGE_NONE)
            continue;
        struct mapping pixels = texels_to_pixels(d->mask);
        struct point offset = dressing->brushes[i].offset;
        float nudge = key->layers[i].blocky ? tie : 0;
        pixels.origin.x += nudge - offset.x * pixels.scale;
        pixels.origin.y += nudge - offset.y * pixels.scale;
        put_fields(lanes, d->look, i, d->mask->fields, &d->mask->slot, pixels);
    }
}

/* As a CSS linear-gradient over the frame and the layer's reach. */
static struct slope linear_place(const struct drawable *d, const struct brush *brush, int reach)
{
    sepglow_rect given = brush->ramp->frame;
    struct box frame = box_at(given.x, given.y, (struct size){given.width, given.height});
    struct region r = box_region(box_grown(box_is_empty(frame) ? d->frame : frame, reach));
    float angle = fmodf(brush->ramp->angle, 360) * (float)(SEPGLOW_CLASSIC_PERIOD / 180);
    float x = sinf(angle), y = -cosf(angle);
    float length = (r.x1 - r.x0) * fabsf(x) + (r.y1 - r.y0) * fabsf(y);
    float middle =
        ((r.x0 + r.x1) / 2 + brush->offset.x) * x + ((r.y0 + r.y1) / 2 + brush->offset.y) * y;
    return (struct slope){0.5f - middle / length, x / length, y / length};
}

/* See shaders/ramp.glsl. */
static void put_ramp(struct lanes *lanes, const struct drawable *d, int index,
                     const struct brush *brush, float row)
{
    const sepglow_ramp *ramp = brush->ramp;
    float shift = ramp->shift == 0 ? 0 : 1 + (ramp->shift - floorf(ramp->shift));
    put_values(
        lanes, lane_of(lanes, INPUT_RAMP, index),
        (const float[]){ramp->kind == SEPGLOW_RAMP_LINEAR ? 0 : brush->ramp_slope, row, shift}, 3);
    put_slope(lanes, lane_of(lanes, INPUT_RAMP_AT, index),
              ramp->kind == SEPGLOW_RAMP_LINEAR
                  ? linear_place(d, brush, d->look->layers[index].reach)
                  : (struct slope){brush->ramp_start, 0, 0});
}

static sepglow_color color_times(sepglow_color c, sepglow_color tint, float rgb, float alpha)
{
    return (sepglow_color){c.r * tint.r * rgb, c.g * tint.g * rgb, c.b * tint.b * rgb, c.a * alpha};
}

/* `tint` is the part of the item's that goes into the colours. */
static void put_brush(struct lanes *lanes, const struct layer_key *layer, int index,
                      const struct brush *brush, sepglow_color tint, float unflashed)
{
    float rgb = layer->painted ? unflashed : 1;
    int color = lane_of(lanes, INPUT_COLOR, index);
    if (lanes->layout->paint_vectors) {
        put_color(lanes, color, color_times(brush->color, tint, rgb, 1));
        lanes->at[lane_of(lanes, INPUT_INTENSITY, index)] = brush->intensity;
    } else {
        put_packed_color(lanes, color,
                         color_times(brush->color, tint, rgb * brush->intensity, brush->intensity));
    }
    int strength = lane_of(lanes, INPUT_STRENGTH, index);
    lanes->at[strength] = brush->strength[0];
    if (layer->coverage == COVERAGE_LIGHT)
        lanes->at[strength + 1] = brush->strength[1];
    lanes->at[lane_of(lanes, INPUT_FLOOR, index)] = brush->floor;
    lanes->at[lane_of(lanes, INPUT_SHRUNK, index)] = brush->shrunk;
    lanes->at[lane_of(lanes, INPUT_LEAK, index)] = brush->leak;
    if (layer->coverage == COVERAGE_EDGES)
        put_values(lanes, lane_of(lanes, INPUT_EDGES, index), brush->edges, 4);
    if (layer->hollow)
        put_values(lanes, lane_of(lanes, INPUT_HOLLOW, index), brush->hollow, 2);
}

/* See shaders/composite.frag. */
static void put_foreground(struct lanes *lanes, const sepglow_paint *paint, sepglow_color tint)
{
    sepglow_color color = premultiply(paint->foreground);
    color = color_times(color, tint, tint.a * (1 - paint->flash.a), 0);
    if (paint->sprite_mode != SEPGLOW_SPRITE_SHOW)
        color = (sepglow_color){paint->sprite_mode == SEPGLOW_SPRITE_HIDE ? -2.0f : -1.0f, 0, 0, 0};
    color.a = tint.a;
    put_color(lanes, lane_of(lanes, INPUT_FOREGROUND, 0), color);

    if (paint->flash.a == 0)
        return;
    sepglow_color flash = color_times(paint->flash, tint, paint->flash.a, 0);
    int lane = lane_of(lanes, INPUT_FLASH, 0);
    if (lanes->layout->paint_vectors)
        put_values(lanes, lane, (const float[]){flash.r, flash.g, flash.b}, 3);
    else
        put_packed_color(lanes, lane, flash);
}

void put_item(struct lanes *lanes, const struct program_key *key, const struct drawable *d,
              const struct dressing *dressing, const float rows[MAX_LAYERS])
{
    (d->look->kept ? put_kept : put_borrowed)(lanes, key, d, dressing);

    /* A paint in uniforms is tinted by the shader, so that items with one paint share a call. */
    sepglow_color tint = d->item.tint;
    if (lanes->layout->paint_vectors) {
        put_color(lanes, lane_of(lanes, INPUT_TINT, 0), premultiply(tint));
        tint = (sepglow_color){1, 1, 1, 1};
    }
    put_foreground(lanes, d->paint, tint);
    for (int i = 0; i < MAX_LAYERS; i++) {
        const struct brush *brush = &dressing->brushes[i];
        if (!layer_is_used(&d->look->layers[i]))
            continue;
        put_brush(lanes, &key->layers[i], i, brush, tint, 1 - d->paint->flash.a);
        if (brush->ramp)
            put_ramp(lanes, d, i, brush, rows[i]);
    }
}
