/*
 * A GL context with sepglow in it, and short ways to draw. SEPGLOW_TEST_GL may ask for
 * "compat", "core" or "forward" (forward-compatible) desktop GL in place of OpenGL ES.
 */
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "picture.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES3/gl3.h>

typedef struct rig {
    EGLDisplay display;
    EGLContext egl;
    bool desktop, core, modern; /* modern: ES 3 or GL 3.3 */
    sepglow_context *context;
} rig;

extern _Thread_local rig the;

/* Makes a new GL context current. */
void start_gl(void);
void stop_gl(void);
/* Replaces the.context by one that loads GL through the spy. */
void start_sepglow(uint32_t flags);

/* A case whose tests each start with both, and must leave no GL error. */
TCase *add_gl_case(Suite *suite, const char *name);

typedef struct {
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_color tint;
    float intensity;
} look;

look plain_look(void);
look glow_look(float radius);
look stroke_look(uint32_t stroke_shape, float width);
look classic_look(uint32_t method);
/* Every effect at once. */
look full_look(void);
look random_look(void);
const char *describe(const look *l);
sepglow_rect bounds_of(picture sprite, const look *l);

/* All of a new straight-alpha texture. */
sepglow_sprite upload(picture p);
sepglow_sprite frame_of(sepglow_sprite sheet, int x, int y, int width, int height);
sepglow_mask *new_mask(void);
sepglow_mask *baked(const sepglow_sprite *sprite, const look *l);
sepglow_item item_at(const sepglow_mask *mask, const look *l, float x, float y);
sepglow_stats stats(void);

/* A bound, cleared framebuffer, with a target in its pixels. */
typedef struct canvas {
    GLuint texture, framebuffer;
    sepglow_target target;
} canvas;

canvas open_canvas(int width, int height);
picture close_canvas(canvas *c);
picture draw_items(const sepglow_item *items, size_t count, int width, int height);

/* A mask over its bounds, at the recipe's resolution. */
picture draw_mask(const sepglow_mask *mask, const sepglow_sprite *sprite, const look *l);
picture render_sprite(const sepglow_sprite *sprite, const look *l);
picture render(picture p, const look *l);

#endif
