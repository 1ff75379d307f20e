/*
 * A sprite in an sRGB texture reads as linear light, which a kept mask stores in a way of its own.
 * Asking the GL may stall, so a mask remembers the answer for as long as its textures stay.
 */
#ifndef SEPGLOW_LIGHT_H
#define SEPGLOW_LIGHT_H

#include "gpu/gl/inspect.h"
#include "gpu/pack/mask.h"

/* Adds a sprite's texture to a digest of textures, which starts as 0. */
INTERNAL uint64_t digest_texture(uint64_t digest, const sepglow_sprite *sprite);

/* These two need no state, and change none. */
INTERNAL sepglow_status ask_if_srgb(const struct gl *gl, const sepglow_sprite *sprite, bool *srgb,
                                    sepglow_error *error);

/*
 * Brings a memo up to date for one sprite. The frames of an atlas come together, so the memo
 * `before` it, which may be NULL, often has the answer.
 */
INTERNAL sepglow_status learn_light(struct light_memo *memo, const struct light_memo *before,
                                    const struct gl *gl, const sepglow_sprite *sprite,
                                    sepglow_error *error);

#endif
