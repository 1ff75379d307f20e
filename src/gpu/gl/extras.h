/* State that only some draws touch, so that the others need not save it. */
#ifndef SEPGLOW_GL_EXTRAS_H
#define SEPGLOW_GL_EXTRAS_H

#include "gpu/gl/surface.h"

/* The texture unit of the ramps, and how pixels are uploaded. */
struct ramp_state {
    bool saved;
    int texture, sampler, unpack_buffer, unpack[5];
};

INTERNAL void enter_ramp_state(struct ramp_state *state, const struct gl *gl, bool saving);
INTERNAL void leave_ramp_state(const struct ramp_state *state, const struct gl *gl);

/*
 * This needs the ramps' state. It deletes `old`, unless that is 0, and makes an RGBA texture to
 * take its place. It returns 0 if there is no memory for that.
 */
INTERNAL unsigned replace_ramp_texture(struct ramp_state *state, const struct gl *gl, unsigned old,
                                       struct size size, const uint8_t *pixels);

/* The host's draw buffers, while all but the first are switched off. Only WebGL needs that. */
struct draw_buffers {
    int count; /* 0 if they were left as they are */
    unsigned names[MAX_DRAW_BUFFERS];
};

INTERNAL void narrow_draw_buffers(struct draw_buffers *hosts, const struct gl *gl);
INTERNAL void restore_draw_buffers(const struct draw_buffers *hosts, const struct gl *gl);

/* Draws write only depth. */
INTERNAL void enter_depth_pass(const struct gl *gl);

/* Draws write only colour, and pass the depth that they wrote. Returns the host's depth test. */
INTERNAL unsigned enter_color_pass(const struct gl *gl);

#endif
