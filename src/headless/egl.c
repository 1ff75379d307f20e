#include "headless/egl.h"

#include <EGL/eglext.h>
#include <string.h>

enum { MOST_DEVICES = 16 };

sepglow_proc egl_proc_address(void *user, const char *name)
{
    (void)user;
    return eglGetProcAddress(name);
}

static bool lists(const char *extensions, const char *name)
{
    return extensions && strstr(extensions, name);
}

/* Displays are shared within the process and eglTerminate() is not counted, so none is ever
 * terminated: that would destroy other users' contexts. */
static bool try_display(egl_state *egl, EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES2_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count < 1)
        return false;
    egl->display = display;
    egl->context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    egl->surface = eglCreatePbufferSurface(display, config, size);
    if (egl->context != EGL_NO_CONTEXT && egl->surface != EGL_NO_SURFACE)
        return true;
    destroy_egl(egl);
    return false;
}

/* NVIDIA offers its GPUs only this way. */
static bool try_hardware(egl_state *egl, PFNEGLGETPLATFORMDISPLAYEXTPROC get_display)
{
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MOST_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (!lists(describe(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software") &&
            try_display(egl, get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    return false;
}

static bool try_platforms(egl_state *egl)
{
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    if (get_display && lists(extensions, "EGL_EXT_platform_device") &&
        try_hardware(egl, get_display))
        return true;
    if (get_display && lists(extensions, "EGL_MESA_platform_surfaceless") &&
        try_display(egl, get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)))
        return true;
    return try_display(egl, eglGetDisplay(EGL_DEFAULT_DISPLAY));
}

sepglow_status create_egl(egl_state *egl, sepglow_error *error)
{
    *egl = (egl_state){0};
    EGLenum api = eglQueryAPI();
    bool found = eglBindAPI(EGL_OPENGL_ES_API) && try_platforms(egl);
    eglBindAPI(api);
    if (found)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_GL,
                "no usable EGL driver for OpenGL ES 2.0: install your GPU's or Mesa's (on "
                "Debian: libegl-mesa0 and libgl1-mesa-dri)");
}

void destroy_egl(egl_state *egl)
{
    if (egl->surface != EGL_NO_SURFACE)
        eglDestroySurface(egl->display, egl->surface);
    if (egl->context != EGL_NO_CONTEXT)
        eglDestroyContext(egl->display, egl->context);
    *egl = (egl_state){0};
}

sepglow_status enter_egl(egl_state *egl, sepglow_error *error)
{
    if (eglGetCurrentContext() == egl->context)
        return INVALID(error, "the renderer's context is lent out: call sepglow_headless_end()");
    egl->caller.api = eglQueryAPI();
    egl->caller.display = eglGetCurrentDisplay();
    egl->caller.context = eglGetCurrentContext();
    egl->caller.draw = eglGetCurrentSurface(EGL_DRAW);
    egl->caller.read = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_ES_API);
    if (eglMakeCurrent(egl->display, egl->surface, egl->surface, egl->context))
        return SEPGLOW_OK;
    unsigned code = (unsigned)eglGetError();
    eglBindAPI(egl->caller.api);
    return FAIL(error, SEPGLOW_ERROR_GL, "cannot make the EGL context current (error 0x%x)", code);
}

void leave_egl(const egl_state *egl)
{
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(egl->caller.api);
    if (egl->caller.context != EGL_NO_CONTEXT)
        eglMakeCurrent(egl->caller.display, egl->caller.draw, egl->caller.read,
                       egl->caller.context);
}
