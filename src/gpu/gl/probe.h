/* Finds out by trying what a GL does not say, or says wrongly. */
#ifndef SEPGLOW_GL_PROBE_H
#define SEPGLOW_GL_PROBE_H

#include "gpu/gl/api.h"

/*
 * True if a fragment shader is seen to lose what 16 bits of precision would keep. It keeps all
 * state, and waits for the GPU.
 */
INTERNAL bool rounds_coarsely(const struct gl *gl);

/*
 * The error for an RGBA8 target of this size whose framebuffer had this status. It needs the state
 * for work off screen.
 */
INTERNAL sepglow_status explain_incomplete(const struct gl *gl, unsigned status, int width,
                                           int height, sepglow_error *error);

#endif
