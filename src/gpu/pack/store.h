/* The textures of a context: its pages, and the scratch textures that baking works in. */
#ifndef SEPGLOW_PACK_STORE_H
#define SEPGLOW_PACK_STORE_H

#include "gpu/effect/chain.h"
#include "gpu/gl/runner.h"
#include "gpu/pack/page.h"

/* The scratch textures that come after the work textures. */
enum {
    STAGE_TEXTURE = WORK_TEXTURES, /* holds enlarged sprites, or drawings */
    SRGB_STAGE_TEXTURE,            /* holds drawings in linear light */
    FIELD_TEXTURE,                 /* holds the fields of masks that are about to be kept */
    SURVEY_TEXTURE,                /* holds what the layers of a style share */
    SCRATCH_TEXTURES
};

/* A texture this small is never worth avoiding. */
#define SLACK_TEXELS (1u << 20)

struct store {
    struct runner *runner;
    struct page *pages;
    struct surface scratch[SCRATCH_TEXTURES];
    struct size promised[SCRATCH_TEXTURES]; /* to reserved masks */
};

/* The side up to which scratch textures grow in order to be shared. */
INTERNAL int shared_scratch_side(const struct store *store);

/* What a texture held is lost if it has to grow. */
INTERNAL sepglow_status require_scratch(struct store *store, int texture, struct size size,
                                        sepglow_error *error);

INTERNAL void free_scratch(struct store *store);

/* Frees those that are temporary, or else the others. */
INTERNAL void free_empty_pages(struct store *store, bool temporary);

/* Unless `in_gl`, the GL objects are left alone. */
INTERNAL void free_store(struct store *store, bool in_gl);

#endif
