/*
 * Later GLs keep blending for each draw buffer, and a viewport and scissor for each index. The
 * calls of ES 2.0 set them all, and its queries read only the first.
 */
#ifndef SEPGLOW_GL_INDEXED_H
#define SEPGLOW_GL_INDEXED_H

#include "gpu/gl/api.h"

enum { BLEND_VALUES = 6 };

struct indexed_state {
    uint8_t blends[MAX_DRAW_BUFFERS];
    int blend_values[MAX_DRAW_BUFFERS][BLEND_VALUES]; /* four factors and two equations */
    float viewports[MAX_VIEWPORTS][4];
};

INTERNAL void save_indexed(struct indexed_state *state, const struct gl *gl);

/* Call this after the plain calls have given every index the state of the first. */
INTERNAL void restore_indexed(const struct indexed_state *state, const struct gl *gl);

/* Only some calls change this. */
struct scissor_state {
    int boxes[MAX_VIEWPORTS][4];
    uint8_t tests[MAX_VIEWPORTS];
};

INTERNAL void save_scissor(struct scissor_state *state, const struct gl *gl);
INTERNAL void restore_scissor(const struct scissor_state *state, const struct gl *gl);

/* Leaves the masks of further draw buffers, with which the host keeps us out of them. */
INTERNAL void set_color_mask(const struct gl *gl, const uint8_t mask[4]);

#endif
