/* Sorts what the layers paint on the sprite into coats, each of which is one recipe and paint. */
#ifndef SEPGLOW_STYLE_COATS_H
#define SEPGLOW_STYLE_COATS_H

#include "style/layer.h"

struct coat {
    struct style_layer layer;
    int stroke_margin; /* what a ramp on its stroke spans beyond the frame and the usual reach */
};

/* Goes through the paints in the order that they go on. Set the layers, and zero the rest. */
struct coat_cursor {
    const struct style_layer *layers;
    size_t layer_count;
    size_t next;
};

/* Whether the layers need coats, whose masks keep their sprites, and so cannot be as wide. */
INTERNAL bool needs_coats(const struct style_layer *layers, size_t count);

/* Returns whether more follow. */
INTERNAL bool next_coat(struct coat_cursor *cursor, struct coat *coat);

#endif
