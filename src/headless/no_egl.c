/* Takes the place of egl.c in a build with no EGL. */
#include "headless/egl.h"

sepglow_status lend_egl(struct egl_state **egl, sepglow_desc *desc, sepglow_error *error)
{
    (void)egl;
    (void)desc;
    return FAIL(error, SEPGLOW_ERROR_GL, "no usable EGL: this library was built without it");
}

void take_back_egl(const struct egl_state *egl)
{
    (void)egl;
}

void destroy_egl(struct egl_state *egl)
{
    (void)egl;
}
