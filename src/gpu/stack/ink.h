/* For "ramp-box ink": finds the smallest box that holds all of a sprite's ink. */
#ifndef SEPGLOW_STACK_INK_H
#define SEPGLOW_STACK_INK_H

#include "gpu/context.h"

/*
 * Sets the span of each stack, whose first mask has its sprite. It waits for the GPU: once, unless
 * the sprites' sides add up to millions of texels.
 */
INTERNAL sepglow_status span_ink(sepglow_context *context, sepglow_stack *const *stacks,
                                 size_t count, sepglow_error *error);

INTERNAL sepglow_status require_ink_program(struct runner *runner, const sepglow_sprite *sprite,
                                            const struct program **program, sepglow_error *error);

#endif
