/* Saves the host's GL state, sets the state that our drawing relies on, and puts it all back. */
#ifndef SEPGLOW_STATE_H
#define SEPGLOW_STATE_H

#include "gpu/gl/indexed.h"

struct saved_attribute {
    int enabled, size, type, normalized, stride, buffer, divisor;
    void *pointer;
};

struct saved_state {
    bool saved;        /* false with SEPGLOW_SKIP_STATE_RESTORE */
    bool off_screen;   /* the call may bind framebuffers and allocate textures */
    bool may_be_stale; /* an object that was bound may since have been deleted */
    int vertex_array;
    struct clip_control clip; /* only off screen */

    /* The rest is set only if `saved`. */
    int program, array_buffer, active_texture, textures[2], samplers[2];
    int viewport[4], blend_functions[4], blend_equations[2], polygon_modes[2];
    uint8_t blend, color_mask[4], depth_mask, switches[MAX_SWITCHES];

    struct indexed_state indexed;

    /* Only where there are no vertex array objects. */
    int element_buffer;
    struct saved_attribute attributes[MAX_HOST_ATTRIBUTES];

    /* Only off screen. */
    int framebuffer, unpack_buffer;
    struct scissor_state scissor;
    float clear_color[4];
    uint8_t tests[2];
};

INTERNAL struct clip_control read_clip_control(const struct gl *gl);

INTERNAL void enter_state(struct saved_state *state, const struct gl *gl, bool save,
                          bool off_screen);
INTERNAL void leave_state(struct saved_state *state, const struct gl *gl);

/* The name, or 0 if its object has been deleted: binding that again would be an error. */
static inline int if_alive(uint8_t(GL_CALL *exists)(unsigned), int name)
{
    return name && exists && !exists((unsigned)name) ? 0 : name;
}

#endif
