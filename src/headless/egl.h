/* The context that sepglow_headless_begin() lends. Only egl.c needs EGL. */
#ifndef SEPGLOW_EGL_H
#define SEPGLOW_EGL_H

#include "common.h"

struct egl_state;

/* Starts EGL if *egl is NULL. Makes its context current, and sets the loader in `desc`. */
INTERNAL sepglow_status lend_egl(struct egl_state **egl, sepglow_desc *desc, sepglow_error *error);

/* These make the caller's context current again, if ours is lent. NULL is ignored. */
INTERNAL void take_back_egl(const struct egl_state *egl);
INTERNAL void destroy_egl(struct egl_state *egl);

#endif
