/* The headless renderer's EGL: lending, forking, and an EGL of version 1.4. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "support/host_state.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const suite_name = "egl";
const bool suite_needs_gl = true;

static bool old_egl, in_glx;
static int queries;

/* The egl functions here stand in front of the real EGL's, for the library too. */
const char *eglQueryString(EGLDisplay display, EGLint name)
{
    PFNEGLQUERYSTRINGPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglQueryString");
    queries++;
    if (!old_egl)
        return real(display, name);
    return name == EGL_VERSION ? "1.4" : display ? "" : "EGL_MESA_platform_surfaceless";
}

/* As libglvnd's does while the thread has a GLX context. */
EGLint eglGetError(void)
{
    return in_glx ? EGL_BAD_ACCESS : EGL_SUCCESS;
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context)
{
    PFNEGLMAKECURRENTPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglMakeCurrent");
    return !in_glx && real(display, draw, read, context);
}

sepglow_proc eglGetProcAddress(const char *name)
{
    PFNEGLGETPROCADDRESSPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglGetProcAddress");
    bool suffixed = name[strlen(name) - 1] <= 'Z' && name[strlen(name) - 2] >= 'A';
    return old_egl && !suffixed ? NULL : real(name);
}

static sepglow_headless *headless;
static sepglow_image result;

static sepglow_status try_render(look l, sepglow_error *error)
{
    INIT(layer, layer);
    INIT(scene, scene);
    layer.recipe = &l.recipe;
    layer.paint = &l.paint;
    scene.layers = &layer;
    sepglow_image source = as_image(shape(SHAPE_L));
    sepglow_image_free(&result);
    return sepglow_headless_render(headless, &scene, &source, &result, error);
}

static picture last_result(void)
{
    return padded((picture){result.width, result.height, result.pixels}, 0);
}

static picture shoot(void)
{
    OK(try_render(full_look(), &error));
    return last_result();
}

static void start_renderer(void)
{
    sepglow_headless_destroy(headless);
    sepglow_image_free(&result);
    sepglow_image_init(&result, sizeof result);
    OK(sepglow_headless_create(&headless, &error));
}

static void stop_renderer(void)
{
    sepglow_headless_destroy(headless);
    sepglow_image_free(&result);
}

static sepglow_desc desc;

static sepglow_status try_borrowing(sepglow_error *error)
{
    sepglow_desc_init(&desc, sizeof desc);
    return sepglow_headless_begin(headless, &desc, error);
}

static void borrow(void)
{
    OK(try_borrowing(&error));
    the.modern = !strstr((const char *)glGetString(GL_VERSION), "ES 2.");
}

START_TEST(only_a_borrower_starts_egl)
{
    picture wanted = shoot();
    OK(sepglow_headless_redraw(headless, &(float){1}, &result, &error));
    sepglow_headless_end(headless);
    ck_assert_int_eq(queries, 0);
    borrow();
    ck_assert_int_gt(queries, 0);
    scramble_state();
    ck_assert_int_eq(largest_difference(shoot(), wanted), 0);
}
END_TEST

START_TEST(a_borrowers_objects_are_there_next_time)
{
    borrow();
    GLuint texture = upload(shape(SHAPE_L)).texture;
    sepglow_headless_end(headless);
    ck_assert_ptr_null(eglGetCurrentContext());
    shoot();
    borrow();
    ck_assert(glIsTexture(texture));
}
END_TEST

START_TEST(a_forked_child_renders_but_cannot_borrow)
{
    picture wanted = shoot();
    borrow();
    sepglow_headless_end(headless);
    pid_t child = fork();
    if (child == 0) {
        alarm(60); /* only against a hang */
        sepglow_error error;
        bool is_right = try_borrowing(&error) == SEPGLOW_ERROR_INVALID &&
                        strstr(error.message, "fork") &&
                        try_render(full_look(), &error) == SEPGLOW_OK &&
                        largest_difference(last_result(), wanted) == 0;
        sepglow_headless_destroy(headless);
        _exit(!is_right);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    borrow();
}
END_TEST

START_TEST(core_functions_are_found_before_egl_1_5)
{
    old_egl = true;
    borrow();
    sepglow_context *context;
    OK(sepglow_create(&desc, &context, &error));
    sepglow_destroy(context);
}
END_TEST

START_TEST(a_glx_context_stops_only_a_borrower)
{
    in_glx = true;
    shoot();
    REFUSED(try_borrowing(&error), SEPGLOW_ERROR_GL, "Release a GLX context first");
    in_glx = false;
    borrow();
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "egl");
    tcase_add_checked_fixture(tests, start_renderer, stop_renderer);
    tcase_add_test(tests, only_a_borrower_starts_egl);
    tcase_add_test(tests, a_borrowers_objects_are_there_next_time);
    tcase_add_test(tests, a_forked_child_renders_but_cannot_borrow);
    tcase_add_test(tests, core_functions_are_found_before_egl_1_5);
    tcase_add_test(tests, a_glx_context_stops_only_a_borrower);
}
