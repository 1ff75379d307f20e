/* An OpenGL ES context with no display server. */
#ifndef SG_EGL_H
#define SG_EGL_H

#include "common.h"

#define EGL_NO_X11
#include <EGL/egl.h>

typedef struct sg_egl {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } caller;
} sg_egl;

sepglow_status sg_egl_create(sg_egl *egl, sepglow_error *error);
void sg_egl_destroy(sg_egl *egl);

/* Makes our context current, and afterwards the caller's again. */
sepglow_status sg_egl_enter(sg_egl *egl, sepglow_error *error);
void sg_egl_leave(const sg_egl *egl);

sepglow_proc sg_egl_get_proc_address(void *user, const char *name);

#endif
