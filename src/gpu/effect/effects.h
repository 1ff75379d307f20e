/* The table of effects. Each has a file here that appends its steps to a chain. */
#ifndef SEPGLOW_EFFECT_EFFECTS_H
#define SEPGLOW_EFFECT_EFFECTS_H

#include "gpu/effect/chain.h"

/* clang-format off */
/* In the order of SEPGLOW_KERNEL_*: what adds the steps that blur the chain's last picture, and what
 * a stored 1 stands for. */
#define KERNELS(X) \
    X(add_gaussian, 1) \
    X(add_grid, 2.55f)

/* In the order of SEPGLOW_SHAPE_*: what adds the steps that dilate the chain's last picture. */
#define SHAPES(X) \
    X(add_round) \
    X(add_ring) \
    X(add_square) \
    X(add_diamond)
/* clang-format on */

#define DECLARE_KERNEL(add, gain) INTERNAL void add(struct chain *chain, float radius);
#define DECLARE_SHAPE(add) INTERNAL void add(struct chain *chain, float width, struct contour edge);
KERNELS(DECLARE_KERNEL)
SHAPES(DECLARE_SHAPE)

#endif
