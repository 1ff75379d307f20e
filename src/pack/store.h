/* When pages and scratch textures are made, how large, and when they go. */
#ifndef SEPGLOW_PACK_STORE_H
#define SEPGLOW_PACK_STORE_H

#include "effect/chain.h"
#include "gl/runner.h"
#include "pack/page.h"

/* After the work textures comes the stage, which holds enlarged sprites or a group. */
enum { STAGE_TEXTURE = WORK_TEXTURES, SCRATCH_TEXTURES };

struct store {
    struct runner *runner;
    struct page *pages;
    struct surface scratch[SCRATCH_TEXTURES];
    struct size promised[SCRATCH_TEXTURES]; /* to reserved masks */
};

/* The side up to which scratch textures grow in order to be shared. */
INTERNAL int shared_scratch_side(const struct store *store);

/* Gives an empty slot a place. `to_come` is about how many texels its batch still needs. */
INTERNAL sepglow_status require_slot(struct store *store, struct slot *slot, struct size size,
                                     uint64_t to_come, sepglow_error *error);

/* What a texture held is lost if it has to grow. */
INTERNAL sepglow_status require_scratch(struct store *store, int texture, struct size size,
                                        sepglow_error *error);

/* Frees the scratch textures and empty pages. */
INTERNAL void trim_store(struct store *store);

/* Unless `in_gl`, the GL objects are left alone. */
INTERNAL void free_store(struct store *store, bool in_gl);

#endif
