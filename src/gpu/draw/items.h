/* Reads and checks the caller's items. */
#ifndef SEPGLOW_DRAW_ITEMS_H
#define SEPGLOW_DRAW_ITEMS_H

#include "gpu/context.h"
#include "gpu/gl/extras.h"

/* An item with all that it points to read. */
struct drawable {
    const sepglow_item *item;
    const sepglow_mask *mask; /* or NULL */
    const struct subject *subject;
    struct brush *brush;
};

struct reader {
    sepglow_context *context;
    const sepglow_item *items;
    size_t count;
    bool uses_ramps;
    struct ramp_state ramp_state;
    /* Room for what a drawable points to. */
    sepglow_item item;
    struct subject sprite;
};

INTERNAL void start_reader(struct reader *reader, sepglow_context *context,
                           const sepglow_item *items, size_t count);

/* Draws what has been planned, once the ramps that it reads are uploaded. */
INTERNAL sepglow_status run_items(struct reader *reader, sepglow_error *error);

/* Puts back the GL state that ramps took. */
INTERNAL void end_reader(const struct reader *reader);

/* The drawable lasts until the next is read. A new paint's ramps need room. */
INTERNAL sepglow_status read_drawable(struct drawable *d, struct reader *reader, size_t index,
                                      sepglow_error *error);

#endif
