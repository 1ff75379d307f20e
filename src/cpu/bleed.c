#include "cpu/bleed.h"

#include <string.h>

static void take_nearest_color(struct canvas canvas, int x, int y)
{
    static const int8_t nearest_first[][2] = {
        {-1, 0},  {1, 0},  {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1},
        {-2, 0},  {2, 0},  {0, -2}, {0, 2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1},
        {-1, -2}, {1, -2}, {-1, 2}, {1, 2}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(nearest_first); i++) {
        const uint8_t *from = canvas_at(canvas, x + nearest_first[i][0], y + nearest_first[i][1]);
        if (from[ALPHA_CHANNEL]) {
            memcpy(canvas_at(canvas, x, y), from, 3);
            return;
        }
    }
}

PER_PIXEL uint32_t alpha_bits(const uint8_t *row, ptrdiff_t x)
{
    uint32_t word;
    memcpy(&word, row + 4 * x, 4);
    return word & 255u << channel_shift(ALPHA_CHANNEL);
}

/* The search is spared for pixels with nothing visible in reach, which most clear ones are. */
static void bleed_run(struct canvas canvas, struct pixel_run run)
{
    uint32_t columns[RUN_LENGTH + 2 * BLEED_APRON], wanted[RUN_LENGTH], any = 0;
    const uint8_t *row = canvas_at(canvas, run.x - BLEED_APRON, run.y);
    size_t stride = canvas.stride;
    for (int i = 0; i < run.count + 2 * BLEED_APRON; i++)
        columns[i] = alpha_bits(row - 2 * stride, i) | alpha_bits(row - stride, i) |
                     alpha_bits(row, i) | alpha_bits(row + stride, i) |
                     alpha_bits(row + 2 * stride, i);
    for (int i = 0; i < run.count; i++) {
        uint32_t near =
            columns[i] | columns[i + 1] | columns[i + 2] | columns[i + 3] | columns[i + 4];
        any |= wanted[i] = alpha_bits(row, i + BLEED_APRON) ? 0 : near;
    }
    for (int i = 0; i < run.count && any; i++)
        if (wanted[i])
            take_nearest_color(canvas, run.x + i, run.y);
}

void bleed_canvas(struct canvas canvas, struct box box)
{
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x += RUN_LENGTH)
            bleed_run(canvas, (struct pixel_run){x, y, MIN(box.x1 - x, RUN_LENGTH)});
}
