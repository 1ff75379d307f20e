#include "gpu/draw/record.h"

#include "gpu/program/composite.h"

/* Two 12-bit numbers in each float: see unpack_item() in shaders/item.vert. These loops, and those
 * below, become vector instructions. */
static inline void put_pairs(struct record record, enum input input, const float high[4],
                             const int low[4])
{
    float pairs[4];
    for (int i = 0; i < 4; i++)
        pairs[i] = (float)((int)(high[i] + 0.5f) * 4096 + low[i]);
    put_input(record, input, pairs, sizeof pairs);
}

static inline void put_colors(struct record record, const struct drawable *d,
                              struct surround around)
{
    static const struct brush white = {
        .glow = {FULL_COLOR, FULL_COLOR, FULL_COLOR, FULL_COLOR},
        .foreground = {FULL_COLOR, FULL_COLOR, FULL_COLOR, FULL_COLOR}};
    const struct brush *brush = record.layout->tint_last ? &white : d->brush;
    const struct subject *s = d->subject;
    /* The tint's alpha goes with the foreground alone. It is replaced by arithmetic, since a vector
     * that is put together in memory stalls the processor. */
    static const float rgb[4] = {1, 1, 1, 0}, alpha[4] = {0, 0, 0, 1};
    float tint[4], glow[4], foreground[4];
    int stroke[4];
    memcpy(tint, &d->item->tint, sizeof tint);
    /* An item that lacks one of the program's effects gives it no colour. */
    float intensity = d->item->intensity * s->glows, opacity = d->item->tint.a;
    for (int i = 0; i < 4; i++) {
        float hue = tint[i] * rgb[i] + alpha[i];
        glow[i] = brush->glow[i] * intensity * hue;
        stroke[i] = (int)(brush->stroke[i] * s->strokes * hue + 0.5f);
        foreground[i] = brush->foreground[i] * opacity * hue;
    }
    put_pairs(record, INPUT_COLORS, glow, stroke);
    put_pairs(record, INPUT_SETTINGS, foreground,
              (const int[]){d->brush->additive, s->flags + around.flags + d->brush->mode,
                            s->glow_reach, around.reach});
}

/* Its x and y are counted from the slot's corner. */
static inline void put_in_slot(struct record record, enum input input, const uint16_t place[4],
                               const struct slot *slot)
{
    const uint16_t corner[4] = {(uint16_t)slot->x, (uint16_t)slot->y, 0, 0};
    uint16_t moved[4];
    for (int i = 0; i < 4; i++)
        moved[i] = (uint16_t)(place[i] + corner[i]);
    put_input(record, input, moved, sizeof moved);
}

static inline void put_places(struct record record, const struct drawable *d)
{
    static const struct slot nowhere = {0};
    const struct subject *s = d->subject;
    const struct slot *slot = d->mask ? &d->mask->slot : &nowhere;
    if (s->flags & FLAG_KEPT) {
        put_in_slot(record, INPUT_FRAME_BOX, s->frame, slot);
    } else {
        put_input(record, INPUT_FRAME_BOX, s->frame, sizeof s->frame);
        put_in_slot(record, INPUT_GLOW_FIELD, s->places[0], slot);
        put_in_slot(record, INPUT_STROKE_FIELD, s->places[1], slot);
    }
    put_input(record, INPUT_IMAGES, s->places[0], sizeof s->places[0]);
}

void put_basics(struct record record, const struct drawable *d, struct surround around)
{
    const struct subject *s = d->subject;
    const float *t = d->item->transform;
    put_input(record, INPUT_TURN, t, 4 * sizeof *t);
    PUT_INPUT(record, INPUT_POSITION, t[4] + t[0] * s->origin.x + t[2] * s->origin.y,
              t[5] + t[1] * s->origin.x + t[3] * s->origin.y, d->item->z);
    put_colors(record, d, around);
    put_places(record, d);
    PUT_INPUT(record, INPUT_RESOLUTION, s->resolution);
    PUT_INPUT(record, INPUT_STRENGTH, d->brush->strength * s->gain);
    PUT_INPUT(record, INPUT_OFFSET, around.offset.x, around.offset.y);
    if (has_input(record.layout, INPUT_WIDTH)) {
        float width = live_length(d, d->brush->width * s->side_share);
        PUT_INPUT(record, INPUT_WIDTH, d->brush->in_pixels ? -width : width);
        put_input(record, INPUT_RANGE, s->range, sizeof s->range);
    }
}

void put_piece(struct record record, const struct span *x, const struct span *y)
{
    PUT_INPUT(record, INPUT_PIECE, x->from, y->from, x->to, y->to);
    PUT_INPUT(record, INPUT_STRETCH, x->scale, y->scale, x->shift, y->shift);
    PUT_INPUT(record, INPUT_GLOW_STRETCH, x->glow_scale, y->glow_scale);
    PUT_INPUT(record, INPUT_OFFSET, -x->glow_shift, -y->glow_shift);
}
