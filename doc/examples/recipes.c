/* Usage: recipes camera|trimmed|srgb OUT.png. Runs the recipes in embedding.md on a grey square. */
#include "offscreen.h"

#include <EGL/egl.h>
#include <GLES2/gl2ext.h>
#include <math.h>
#include <string.h>

/* ---- The recipes ---- */

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    return eglGetProcAddress(name);
}

static void prepare_for_zoom(sepglow_sprite *sprite, sepglow_recipe *recipe, sepglow_paint *paint)
{
    sprite->filter = SEPGLOW_FILTER_MIPMAP;
    recipe->keep_sprite = recipe->stroke = recipe->stroke_live = 1;
    recipe->stroke_width = 8; /* texels: room for 2 pixels down to a zoom of 1/4 */
    paint->stroke_width = 2;
    paint->stroke_in_pixels = 1;
}

/* After sepglow_target_pixels(): puts the world's point x, y in the middle. */
static void aim_camera(sepglow_target *target, float x, float y, float zoom)
{
    float *m = target->matrix;
    m[0] *= zoom;
    m[5] *= zoom;
    m[12] = -x * m[0];
    m[13] = -y * m[5];
}

/* The transform places the untrimmed picture, of which the packer cut off `left` and `top`. */
static void allow_for_trim(sepglow_item *item, float left, float top)
{
    float *t = item->transform;
    t[4] += t[0] * left + t[2] * top;
    t[5] += t[1] * left + t[3] * top;
}

static float to_linear(float part)
{
    return part <= 0.04045f ? part / 12.92f : powf((part + 0.055f) / 1.055f, 2.4f);
}

static sepglow_color from_srgb(sepglow_color c)
{
    return (sepglow_color){to_linear(c.r), to_linear(c.g), to_linear(c.b), c.a};
}

/* ---- Trying them ---- */

enum { SIDE = 32, PICTURE = 160, GREY = 128 };

typedef struct trial {
    sepglow_context *context;
    sepglow_sprite sprite;
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_item item;
    sepglow_target target;
} trial;

static void bake(trial *t)
{
    sepglow_mask *mask;
    must(sepglow_mask_create(t->context, &mask, &error));
    must(sepglow_bake(t->context, &t->recipe, &t->sprite, &mask, 1, &error));
    t->item.mask = mask;
}

/* Three cameras look at the square, from one bake. */
static void try_camera(trial *t)
{
    prepare_for_zoom(&t->sprite, &t->recipe, &t->paint);
    bake(t);
    glDeleteTextures(1, &t->sprite.texture); /* the mask has its own copy */
    const float views[][3] = {{16, 16, 2}, {-96, 16, 0.5f}, {240, 16, 0.25f}};
    for (size_t i = 0; i < 3; i++) {
        sepglow_target target = t->target;
        aim_camera(&target, views[i][0], views[i][1], views[i][2]);
        must(sepglow_draw(t->context, &target, &t->item, 1, &error));
    }
}

/* The square was at 20, 10 in a larger picture, which is drawn with a quarter turn. */
static void try_trimmed(trial *t)
{
    bake(t);
    memcpy(t->item.transform, (float[]){0, 1, -1, 0, 100, 40}, sizeof t->item.transform);
    allow_for_trim(&t->item, 20, 10);
    must(sepglow_draw(t->context, &t->target, &t->item, 1, &error));
}

static void try_srgb(trial *t)
{
    t->paint.stroke_color = from_srgb(t->paint.stroke_color);
    bake(t);
    t->item.transform[4] = t->item.transform[5] = 64;
    must(sepglow_draw(t->context, &t->target, &t->item, 1, &error));
}

int main(int argc, char **argv)
{
    const char *name = argc == 3 ? argv[1] : "";
    void (*run)(trial *) = !strcmp(name, "camera")    ? try_camera
                           : !strcmp(name, "trimmed") ? try_trimmed
                           : !strcmp(name, "srgb")    ? try_srgb
                                                      : NULL;
    if (!run) {
        fputs("usage: recipes camera|trimmed|srgb OUT.png\n", stderr);
        return 2;
    }
    trial t;
    sepglow_desc desc = open_offscreen();
    desc.get_proc_address = load_gl;
    must(sepglow_create(&desc, &t.context, &error));

    static uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : GREY;
    GLenum format = run == try_srgb ? GL_SRGB8_ALPHA8_EXT : GL_RGBA;
    t.sprite = upload_sprite(format, SIDE, SIDE, pixels);
    t.target = start_picture(format, PICTURE, PICTURE, 0);
    sepglow_recipe_init(&t.recipe, sizeof t.recipe);
    sepglow_paint_init(&t.paint, sizeof t.paint);
    sepglow_item_init(&t.item, sizeof t.item);
    t.recipe.stroke = 1;
    t.paint.stroke_color = (sepglow_color){1, 0.4f, 0, 1};
    t.item.paint = &t.paint;

    run(&t);
    save_picture(&t.target, argv[2]);
    sepglow_destroy(t.context);
    close_offscreen();
    return 0;
}
