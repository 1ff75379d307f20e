/* Textures of ours that can be drawn to. */
#ifndef SEPGLOW_GL_SURFACE_H
#define SEPGLOW_GL_SURFACE_H

#include "geometry.h"
#include "gl/api.h"

struct surface {
    uint32_t texture, framebuffer;
    struct size size;
};

/* The size that a surface gets when this one is asked for. */
INTERNAL struct size surface_size(const struct gl *gl, struct size size);

/* An RGBA texture, left bound to the active unit; or 0. */
INTERNAL unsigned create_texture(const struct gl *gl, struct size size);

/* Needs the off-screen state of enter_state(). */
INTERNAL sepglow_status create_surface(struct surface *surface, const struct gl *gl,
                                       struct size size, sepglow_error *error);

/* Does nothing to an empty surface, and leaves it empty. */
INTERNAL void delete_surface(struct surface *surface, const struct gl *gl);

#endif
