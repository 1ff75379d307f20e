#include "rig.h"

#include "spy.h"

#include <EGL/eglext.h>
#include <math.h>
#include <stdlib.h>

_Thread_local rig the;

/* The display that the headless library chooses, so that a GPU is tested if there is one. */
static EGLDisplay find_display(void)
{
    sepglow_headless *headless;
    INIT(desc, desc);
    OK(sepglow_headless_create(&headless, &error));
    OK(sepglow_headless_begin(headless, &desc, &error));
    EGLDisplay display = eglGetCurrentDisplay();
    sepglow_headless_end(headless);
    sepglow_headless_destroy(headless);
    return display;
}

void start_gl(void)
{
    const char *kind = getenv("SEPGLOW_TEST_GL");
    the = (rig){.display = find_display(), .desktop = kind != NULL};
    bool forward = kind && strcmp(kind, "forward") == 0;
    the.core = forward || (kind && strcmp(kind, "core") == 0);
    const EGLint es[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE}, compat[] = {EGL_NONE};
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const EGLint bare[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                           EGL_TRUE, EGL_NONE};
    eglBindAPI(the.desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    the.egl = eglCreateContext(the.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                               forward       ? bare
                               : the.core    ? core
                               : the.desktop ? compat
                                             : es);
    ck_assert(the.egl && eglMakeCurrent(the.display, EGL_NO_SURFACE, EGL_NO_SURFACE, the.egl));
    const char *version = (const char *)glGetString(GL_VERSION);
    the.modern = version[strcspn(version, "0123456789")] >= '3';
    const char *expected = getenv("SEPGLOW_TEST_VERSION");
    ck_assert_msg(!expected || strstr(version, expected), "the GL is '%s'", version);
}

void stop_gl(void)
{
    eglMakeCurrent(the.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(the.display, the.egl);
    eglReleaseThread();
}

void start_sepglow(uint32_t flags)
{
    sepglow_destroy(the.context);
    INIT(desc, desc);
    desc.flags = flags;
    desc.get_proc_address = spy_loader;
    OK(sepglow_create(&desc, &the.context, &error));
}

static void set_up(void)
{
    start_gl();
    start_sepglow(0);
}

static void tear_down(void)
{
    sepglow_destroy(the.context);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    stop_gl();
}

TCase *add_gl_case(Suite *suite, const char *name)
{
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    return tests;
}

sepglow_sprite upload(picture p)
{
    INIT(sprite, sprite);
    glGenTextures(1, &sprite.texture);
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, p.width, p.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 p.pixels);
    sprite.texture_width = sprite.width = p.width;
    sprite.texture_height = sprite.height = p.height;
    return sprite;
}

sepglow_sprite frame_of(sepglow_sprite sheet, int x, int y, int width, int height)
{
    sheet.x = x;
    sheet.y = y;
    sheet.width = width;
    sheet.height = height;
    return sheet;
}

sepglow_mask *new_mask(void)
{
    sepglow_mask *mask;
    OK(sepglow_mask_create(the.context, &mask, &error));
    return mask;
}

sepglow_mask *baked(const sepglow_sprite *sprite, const look *l)
{
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake(the.context, &l->recipe, sprite, &mask, 1, &error));
    return mask;
}

sepglow_item item_at(const sepglow_mask *mask, const look *l, float x, float y)
{
    INIT(item, item);
    item.mask = mask;
    item.paint = &l->paint;
    item.tint = l->tint;
    item.intensity = l->intensity;
    item.transform[4] = x;
    item.transform[5] = y;
    return item;
}

sepglow_stats stats(void)
{
    sepglow_stats now;
    sepglow_get_stats(the.context, &now, sizeof now);
    return now;
}

canvas open_canvas(int width, int height)
{
    canvas c = {.texture = upload((picture){width, height, NULL}).texture};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glGenFramebuffers(1, &c.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, c.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, c.texture, 0);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    sepglow_target_init(&c.target, sizeof c.target);
    sepglow_target_pixels(&c.target, width, height, SEPGLOW_ORIGIN_TEXTURE);
    return c;
}

picture close_canvas(canvas *c)
{
    picture p = new_picture(c->target.viewport.width, c->target.viewport.height);
    glBindFramebuffer(GL_FRAMEBUFFER, c->framebuffer);
    glReadPixels(0, 0, p.width, p.height, GL_RGBA, GL_UNSIGNED_BYTE, p.pixels);
    glDeleteFramebuffers(1, &c->framebuffer);
    glDeleteTextures(1, &c->texture);
    return p;
}

picture draw_items(const sepglow_item *items, size_t count, int width, int height)
{
    canvas c = open_canvas(width, height);
    OK(sepglow_draw(the.context, &c.target, items, count, &error));
    return close_canvas(&c);
}

picture draw_mask(const sepglow_mask *mask, const sepglow_sprite *sprite, const look *l)
{
    sepglow_rect b = bounds_of((picture){sprite->width, sprite->height, NULL}, l);
    float n = l->recipe.resolution;
    sepglow_item item = item_at(mask, l, (float)-b.x * n, (float)-b.y * n);
    item.transform[0] = item.transform[3] = n;
    return draw_items(&item, 1, (int)ceilf((float)b.width * n), (int)ceilf((float)b.height * n));
}

picture render_sprite(const sepglow_sprite *sprite, const look *l)
{
    sepglow_mask *mask = baked(sprite, l);
    picture got = draw_mask(mask, sprite, l);
    sepglow_mask_destroy(mask);
    return got;
}

picture render(picture p, const look *l)
{
    sepglow_sprite sprite = upload(p);
    picture got = render_sprite(&sprite, l);
    glDeleteTextures(1, &sprite.texture);
    return got;
}
