#include "headless/egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DEVICES = 16 };

typedef struct egl_state {
    EGLDisplay display;
    EGLContext context;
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

/* `user` is the library. */
static sepglow_proc egl_proc_address(void *user, const char *name)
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

static EGLContext create_context(EGLDisplay display, EGLConfig config)
{
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLenum api = eglQueryAPI();
    EGLContext context = EGL_NO_CONTEXT;
    if (eglBindAPI(EGL_OPENGL_ES_API))
        context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    eglBindAPI(api);
    return context;
}

static void destroy_context(egl_state *egl)
{
    if (egl->surface != EGL_NO_SURFACE)
        eglDestroySurface(egl->display, egl->surface);
    if (egl->context != EGL_NO_CONTEXT)
        eglDestroyContext(egl->display, egl->context);
    *egl = (egl_state){0};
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
    egl->process = getpid();
    egl->context = create_context(display, config);
    egl->surface = eglCreatePbufferSurface(display, config, size);
    if (egl->context != EGL_NO_CONTEXT && egl->surface != EGL_NO_SURFACE)
        return true;
    destroy_context(egl);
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

static sepglow_status start_egl(egl_state *egl, sepglow_error *error)
{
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

static bool is_lent(const egl_state *egl)
{
    return eglGetCurrentContext() == egl->context;
}

static sepglow_status check_usable(const egl_state *egl, sepglow_error *error)
{
    if (!in_own_process(egl))
        return INVALID(error, "the renderer's context belongs to the parent process: a GL driver "
                              "does not survive fork()");
    if (is_lent(egl))
        return INVALID(error, "the renderer's context is lent out: call sepglow_headless_end()");
    return SEPGLOW_OK;
}

static sepglow_status make_current(egl_state *egl, sepglow_error *error)
{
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
    if (code == EGL_BAD_ACCESS)
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "cannot make the EGL context current: this thread has a GLX context current, "
                    "or another thread is using the renderer. Release a GLX context first, with "
                    "glXMakeCurrent(display, None, NULL), or borrow on a thread of its own");
    return FAIL(error, SEPGLOW_ERROR_GL, "cannot make the EGL context current (error 0x%x)", code);
}

static sepglow_status create_egl(egl_state **egl, sepglow_error *error)
{
    egl_state *made = calloc(1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    sepglow_status status = start_egl(made, error);
    if (status == SEPGLOW_OK)
        *egl = made;
    else
        destroy_egl(made);
    return status;
}

/* Those of an earlier borrower. */
static void forget_errors(const egl_state *egl)
{
    unsigned (*get_error)(void) = (unsigned (*)(void))egl_proc_address(egl->library, "glGetError");
    for (int i = 0; i < 16 && get_error && get_error() != 0; i++)
        continue;
}

sepglow_status lend_egl(egl_state **egl, sepglow_desc *desc, sepglow_error *error)
{
    TRY(*egl ? check_usable(*egl, error) : create_egl(egl, error));
    TRY(make_current(*egl, error));
    forget_errors(*egl);
    desc->get_proc_address = egl_proc_address;
    desc->user = (*egl)->library;
    return SEPGLOW_OK;
}

void take_back_egl(const egl_state *egl)
{
    if (!egl || !in_own_process(egl) || !is_lent(egl))
        return;
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(egl->caller.api);
    if (egl->caller.context != EGL_NO_CONTEXT)
        eglMakeCurrent(egl->caller.display, egl->caller.draw, egl->caller.read,
                       egl->caller.context);
}

void destroy_egl(egl_state *egl)
{
    take_back_egl(egl);
    if (egl && in_own_process(egl))
        destroy_context(egl);
    free(egl);
}
