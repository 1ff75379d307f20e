/* From a finished run to bytes. */
#ifndef SEPGLOW_CPU_ENCODE_H
#define SEPGLOW_CPU_ENCODE_H

#include "cpu/gradient.h"

static inline bool is_opaque_white(sepglow_color color)
{
    return color.r == 1 && color.g == 1 && color.b == 1 && color.a == 1;
}

/* Applies the tint, and the result's background and kind of alpha. It changes the rows. */
INTERNAL void encode_run(uint32_t *restrict words, run_colors rows, int count, sepglow_color tint,
                         const sepglow_pixels *result);

/* Each pixel becomes a square of `zoom` pixels, as far as the canvas has room. */
INTERNAL void write_run(struct canvas canvas, const uint8_t *pixels, struct pixel_run run,
                        int zoom);

#endif
