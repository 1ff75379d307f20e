/* Reads and checks the caller's items one after another, and each paint only when it changes. */
#ifndef SEPGLOW_DRAW_ITEMS_H
#define SEPGLOW_DRAW_ITEMS_H

#include "pack/mask.h"
#include "params.h"

/* An item with its structs read. A bare sprite has a look with no layers. */
struct drawable {
    sepglow_item item;
    const sepglow_mask *mask; /* or NULL */
    const sepglow_sprite *sprite;
    const sepglow_paint *paint;
    const struct look *look;
    struct box frame;
};

struct reader {
    const sepglow_context *context;
    const sepglow_item *items;
    size_t count;
    float opacity; /* multiplies every item's; 1 at the start */
    struct drawable current;
    sepglow_sprite sprite;
    struct paint paint;
    const void *paint_source;
};

INTERNAL void start_reader(struct reader *reader, const sepglow_context *context,
                           const sepglow_item *items, size_t count);

/* Sets reader->current. */
INTERNAL sepglow_status read_drawable(struct reader *reader, size_t index, sepglow_error *error);

#endif
