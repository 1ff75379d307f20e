/* The classic stroke: 12 taps on a ring. */
#include "gpu/effect/classic.h"
#include "gpu/effect/effects.h"
#include "shader_text.h"

void add_ring(struct chain *chain, float width, struct contour edge)
{
    static const struct shader ring = {.name = "ring",
                                       .files = {ring_glsl, ring_frag},
                                       .inputs = INPUT_BIT(AT),
                                       .uniforms = {"u_ring"}};
    struct step *step = add_step(chain, &ring, 0, 13);
    step->linear = true;
    step->reach_x = step->reach_y = ceilf(width);
    add_ring_argument(&step->arguments, width,
                      edge.inverted ? edge.cutoff : ring_cutoff(edge.level));
}
