/* The sprite as the effects see it: premultiplied, enlarged, and clear outside its frame. */
#ifndef SEPGLOW_CPU_ART_H
#define SEPGLOW_CPU_ART_H

#include "cpu/plane.h"

#include <sepglow/style.h>

enum { ALPHA_CHANNEL = 3 };

/* Bytes of R, G, B and A, for the pixels of a box. */
struct canvas {
    struct box box;
    uint8_t *data;
    size_t stride;
};

static inline uint8_t *canvas_at(struct canvas canvas, int x, int y)
{
    return canvas.data + (size_t)(y - canvas.box.y0) * canvas.stride +
           (size_t)(x - canvas.box.x0) * 4;
}

/* Fills `to`, whose box lies within that of `from`. */
INTERNAL void copy_canvas(struct canvas to, struct canvas from);

/* Where a channel lies in a pixel that is read as one word. */
PER_PIXEL int channel_shift(int channel)
{
    const union {
        uint32_t word;
        uint8_t bytes[4];
    } shifts = {24 << 24 | 16 << 16 | 8 << 8};
    return shifts.bytes[channel];
}

struct art {
    struct canvas texels; /* all of the frame, or as much as will be read */
    bool premultiplied, blocky;
    float scale;
    struct size frame; /* in texels */
    struct box extent; /* the pixels that may not be clear */
};

INTERNAL struct art art_of(const sepglow_pixels *sprite, float scale, bool blocky);

/* The texels that the pixels of `box` are made from, within the frame or not. */
INTERNAL struct box texels_under(const struct art *art, struct box box);

enum art_kind { ART_MIXED, ART_CLEAR, ART_SOLID };

/* Whether the pixels of a run are all clear, or all opaque. It may answer ART_MIXED anyway. */
INTERNAL enum art_kind art_kind_of(const struct art *art, struct pixel_run run);

/* Reads R, G, B and A, each into a row. */
INTERNAL void read_art(float (*rows)[RUN_LENGTH], const struct art *art, struct pixel_run run);

INTERNAL struct plane art_plane(struct workspace *work, const struct art *art, int channel,
                                struct box box);

#endif
