/*
 * Finds out about a texture through the framebuffer that is read from. Where the GL has one apart,
 * the host's render pass goes on undisturbed. None of this needs any state, or changes any.
 */
#ifndef SEPGLOW_GL_INSPECT_H
#define SEPGLOW_GL_INSPECT_H

#include "gpu/gl/surface.h"

struct inspection {
    unsigned framebuffer;
    int before;
};

/* Attaches the texture to a new framebuffer at gl->read_target. False if none can be made. */
INTERNAL bool begin_inspection(struct inspection *inspection, const struct gl *gl,
                               unsigned texture);
INTERNAL void end_inspection(const struct inspection *inspection, const struct gl *gl);

/* Whether a new RGBA texture got its memory. glGetError() would eat the host's errors. */
INTERNAL bool has_storage(const struct gl *gl, unsigned texture);

/* Reads a corner of the surface into rows with no padding. It waits for the GPU. */
INTERNAL void read_surface(const struct gl *gl, const struct surface *surface, struct size size,
                           uint8_t *rgba);

#endif
