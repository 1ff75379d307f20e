/* Saves the host's GL state, sets the state that our drawing relies on, and puts it all back. */
#ifndef SEPGLOW_STATE_H
#define SEPGLOW_STATE_H

#include "gl/api.h"

typedef struct sg_saved_attribute {
    int enabled, size, type, normalized, stride, buffer, divisor;
    void *pointer;
} sg_saved_attribute;

typedef struct sg_state {
    bool saved;      /* false with SEPGLOW_SKIP_STATE_RESTORE */
    bool off_screen; /* the call may bind framebuffers and allocate textures */

    int program, array_buffer, active_texture, textures[2], samplers[2];
    int viewport[4], blend_functions[4], blend_equations[2], polygon_modes[2];
    uint8_t blend, color_mask[4], depth_mask, switches[SG_MAX_SWITCHES];

    int vertex_array;
    /* Only where there are no vertex array objects. */
    int element_buffer;
    sg_saved_attribute attributes[SG_MAX_HOST_ATTRIBUTES];

    /* Only off screen. */
    int framebuffer, unpack_buffer, scissor[4];
    float clear_color[4];
    uint8_t tests[3];
} sg_state;

INTERNAL void sg_state_enter(sg_state *state, const sg_gl *gl, bool save, bool off_screen);
INTERNAL void sg_state_leave(const sg_state *state, const sg_gl *gl);

#endif
