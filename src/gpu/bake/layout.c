#include "gpu/bake/layout.h"

#include <math.h>

enum { UNBOUNDED = 1 << 27 };

/* Turns a span of texels at one pitch into those at another whose centres are within reach. */
static void span_within(int *first, int *end, int from, int to, float reach)
{
    *first = (int)ceil(((*first + 0.5) * from - reach) / to - 0.5);
    *end = (int)floor(((*end - 0.5) * from + reach) / to - 0.5) + 1;
}

/* The texels of `to` that `step` connects with a box of `from`. It works in either direction. */
static struct box connected(struct box box, const struct step *from, const struct step *to,
                            const struct step *step)
{
    span_within(&box.x0, &box.x1, from->pitch_x, to->pitch_x, step->reach_x);
    span_within(&box.y0, &box.y1, from->pitch_y, to->pitch_y, step->reach_y);
    return box;
}

static struct box source_support(const struct chain *chain, const struct step *step,
                                 struct size source, float margin)
{
    struct region r =
        region_grown(box_region(box_at(chain->shift_x, chain->shift_y, source)), margin);
    float x = (float)step->pitch_x, y = (float)step->pitch_y;
    return (struct box){floor_int(r.x0 / x), floor_int(r.y0 / y), ceil_int(r.x1 / x),
                        ceil_int(r.y1 / y)};
}

/* Where each step may write something other than 0. */
static void find_supports(struct box *supports, const struct chain *chain, int strip,
                          struct size source, bool everywhere)
{
    for (int i = 0; i < chain->count; i++) {
        const struct step *step = &chain->steps[i];
        const struct step *input = step->input == NO_STEP ? NULL : &chain->steps[step->input];
        everywhere |= step->inverts;
        if (everywhere) {
            supports[i] = (struct box){-UNBOUNDED, -UNBOUNDED, UNBOUNDED, UNBOUNDED};
            continue;
        }
        supports[i] = input ? box_moved(connected(supports[step->input], input, step, step),
                                        step->move_x, step->move_y)
                            : source_support(chain, step, source, step->reach_x);
        if (step->packed && !(input && input->packed))
            supports[i].x0 -= 3 * strip / step->pitch_x;
        if (step->second != NO_STEP)
            supports[i] = box_union(supports[i], supports[step->second]);
    }
}

/* The texels of its input that a step reads in order to draw a box. */
static struct box read_by(const struct step *step, const struct step *input, struct box drawn,
                          const struct field *strips)
{
    if (input->packed && !step->packed) {
        drawn.x0 = strips->start / step->pitch_x;
        drawn.x1 = drawn.x0 + strips->strip / step->pitch_x;
    } else if (!input->packed && step->packed) {
        drawn.x1 += 3 * strips->strip / step->pitch_x;
    }
    return connected(box_moved(drawn, -step->move_x, -step->move_y), step, input, step);
}

/* Never empty: a sprite that is moved out of the box leaves one texel of it to draw. */
static struct box drawn_part(struct box stored, struct box support)
{
    struct box part = box_overlap(stored, support);
    return box_is_empty(part) ? box_at(stored.x0, stored.y0, (struct size){1, 1}) : part;
}

void lay_out_chain(struct chain_layout *layout, const struct chain *chain,
                   const struct field fields[FIELD_COUNT], struct size source, bool generous)
{
    const struct field *strips = &fields[chain->field];
    struct box supports[MAX_STEPS], *stored = layout->stored;
    find_supports(supports, chain, strips->strip, source, generous);
    for (int i = 0; i < chain->count; i++)
        stored[i] = (struct box){UNBOUNDED, UNBOUNDED, -UNBOUNDED, -UNBOUNDED};
    memset(layout->cells, 0, sizeof layout->cells);

    for (int i = chain->count - 1; i >= 0; i--) {
        const struct step *step = &chain->steps[i];
        if (step->field != NO_FIELD) { /* pages are never cleared, so all of it is drawn */
            stored[i] = layout->drawn[i] = fields[step->field].box;
            struct box sprite = source_support(chain, step, source, 0);
            sprite.x0 -= 3 * strips->strip;
            if (step->trims && !generous)
                layout->drawn[i] = drawn_part(stored[i], sprite);
        } else {
            layout->drawn[i] = drawn_part(stored[i], supports[i]);
            layout->cells[step->texture] =
                size_max(layout->cells[step->texture], box_size(stored[i]));
        }
        if (step->input != NO_STEP)
            stored[step->input] =
                box_union(stored[step->input],
                          read_by(step, &chain->steps[step->input], layout->drawn[i], strips));
        if (step->second != NO_STEP)
            stored[step->second] = box_union(stored[step->second], layout->drawn[i]);
    }
}
