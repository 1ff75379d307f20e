/* Textures of ours that can be drawn to. */
#ifndef SEPGLOW_SURFACE_H
#define SEPGLOW_SURFACE_H

#include "gl/api.h"
#include "plan/plan.h"

/* The surface may come out larger than asked. Needs the off-screen state of enter_state(). */
INTERNAL sepglow_status sg_surface_create(sg_surface *surface, const struct gl *gl, sg_size size,
                                          sepglow_error *error);

/* Does nothing to an empty surface, and leaves it empty. */
INTERNAL void sg_surface_delete(sg_surface *surface, const struct gl *gl);

#endif
