/*
 * Runs a broad set of looks on a real GPU driver whose kernel side is a shim. That compiles and
 * draws nothing, so this counts the jobs that the driver submits. See build-aux/check-shims.
 *
 * Usage: client es|gl RENDERER highp|mediump SUBMIT-IOCTL tiler|-
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "looks.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCREEN = 256, DRAWS_IN_A_FRAME = 200, NEW_RAMPS = 300 };

static unsigned long submit_ioctl;
static _Atomic int jobs;
static int failures;
static sepglow_context *context;
static sepglow_error error;

/* Stands in front of the shim's. */
int ioctl(int descriptor, unsigned long request, void *argument);
int ioctl(int descriptor, unsigned long request, void *argument)
{
    int (*shim)(int, unsigned long, ...);
    *(void **)&shim = dlsym(RTLD_NEXT, "ioctl");
    jobs += (request & 0xffff) == ('d' << 8 | submit_ioctl);
    return shim(descriptor, request, argument);
}

static bool expect(bool condition, const char *subject, const char *complaint)
{
    if (!condition)
        fprintf(stderr, "not ok: %s: %s\n", subject, complaint);
    failures += !condition;
    return condition;
}

/* The textures that sepglow has made with pixels. */
static struct {
    GLsizei width, height;
} uploads[NEW_RAMPS];
static int upload_count;

static void note_upload(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                        GLint border, GLenum format, GLenum type, const void *pixels)
{
    if (pixels && upload_count < NEW_RAMPS) {
        uploads[upload_count].width = width;
        uploads[upload_count++].height = height;
    }
    glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

static sepglow_proc find_function(void *user, const char *name)
{
    (void)user;
    return strcmp(name, "glTexImage2D") == 0 ? (sepglow_proc)note_upload : eglGetProcAddress(name);
}

static bool start_gl(bool desktop)
{
    const EGLint es[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
        return false;
    EGLContext egl = eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, desktop ? NULL : es);
    return egl && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl);
}

static GLuint new_texture(int width, int height)
{
    static const uint8_t pixels[SCREEN * SCREEN * 4];
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

/* The jobs since the last call. */
static int finish_jobs(void)
{
    /* Under its shim, lima waits for ever for a job to finish. */
    (strstr((const char *)glGetString(GL_RENDERER), "Mali4") ? glFlush : glFinish)();
    int count = jobs;
    jobs = 0;
    return count;
}

static bool bake(struct look *l, GLuint texture, sepglow_mask *mask)
{
    l->sprite.texture = texture;
    l->sprite.texture_width = l->sprite.texture_height = LOOK_SIDE;
    l->item.mask = mask;
    l->item.paint = &l->paint;
    sepglow_target_pixels(&l->target, SCREEN, SCREEN, SEPGLOW_ORIGIN_WINDOW);
    return expect(sepglow_bake(context, &l->recipe, &l->sprite, &mask, 1, &error) == SEPGLOW_OK,
                  l->name, error.message);
}

static bool draw(const struct look *l)
{
    sepglow_item items[2] = {l->item};
    sepglow_item_init(&items[1], sizeof items[1]);
    items[1].sprite = &l->sprite;
    sepglow_status status = sepglow_draw(context, &l->target, items, l->among_bare ? 2 : 1, &error);
    if (status == SEPGLOW_ERROR_LIMIT && l->lavish && strstr(error.message, "8 varyings"))
        return false;
    return expect(status == SEPGLOW_OK, l->name, error.message);
}

/* A driver that fails to allocate registers skips the draw, and complains on standard error. */
static int draw_every_look(GLuint texture, sepglow_mask *mask)
{
    const char *chosen = getenv("SEPGLOW_TEST_LOOKS"); /* a part of their names */
    int count = 0;
    for (struct look l; make_look(&l, count); count++) {
        if ((chosen && !strstr(l.name, chosen)) || !bake(&l, texture, mask))
            continue;
        finish_jobs();
        if (draw(&l))
            expect(finish_jobs() > 0, l.name, "the driver skipped the draw");
        expect(glGetError() == GL_NO_ERROR, l.name, "there is a GL error");
    }
    return count;
}

/* Each draw brings stops that are new, and more of them in all than sepglow keeps at a time. */
static int jobs_with_new_ramps(struct look l)
{
    sepglow_ramp ramp;
    sepglow_ramp_init(&ramp, sizeof ramp);
    ramp.stop_count = 1;
    l.paint.glow_ramp = &ramp;
    l.item.paint = &l.paint;
    for (int i = 0; i < NEW_RAMPS; i++) {
        ramp.stops[0].color = (sepglow_color){(float)i / NEW_RAMPS, 0, 0, 1};
        draw(&l);
    }
    return finish_jobs();
}

/* Some drivers compress a new texture on the GPU, in a job that leaves the render pass alone. */
static int jobs_of_uploads_alone(void)
{
    for (int i = 0; i < upload_count; i++) {
        GLuint texture = new_texture(uploads[i].width, uploads[i].height);
        glDeleteTextures(1, &texture);
    }
    return finish_jobs();
}

/* A pass is one job, or two where vertices and fragments are submitted apart. */
static void count_passes(GLuint texture, sepglow_mask *const masks[2])
{
    struct look looks[2];
    for (int i = 0; i < 2; i++)
        if (!make_look(&looks[i], i) || !bake(&looks[i], texture, masks[i]))
            return;
    finish_jobs();
    draw(&looks[0]);
    int of_a_pass = finish_jobs();
    for (int i = 0; i < DRAWS_IN_A_FRAME; i++)
        draw(&looks[i % 2]);
    int of_a_frame = finish_jobs();
    expect(of_a_frame == of_a_pass, "a frame", "it is not one render pass");
    int with_ramps = jobs_with_new_ramps(looks[0]);
    with_ramps -= jobs_of_uploads_alone();
    expect(with_ramps <= of_a_pass, "a frame with new ramps", "it is not one render pass");

    /* The count must see passes end. freedreno sends several in one job, so it takes many. */
    for (int i = 0; i < DRAWS_IN_A_FRAME; i++)
        if (bake(&looks[0], texture, masks[0]))
            draw(&looks[0]);
    expect(finish_jobs() > 3 * of_a_pass, "bakes between draws", "their passes are not counted");
    printf("jobs for 1 draw, for %d, and for %d with new ramps: %d, %d and %d; ", DRAWS_IN_A_FRAME,
           NEW_RAMPS, of_a_pass, of_a_frame, with_ramps);
}

int main(int argc, char **argv)
{
    if (!expect(argc == 6, "usage", "client es|gl RENDERER highp|mediump SUBMIT-IOCTL tiler|-") ||
        !expect(start_gl(strcmp(argv[1], "gl") == 0), argv[2], "the driver does not start"))
        return EXIT_FAILURE;
    submit_ioctl = strtoul(argv[4], NULL, 0);
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = find_function;
    sepglow_mask *masks[2];
    if (!expect(strstr(renderer, argv[2]), renderer, "this is not the driver that was asked for") ||
        !expect(!sepglow_create(&desc, &context, &error) &&
                    !sepglow_mask_create(context, &masks[0], &error) &&
                    !sepglow_mask_create(context, &masks[1], &error),
                renderer, error.message))
        return EXIT_FAILURE;
    sepglow_limits limits;
    sepglow_get_limits(context, &limits, sizeof limits);
    expect(limits.highp == (strcmp(argv[3], "highp") == 0), renderer, "the precision is mistaken");

    GLuint texture = new_texture(LOOK_SIDE, LOOK_SIDE), framebuffer;
    glGenerateMipmap(GL_TEXTURE_2D);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           new_texture(SCREEN, SCREEN), 0);
    printf("%s: ", renderer);
    if (strcmp(argv[5], "tiler") == 0)
        count_passes(texture, masks);
    int looks = draw_every_look(texture, masks[0]);
    sepglow_stats stats;
    sepglow_get_stats(context, &stats, sizeof stats);
    printf("%d looks, %d programs\n", looks, (int)stats.programs);
    sepglow_destroy(context);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
