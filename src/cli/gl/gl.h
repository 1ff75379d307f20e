/*
 * Drawing with --gl. This folder and cli/bench hold all of the command that needs GL. The rest
 * reaches them through these calls, and through the commands compare, check, bench and info.
 */
#ifndef CLI_GL_H
#define CLI_GL_H

#include "cli/look.h"

typedef struct gl_renderer gl_renderer;

/* Sets *gl, to NULL on failure. Use it only on this thread. */
bool gl_open(gl_renderer **gl, sepglow_error *error);

/* NULL is ignored. */
void gl_close(gl_renderer *gl);

/* Bakes the look's style, and draws that mask; or runs the single-pass shader, for one layer that
 * asks for it. `result` has the look's padded size. */
bool gl_draw(gl_renderer *gl, const look *l, const sepglow_pixels *sprite, float breath,
             const sepglow_pixels *result, sepglow_error *error);

#endif
