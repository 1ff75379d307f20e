/* An item's record: all that shaders/item.vert and composite.frag are told of it. */
#ifndef SEPGLOW_DRAW_RECORD_H
#define SEPGLOW_DRAW_RECORD_H

#include "gpu/draw/slices.h"
#include "gpu/draw/view.h"

/* Inputs go to `floats` by the layout's offsets, so it needs room for VERTEX_FLOATS. */
struct record {
    float *floats;
    const struct input_layout *layout;
};

static inline void put_input(struct record record, enum input input, const void *values,
                             size_t bytes)
{
    memcpy(record.floats + record.layout->offsets[input], values, bytes);
}

#define PUT_INPUT(record, input, ...)                                                              \
    put_input(record, input, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

static inline struct point item_offset(const struct drawable *d)
{
    if (!d->brush->moves_glow || d->subject->glows == 0)
        return (struct point){0, 0};
    return d->brush->offset_fixed ? glow_offset(&d->brush->paint.values, d->item->transform)
                                  : d->brush->offset;
}

/* No field reaches further, and this leaves room to multiply in mediump. */
#define LONGEST_LENGTH 1024.0f

/* A length of a live stroke, in the mask's pixels unless it is in the screen's. */
static inline float live_length(const struct drawable *d, float length)
{
    length *= d->brush->in_pixels ? 1 : d->subject->resolution;
    return MIN(length, LONGEST_LENGTH);
}

/* How an item's quad lies around its frame, in texels. */
struct surround {
    int reach;           /* of all but the glow */
    int flags;           /* 0 or FLAG_ON_GRID */
    struct point offset; /* of the glow */
};

/* The part that every program takes. */
INTERNAL void put_basics(struct record record, const struct drawable *d, struct surround around);

/* The rest, which the lean program for a glow and an outline does without. */
INTERNAL void put_extras(struct record record, const struct drawable *d,
                         const struct program_key *key, const struct view *view);

/* Makes the record one for a piece of a nine-slice. */
INTERNAL void put_piece(struct record record, const struct span *x, const struct span *y);

#endif
