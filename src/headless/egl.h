/* An OpenGL ES context with no display server. */
#ifndef SEPGLOW_EGL_H
#define SEPGLOW_EGL_H

#include "common.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <sys/types.h>

typedef struct egl_state {
    EGLDisplay display;
    EGLConfig config;
    /* A borrower gets a context of its own, so nothing that it leaves there can reach a render. */
    EGLContext context, lent;
    EGLSurface surface;
    void *library; /* libGLESv2, where EGL gives no core functions */
    pid_t process;
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } caller;
} egl_state;

INTERNAL sepglow_status create_egl(egl_state *egl, sepglow_error *error);
INTERNAL void destroy_egl(egl_state *egl);

/* Make our context current, or the borrower's, and afterwards the caller's again. */
INTERNAL sepglow_status enter_egl(egl_state *egl, sepglow_error *error);
INTERNAL void leave_egl(const egl_state *egl);
INTERNAL sepglow_status lend_egl(egl_state *egl, sepglow_error *error);
INTERNAL void take_back_egl(const egl_state *egl);

/* `user` is the library. */
INTERNAL sepglow_proc egl_proc_address(void *user, const char *name);

#endif
