/* State that only some draws touch, so that the others need not save it. */
#ifndef SEPGLOW_GL_EXTRAS_H
#define SEPGLOW_GL_EXTRAS_H

#include "gpu/gl/api.h"

/* The texture unit of the ramps, and how pixels are uploaded. */
struct ramp_state {
    bool saved;
    int texture, sampler, unpack_buffer, unpack[5];
};

INTERNAL void enter_ramp_state(struct ramp_state *state, const struct gl *gl, bool saving);
INTERNAL void leave_ramp_state(const struct ramp_state *state, const struct gl *gl);

/* These need the ramps' state. The texture is square, RGBA and empty; 0 is a failure. */
INTERNAL unsigned create_ramp_texture(const struct gl *gl, int side);
INTERNAL void upload_row(const struct gl *gl, unsigned texture, int row, int width,
                         const uint8_t *pixels);

/* Draws write only depth. */
INTERNAL void enter_depth_pass(const struct gl *gl);

/* Draws write only colour, and pass the depth that they wrote. Returns the host's depth test. */
INTERNAL unsigned enter_color_pass(const struct gl *gl);

#endif
