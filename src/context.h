#ifndef SEPGLOW_CONTEXT_H
#define SEPGLOW_CONTEXT_H

#include "gl/runner.h"
#include "gl/state.h"
#include "plan/passes.h"

struct sepglow_context {
    sg_runner runner;
    sepglow_mask *masks;
    sg_page *pages;
    sg_surface scratch[SG_SCRATCH_COUNT];
    sg_chains chains; /* of the bake in progress; too large for a small stack */
    sg_plan plan;
};

/* Brackets every public call that draws or allocates. */
INTERNAL void sg_enter(sepglow_context *context, struct saved_state *state, bool off_screen);
INTERNAL void sg_leave(sepglow_context *context, const struct saved_state *state);

INTERNAL sepglow_status sg_require_program(sepglow_context *context, sg_variant variant,
                                           sepglow_error *error);

INTERNAL int sg_max_padded_size(const sepglow_context *context);

/* ---- memory.c ---- */

/* The side up to which pages and scratch textures grow in order to be shared. */
INTERNAL int sg_shared_side(const sepglow_context *context);

/* Gives the mask a slot. `to_come` is about how many texels the rest of its batch will need. */
INTERNAL sepglow_status sg_require_slot(sepglow_mask *mask, sg_size size, uint64_t to_come,
                                        sepglow_error *error);

INTERNAL sepglow_status sg_require_scratch(sepglow_context *context,
                                           const sg_size sizes[SG_SCRATCH_COUNT],
                                           sepglow_error *error);

/* ---- bake.c ---- */

/* The arguments of sepglow_bake() and sepglow_reserve(), checked and stored in the masks. */
typedef struct sg_batch {
    sepglow_context *context;
    sepglow_recipe recipe;
    sepglow_mask *const *masks;
    size_t count;
} sg_batch;

/* Compiles what baking context->chains needs for this sprite. */
INTERNAL sepglow_status sg_require_bake_programs(sepglow_context *context,
                                                 const sepglow_sprite *sprite,
                                                 sepglow_error *error);

/* ---- draw.c ---- */

INTERNAL sepglow_status sg_require_draw_programs(sepglow_context *context,
                                                 const sepglow_sprite *sprite, uint32_t effects,
                                                 const sepglow_recipe *recipe, uint32_t mode,
                                                 sepglow_error *error);

/* ---- reserve.c ---- */

INTERNAL sepglow_status sg_reserve(const sg_batch *batch, sepglow_error *error);

#endif
