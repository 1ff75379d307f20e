/* What the public calls share. */
#ifndef SEPGLOW_CONTEXT_H
#define SEPGLOW_CONTEXT_H

#include "gpu/draw/brushes.h"
#include "gpu/gl/state.h"
#include "gpu/pack/mask.h"
#include "gpu/pack/ramps.h"
#include "gpu/pack/stack.h"
#include "gpu/pack/store.h"

struct sepglow_context {
    uint32_t flags;
    bool needs_viewport; /* a mask has been baked whose drawing depends on the zoom */
    sepglow_mask *masks;
    struct callback *calling_back; /* the one that is running, or NULL */
    struct stacks stacks;
    struct store store;
    struct ramps ramps;
    struct brushes brushes; /* of the draw in progress */
    struct lowered lowered; /* of the bake in progress; too large for a small stack */
    struct runner runner;
};

/* Bracket every public call that draws or allocates. */
INTERNAL void enter_context(sepglow_context *context, struct saved_state *state, bool off_screen);
INTERNAL void leave_context(sepglow_context *context, struct saved_state *state);

/* enter_context() for a draw, which saves state as a bake does if it is a step of one. */
INTERNAL void enter_drawing(sepglow_context *context, struct saved_state *state, bool in_bake);

/* Refuses a list unless it has `count` different masks of this context. */
INTERNAL sepglow_status check_masks(const sepglow_context *context, sepglow_mask *const *masks,
                                    size_t count, sepglow_error *error);

/* For a call that failed, and so for a list that may be wrong in any way. */
INTERNAL void unbake_masks(const sepglow_context *context, sepglow_mask *const *masks,
                           size_t count);

#endif
