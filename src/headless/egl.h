/* An OpenGL ES context with no display server. */
#ifndef SEPGLOW_EGL_H
#define SEPGLOW_EGL_H

#include "common.h"

#define EGL_NO_X11
#include <EGL/egl.h>

typedef struct egl_state {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } caller;
} egl_state;

INTERNAL sepglow_status create_egl(egl_state *egl, sepglow_error *error);
INTERNAL void destroy_egl(egl_state *egl);

/* Makes our context current, and afterwards the caller's again. */
INTERNAL sepglow_status enter_egl(egl_state *egl, sepglow_error *error);
INTERNAL void leave_egl(const egl_state *egl);

INTERNAL sepglow_proc egl_proc_address(void *user, const char *name);

#endif
