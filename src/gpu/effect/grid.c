/* The classic glow: a count of 10 x 10 texels. The field holds n / 255. */
#include "gpu/effect/classic.h"
#include "gpu/effect/effects.h"
#include "shader_text.h"

void add_grid(struct chain *chain, float radius)
{
    static const struct shader grid = {FILTER_SHADER(grid), .uniforms = {"u_distances"},
                                       .options = {"VERTICAL"}};
    /* The offsets for k and -k differ only at a tie, so their mean stands for both. */
    float distances[5];
    for (int k = 1; k <= 5; k++)
        distances[k - 1] = (grid_offset(radius, 5 + k) - grid_offset(radius, 5 - k)) / 2;
    for (int vertical = 0; vertical < 2; vertical++) {
        struct step *step = add_axis_step(chain, &grid, 0, 10, vertical, (int)ceilf(distances[4]));
        step->key.options = (uint8_t)vertical;
        add_argument(&step->arguments, "u_distances", distances, 5);
    }
}
