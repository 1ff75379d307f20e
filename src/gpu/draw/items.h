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

/* Whether read_item() would take the item just as it is, and it is no nine-slice. The bits of a
 * float from 0 to 1, and of no other, are at most those of 1. */
static inline bool is_plain_item(const sepglow_item *item)
{
    const float *t = item->transform;
    uint32_t tint[4], intensity;
    memcpy(tint, &item->tint, sizeof tint);
    memcpy(&intensity, &item->intensity, sizeof intensity);
    uint32_t most = MAX(MAX(MAX(tint[0], tint[1]), MAX(tint[2], tint[3])), intensity);
    float sum = (t[0] + t[1]) + (t[2] + t[3]) + (t[4] + t[5]) + item->z;
    return most <= 0x3f800000 && sum * 0 == 0 && !item->sliced && !item->mask != !item->sprite;
}

/* Whether check_pairing() need not be asked. */
static inline bool surely_pairs(const struct brush *brush, const struct subject *subject)
{
    return (brush->suits_any_stroke || subject->heeds & WANTS_RIBBON) && !subject->baseline;
}

/* The drawable lasts until the next is read. A new paint's ramps need room. */
INTERNAL sepglow_status read_drawable(struct drawable *d, struct reader *reader, size_t index,
                                      sepglow_error *error);

#endif
