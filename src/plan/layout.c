#include "plan/layout.h"

#include <math.h>

enum { FAR = 1 << 27 };

sg_source_shape sg_shape_source(const sepglow_sprite *sprite, float resolution)
{
    bool spills = resolution != 1 && sprite->filter != SEPGLOW_FILTER_NEAREST;
    int margin = spills ? (int)ceilf(resolution / 2) : 0;
    return (sg_source_shape){{(int)ceil(sprite->width * (double)resolution) + 2 * margin,
                              (int)ceil(sprite->height * (double)resolution) + 2 * margin},
                             margin};
}

static sg_field lay_out_field(const sg_field_shape *shape, sg_size source)
{
    /* One more texel than the effect reaches, so that bilinear reads fade out within the field. */
    int k = shape->pitch, x = shape->reach_x + k, y = shape->reach_y + k;
    int start = -sg_round_up(x, shape->align);
    int strip = sg_round_up(source.width + x - start, 4 * shape->align) / 4;
    sg_field field = {.pitch = k, .start = start, .strip = strip};
    if (k == 1)
        field.box = (sg_box){start - 1, -y, start + strip + 1, source.height + y};
    else
        field.box =
            (sg_box){-sg_round_up(x, k) / k, -sg_round_up(y, k) / k,
                     sg_round_up(source.width + x, k) / k, sg_round_up(source.height + y, k) / k};
    return field;
}

sg_size sg_lay_out_fields(sg_field fields[SG_FIELD_COUNT], const sg_chains *chains, sg_size source)
{
    sg_size slot = {0, 0};
    for (int i = 0; i < SG_FIELD_COUNT; i++) {
        fields[i] =
            chains->shapes[i].used ? lay_out_field(&chains->shapes[i], source) : (sg_field){0};
        fields[i].x = slot.width;
        sg_size size = sg_box_size(fields[i].box);
        slot = (sg_size){slot.width + size.width, MAX(slot.height, size.height)};
    }
    return slot;
}

/* Turns a span of texels at one pitch into those at another whose centres are within reach. */
static void span_within(int *first, int *end, int from, int to, float reach)
{
    *first = (int)ceil(((*first + 0.5) * from - reach) / to - 0.5);
    *end = (int)floor(((*end - 0.5) * from + reach) / to - 0.5) + 1;
}

/* The texels of `to` that `step` connects with a box of `from`. It works in either direction. */
static sg_box connected(sg_box box, const sg_step *from, const sg_step *to, const sg_step *step)
{
    span_within(&box.x0, &box.x1, from->pitch_x, to->pitch_x, step->reach_x);
    span_within(&box.y0, &box.y1, from->pitch_y, to->pitch_y, step->reach_y);
    return box;
}

/* Where each step may write something other than 0. */
static void find_supports(sg_box *supports, const sg_chain *chain, int strip, sg_size source)
{
    bool everywhere = false;
    for (int i = 0; i < chain->count; i++) {
        const sg_step *step = &chain->steps[i], *input = &chain->steps[step->input];
        everywhere |= step->inverts;
        if (everywhere) {
            supports[i] = (sg_box){-FAR, -FAR, FAR, FAR};
            continue;
        }
        if (i == 0)
            supports[i] = (sg_box){0, 0, sg_round_up(source.width, step->pitch_x) / step->pitch_x,
                                   sg_round_up(source.height, step->pitch_y) / step->pitch_y};
        else
            supports[i] = connected(supports[step->input], input, step, step);
        if (step->packed && (i == 0 || !input->packed))
            supports[i].x0 -= 3 * strip / step->pitch_x;
    }
}

/* The texels of its input that a step reads in order to draw a box. */
static sg_box read_by(const sg_step *step, const sg_step *input, sg_box drawn,
                      const sg_field *strips)
{
    if (input->packed && !step->packed) {
        drawn.x0 = strips->start / step->pitch_x;
        drawn.x1 = drawn.x0 + strips->strip / step->pitch_x;
    } else if (!input->packed && step->packed) {
        drawn.x1 += 3 * strips->strip / step->pitch_x;
    }
    return connected(drawn, step, input, step);
}

void sg_lay_out_chain(sg_layout *layout, const sg_chain *chain,
                      const sg_field fields[SG_FIELD_COUNT], sg_size source)
{
    const sg_field *strips = &fields[chain->field];
    sg_box supports[SG_MAX_STEPS];
    find_supports(supports, chain, strips->strip, source);
    for (int i = 0; i < chain->count; i++)
        layout->stored[i] = (sg_box){FAR, FAR, -FAR, -FAR};

    layout->cell = (sg_size){0, 0};
    for (int i = chain->count - 1; i >= 0; i--) {
        const sg_step *step = &chain->steps[i];
        if (step->field != SG_NO_FIELD) { /* pages are never cleared, so all of it is drawn */
            layout->stored[i] = layout->drawn[i] = fields[step->field].box;
        } else {
            layout->drawn[i] = sg_box_overlap(layout->stored[i], supports[i]);
            layout->cell = sg_size_max(layout->cell, sg_box_size(layout->stored[i]));
        }
        if (i > 0)
            layout->stored[step->input] =
                sg_box_union(layout->stored[step->input],
                             read_by(step, &chain->steps[step->input], layout->drawn[i], strips));
    }
}
