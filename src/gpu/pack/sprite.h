/* How a frame in a texture is read: see shaders/sprite_*.glsl. */
#ifndef SEPGLOW_PACK_SPRITE_H
#define SEPGLOW_PACK_SPRITE_H

#include "gpu/gl/plan.h"

/* With `aligned`, each texel lands on one pixel. */
INTERNAL struct sprite_key key_for_sprite(const sepglow_sprite *sprite, bool highp, bool aligned);

INTERNAL struct binding sprite_binding(const sepglow_sprite *sprite, enum filter filter);

/* The filter that a key's shader counts on, mipmaps apart. */
INTERNAL enum filter filter_for_key(struct sprite_key key);

/* A point of the upright sprite, in texels from its frame's first column and row in the texture. */
struct stored {
    struct slope x, y;
    struct point size; /* of the frame there */
};

INTERNAL struct stored stored_point(const sepglow_sprite *sprite, struct mapping to_texels);

/* Puts a stored point as texture coordinates. */
INTERNAL void put_uv(struct lanes *lanes, int lane, const sepglow_sprite *sprite, struct stored at);

/* Puts all that sprite() needs. */
INTERNAL void put_sprite(struct lanes *lanes, const sepglow_sprite *sprite,
                         struct mapping to_texels);

#endif
