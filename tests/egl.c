/* The headless renderer's EGL: lending, forking, and an EGL of version 1.4. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "support/host_state.h"

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const suite_name = "egl";
const bool suite_needs_gl = true;

static bool old_egl, refusing, in_glx, starving;
static GLsizei last_width;

/* The egl functions here stand in front of the real EGL's, for the library too. */
const char *eglQueryString(EGLDisplay display, EGLint name)
{
    PFNEGLQUERYSTRINGPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglQueryString");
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

static void note_texture(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                         GLint border, GLenum format, GLenum type, const void *pixels)
{
    last_width = width;
    glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

/* As Mesa's does for a texture that got no memory. */
static GLenum starve_framebuffer(GLenum target)
{
    return last_width > 1 ? GL_FRAMEBUFFER_UNSUPPORTED : glCheckFramebufferStatus(target);
}

static GLenum refuse_framebuffer(GLenum target)
{
    (void)target;
    return GL_FRAMEBUFFER_UNSUPPORTED;
}

sepglow_proc eglGetProcAddress(const char *name)
{
    PFNEGLGETPROCADDRESSPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglGetProcAddress");
    if (refusing && strcmp(name, "glCheckFramebufferStatus") == 0)
        return (sepglow_proc)refuse_framebuffer;
    if (starving && strcmp(name, "glCheckFramebufferStatus") == 0)
        return (sepglow_proc)starve_framebuffer;
    if (starving && strcmp(name, "glTexImage2D") == 0)
        return (sepglow_proc)note_texture;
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

static void borrow(void)
{
    INIT(desc, desc);
    OK(sepglow_headless_begin(headless, &desc, &error));
    the.modern = !strstr((const char *)glGetString(GL_VERSION), "ES 2.");
}

START_TEST(nothing_that_a_borrower_leaves_matters)
{
    picture wanted = shoot();
    borrow();
    if (_i < 2 && the.modern) {
        glPixelStorei(_i ? GL_PACK_ROW_LENGTH : GL_UNPACK_ROW_LENGTH, 4000);
    } else {
        seed_random(_i);
        for (GLuint name = 1; name < 50; name++)
            glDeleteTextures(1, &name);
        scramble_state();
    }
    sepglow_headless_end(headless);
    OK(sepglow_headless_redraw(headless, &(float){1}, &result, &error));
    ck_assert_int_eq(largest_difference(last_result(), wanted), 0);
    ck_assert_int_eq(largest_difference(shoot(), wanted), 0);
}
END_TEST

START_TEST(a_borrowers_objects_are_there_next_time)
{
    borrow();
    GLuint texture = upload(shape(SHAPE_L)).texture;
    REFUSED(try_render(full_look(), &error), SEPGLOW_ERROR_INVALID, "lent out");
    sepglow_headless_end(headless);
    ck_assert_ptr_null(eglGetCurrentContext());
    shoot();
    borrow();
    ck_assert(glIsTexture(texture));
}
END_TEST

START_TEST(a_forked_child_is_refused)
{
    picture wanted = shoot();
    pid_t child = fork();
    if (child == 0) {
        alarm(60); /* only against a hang */
        INIT(desc, desc);
        sepglow_error errors[3];
        bool refused = sepglow_headless_redraw(headless, &(float){1}, &result, &errors[0]) &&
                       sepglow_headless_begin(headless, &desc, &errors[1]) &&
                       try_render(full_look(), &errors[2]) == SEPGLOW_ERROR_INVALID;
        for (int i = 0; i < COUNT(errors); i++)
            refused = refused && strstr(errors[i].message, "fork");
        sepglow_headless_destroy(headless);
        _exit(!refused);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    ck_assert_int_eq(largest_difference(shoot(), wanted), 0);
}
END_TEST

START_TEST(core_functions_are_found_before_egl_1_5)
{
    picture wanted = shoot();
    old_egl = true;
    start_renderer();
    ck_assert_int_eq(largest_difference(shoot(), wanted), 0);
    INIT(desc, desc);
    OK(sepglow_headless_begin(headless, &desc, &error));
    ck_assert(desc.get_proc_address(desc.user, "glClear") != NULL);
}
END_TEST

/* With no effect there is no mask, so the first target is the renderer's own. */
START_TEST(a_refusal_of_rgba8_is_named)
{
    refusing = true;
    start_renderer();
    REFUSED(try_render(plain_look(), &error), SEPGLOW_ERROR_GL, "refuses to draw to");
}
END_TEST

START_TEST(a_lack_of_memory_is_no_refusal)
{
    starving = true;
    start_renderer();
    REFUSED(try_render(_i ? full_look() : plain_look(), &error), SEPGLOW_ERROR_MEMORY, "texture");
}
END_TEST

START_TEST(a_glx_context_is_named_with_the_remedy)
{
    in_glx = true;
    REFUSED(try_render(plain_look(), &error), SEPGLOW_ERROR_GL, "Release a GLX context first");
    in_glx = false;
    shoot();
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "egl");
    tcase_add_checked_fixture(tests, start_renderer, stop_renderer);
    tcase_add_loop_test(tests, nothing_that_a_borrower_leaves_matters, 0, 5);
    tcase_add_test(tests, a_borrowers_objects_are_there_next_time);
    tcase_add_test(tests, a_forked_child_is_refused);
    tcase_add_test(tests, core_functions_are_found_before_egl_1_5);
    tcase_add_test(tests, a_refusal_of_rgba8_is_named);
    tcase_add_loop_test(tests, a_lack_of_memory_is_no_refusal, 0, 2);
    tcase_add_test(tests, a_glx_context_is_named_with_the_remedy);
}
