#include "cpu/encode.h"

#include <string.h>

static void tint_over(run_colors rows, int count, sepglow_color tint, sepglow_color under)
{
    for (int i = 0; i < count; i++) {
        float alpha = rows[3][i] * tint.a, open = 1 - alpha;
        rows[0][i] = rows[0][i] * tint.r + under.r * open;
        rows[1][i] = rows[1][i] * tint.g + under.g * open;
        rows[2][i] = rows[2][i] * tint.b + under.b * open;
        rows[3][i] = alpha + under.a * open;
    }
}

PER_PIXEL uint32_t channel_bits(float steps, int channel)
{
    return (uint32_t)(int)(steps + 0.5f) << channel_shift(channel);
}

/* Only light can pass 1. No value is further below 0, and no alpha above 1, than rounding takes it.
 */
void encode_run(uint32_t *restrict words, run_colors rows, int count, sepglow_color tint,
                const sepglow_pixels *result)
{
    if (!is_opaque_white(tint) || result->background.a > 0)
        tint_over(rows, count, premultiply(tint), premultiply(result->background));
    if (result->premultiplied) {
        for (int i = 0; i < count; i++)
            words[i] = channel_bits(at_most_one(rows[0][i]) * 255, 0) |
                       channel_bits(at_most_one(rows[1][i]) * 255, 1) |
                       channel_bits(at_most_one(rows[2][i]) * 255, 2) |
                       channel_bits(rows[3][i] * 255, 3);
        return;
    }
    for (int i = 0; i < count; i++) {
        /* Straight alpha cannot hold added light, so alpha rises to carry it. */
        float r = at_most_one(rows[0][i]), g = at_most_one(rows[1][i]), b = at_most_one(rows[2][i]);
        float warm = MAX(r, g), cool = MAX(b, rows[3][i]), alpha = MAX(warm, cool);
        float gain = alpha * 255 + 0.5f >= 1 ? 255 / alpha : 0;
        words[i] = channel_bits(r * gain, 0) | channel_bits(g * gain, 1) |
                   channel_bits(b * gain, 2) | channel_bits(alpha * 255, 3);
    }
}

void write_run(struct canvas canvas, const uint8_t *pixels, struct pixel_run run, int zoom)
{
    struct box box = box_overlap(
        canvas.box, box_at(run.x * zoom, run.y * zoom, (struct size){run.count * zoom, zoom}));
    uint8_t *first = canvas_at(canvas, box.x0, box.y0);
    size_t bytes = (size_t)(box.x1 - box.x0) * 4;
    if (zoom == 1)
        memcpy(first, pixels, bytes);
    else
        for (int x = box.x0; x < box.x1; x++)
            memcpy(canvas_at(canvas, x, box.y0),
                   pixels + (ptrdiff_t)4 * ((x - run.x * zoom) / zoom), 4);
    for (int y = box.y0 + 1; y < box.y1; y++)
        memcpy(canvas_at(canvas, box.x0, y), first, bytes);
}
