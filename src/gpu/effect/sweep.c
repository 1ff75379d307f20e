#include "gpu/effect/sweep.h"

#include "shader_text.h"

/* Lengths are along the axis on which the sweep goes furthest. Up to this one, it is one pass. */
#define LONGEST_SINGLE_SWEEP 16.0f

/* `unit` is the way that a length of 1 goes. */
static void add_sweep_step(struct chain *chain, struct point unit, float length, float spacing,
                           bool invert)
{
    static const struct shader sweep = {FILTER_SHADER(sweep), .uniforms = {"u_sweep"}};
    struct step *step = add_step(chain, &sweep, 0, ceil_int(length / spacing) + 1);
    struct box way =
        box_union((struct box){0},
                  box_shifted((struct box){0}, (struct point){unit.x * length, unit.y * length}));
    step->move_x = (way.x0 + way.x1) / 2;
    step->move_y = (way.y0 + way.y1) / 2;
    step->reach_x = (float)MAX(way.x1 - step->move_x, step->move_x - way.x0);
    step->reach_y = (float)MAX(way.y1 - step->move_y, step->move_y - way.y0);
    step->linear = true;
    step->inverts = invert;
    ADD_ARGUMENT(&step->arguments, "u_sweep", unit.x * spacing, unit.y * spacing, length / spacing,
                 invert);
}

/* A short stretch is swept in half pixels, and then laid end to end. More passes would take fewer
 * taps, but each would blur the sides again. */
void add_sweep(struct chain *chain, bool invert)
{
    struct point sweep = chain->silhouette.sweep;
    float length = fmaxf(fabsf(sweep.x), fabsf(sweep.y));
    struct point unit = {sweep.x / length, sweep.y / length};
    bool single = length <= LONGEST_SINGLE_SWEEP;
    float stretch = single ? length : ceilf(sqrtf(length / 2));
    add_sweep_step(chain, unit, stretch, 0.5f, invert && single);
    if (!single)
        add_sweep_step(chain, unit, length - stretch, stretch, invert);
}
