/* Textures of ours that can be drawn to. */
#ifndef SEPGLOW_GL_SURFACE_H
#define SEPGLOW_GL_SURFACE_H

#include "geometry.h"
#include "gpu/gl/api.h"

struct surface {
    uint32_t texture, framebuffer;
    struct size size;
};

/* The size that a surface gets when this one is asked for. */
INTERNAL struct size surface_size(const struct gl *gl, struct size size);

/* An RGBA texture, left bound to the active unit; or 0. `pixels` may be NULL. */
INTERNAL unsigned create_texture(const struct gl *gl, struct size size, const uint8_t *pixels);

/* Makes and binds a framebuffer for the surface's texture. Returns its status, or 0. */
INTERNAL unsigned attach_surface(struct surface *surface, const struct gl *gl);

/*
 * Deletes that framebuffer, and leaves the surface empty. It needs the off-screen state. The
 * texture is detached first: Adreno 4xx loses what is attached to a framebuffer that is deleted
 * while bound.
 */
INTERNAL void detach_surface(struct surface *surface, const struct gl *gl);

/*
 * These bind the surface, and undo what a callback may have done to its framebuffer. The first is
 * for its draw buffers, depth and stencil. The second is for its texture, and may end a render
 * pass.
 */
INTERNAL void tidy_surface(const struct surface *surface, const struct gl *gl);
INTERNAL void reattach_surface(const struct surface *surface, const struct gl *gl);

/* Needs the off-screen state of enter_state(). */
INTERNAL sepglow_status create_surface(struct surface *surface, const struct gl *gl,
                                       struct size size, sepglow_error *error);

/* The same in the GL's srgb_format, which it must have. */
INTERNAL sepglow_status create_srgb_surface(struct surface *surface, const struct gl *gl,
                                            struct size size, sepglow_error *error);

/* Binds the surface, and clears at least this corner of it. Needs that state too. */
INTERNAL void clear_surface(const struct surface *surface, const struct gl *gl, struct size corner);

/* Does nothing to an empty surface, and leaves it empty. */
INTERNAL void delete_surface(struct surface *surface, const struct gl *gl);

#endif
