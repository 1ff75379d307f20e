#include "headless/egl.h"

#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DEVICES = 16 };

sepglow_proc egl_proc_address(void *user, const char *name)
{
    void *address = user ? dlsym(user, name) : NULL;
    sepglow_proc proc;
    memcpy(&proc, &address, sizeof proc);
    return address ? proc : eglGetProcAddress(name);
}

static bool lists(const char *extensions, const char *name)
{
    return extensions && strstr(extensions, name);
}

static EGLContext create_context(const egl_state *egl)
{
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLenum api = eglQueryAPI();
    EGLContext context = EGL_NO_CONTEXT;
    if (eglBindAPI(EGL_OPENGL_ES_API))
        context = eglCreateContext(egl->display, egl->config, EGL_NO_CONTEXT, version);
    eglBindAPI(api);
    return context;
}

/* Displays are shared within the process and eglTerminate() is not counted, so none is ever
 * terminated: that would destroy other users' contexts. */
static bool try_display(egl_state *egl, EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES2_BIT, EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count < 1)
        return false;
    egl->display = display;
    egl->config = config;
    egl->process = getpid();
    egl->context = create_context(egl);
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

static bool gives_core_functions(EGLDisplay display)
{
    const char *version = eglQueryString(display, EGL_VERSION);
    return (version && strcmp(version, "1.5") >= 0) ||
           lists(eglQueryString(display, EGL_EXTENSIONS), "EGL_KHR_get_all_proc_addresses") ||
           lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS),
                 "EGL_KHR_client_get_all_proc_addresses");
}

sepglow_status create_egl(egl_state *egl, sepglow_error *error)
{
    *egl = (egl_state){0};
    if (!try_platforms(egl))
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "no usable EGL driver for OpenGL ES 2.0: install your GPU's or Mesa's (on "
                    "Debian: libegl-mesa0 and libgl1-mesa-dri)");
    if (gives_core_functions(egl->display))
        return SEPGLOW_OK;
    /* It is never unloaded, since the driver may outlive us and point into it. */
    egl->library = dlopen("libGLESv2.so.2", RTLD_LAZY);
    if (!egl->library)
        egl->library = dlopen("libGLESv2.so", RTLD_LAZY);
    if (egl->library)
        return SEPGLOW_OK;
    return FAIL(
        error, SEPGLOW_ERROR_GL,
        "no usable EGL driver: this EGL gives no core GL functions, and libGLESv2 is missing");
}

/* A forked child has the driver's memory and locks but not its threads, so any call may hang. */
static bool in_own_process(const egl_state *egl)
{
    return egl->process == getpid();
}

void destroy_egl(egl_state *egl)
{
    if (!in_own_process(egl))
        return;
    if (egl->surface != EGL_NO_SURFACE)
        eglDestroySurface(egl->display, egl->surface);
    if (egl->context != EGL_NO_CONTEXT)
        eglDestroyContext(egl->display, egl->context);
    if (egl->lent != EGL_NO_CONTEXT)
        eglDestroyContext(egl->display, egl->lent);
    *egl = (egl_state){0};
}

static bool is_lent(const egl_state *egl)
{
    return egl->lent != EGL_NO_CONTEXT && eglGetCurrentContext() == egl->lent;
}

static sepglow_status check_usable(const egl_state *egl, sepglow_error *error)
{
    if (!in_own_process(egl))
        return INVALID(error, "the renderer belongs to the parent process: a GL driver does not "
                              "survive fork()");
    if (is_lent(egl))
        return INVALID(error, "the renderer's context is lent out: call sepglow_headless_end()");
    return SEPGLOW_OK;
}

static sepglow_status switch_to(egl_state *egl, EGLContext context, sepglow_error *error)
{
    egl->caller.api = eglQueryAPI();
    egl->caller.display = eglGetCurrentDisplay();
    egl->caller.context = eglGetCurrentContext();
    egl->caller.draw = eglGetCurrentSurface(EGL_DRAW);
    egl->caller.read = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_ES_API);
    if (eglMakeCurrent(egl->display, egl->surface, egl->surface, context))
        return SEPGLOW_OK;
    unsigned code = (unsigned)eglGetError();
    eglBindAPI(egl->caller.api);
    if (code == EGL_BAD_ACCESS)
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "cannot make the EGL context current: this thread has a GLX context current, "
                    "or another thread is using the renderer. Release a GLX context first, with "
                    "glXMakeCurrent(display, None, NULL), or render on a thread of its own");
    return FAIL(error, SEPGLOW_ERROR_GL, "cannot make the EGL context current (error 0x%x)", code);
}

sepglow_status enter_egl(egl_state *egl, sepglow_error *error)
{
    TRY(check_usable(egl, error));
    return switch_to(egl, egl->context, error);
}

void leave_egl(const egl_state *egl)
{
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(egl->caller.api);
    if (egl->caller.context != EGL_NO_CONTEXT)
        eglMakeCurrent(egl->caller.display, egl->caller.draw, egl->caller.read,
                       egl->caller.context);
}

sepglow_status lend_egl(egl_state *egl, sepglow_error *error)
{
    TRY(check_usable(egl, error));
    if (egl->lent == EGL_NO_CONTEXT)
        egl->lent = create_context(egl);
    if (egl->lent == EGL_NO_CONTEXT)
        return FAIL(error, SEPGLOW_ERROR_GL, "cannot create an EGL context to lend (error 0x%x)",
                    (unsigned)eglGetError());
    return switch_to(egl, egl->lent, error);
}

void take_back_egl(const egl_state *egl)
{
    if (in_own_process(egl) && is_lent(egl))
        leave_egl(egl);
}
