/* Cuts a nine-slice item into pieces, in each of which the sprite and its glow stretch evenly. */
#ifndef SEPGLOW_DRAW_SLICES_H
#define SEPGLOW_DRAW_SLICES_H

#include "geometry.h"

/* The sprite has two cuts along each axis, and a moved glow two more. */
enum { MAX_SPANS = 5, MAX_PIECES_OF_ITEM = MAX_SPANS * MAX_SPANS };

/*
 * Along one axis, in texels from the frame's corner. Between `from` and `to` of the stretched
 * item, a point shows the sprite at point x scale + shift, and the glow likewise.
 */
struct span {
    float from, to;
    float scale, shift, glow_scale, glow_shift;
};

struct slices {
    int counts[2];
    struct span spans[2][MAX_SPANS];
};

/* The item shows up to `reach` past its frame, and its glow `glow_reach`, moved by `offset`. */
INTERNAL void slice_item(struct slices *slices, const sepglow_item *item, struct size frame,
                         float reach, float glow_reach, struct point offset);

#endif
