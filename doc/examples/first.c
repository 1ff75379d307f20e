/* Usage: first OUT.png. The README's program: a glow and an outline around a texture. */
#include "offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <sepglow/style.h>

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    return eglGetProcAddress(name);
}

static void show(uint32_t texture)
{
    /* clang-format off */
    sepglow_context *context; sepglow_mask *mask;
    sepglow_desc desc = sepglow_desc_of(load_gl);
    sepglow_sprite sprite = sepglow_sprite_of(texture, 64, 64);
    sepglow_create(&desc, &context, NULL);
    sepglow_mask_of(context, "glow 12 gold\nstroke 2 white", &sprite, &mask, NULL); /* once */

    sepglow_target target = sepglow_target_of(800, 600);
    sepglow_item item = sepglow_item_of(mask, 100, 100);
    sepglow_draw(context, &target, &item, 1, NULL); /* every frame; your GL state is put back */
    /* clang-format on */
    sepglow_destroy(context);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: first OUT.png\n", stderr);
        return 2;
    }
    static uint8_t blue[64 * 64][4];
    for (int i = 0; i < 64 * 64; i++)
        blue[i][2] = blue[i][3] = 255;
    open_offscreen();
    uint32_t texture = upload_sprite(GL_RGBA, 64, 64, blue).texture;
    sepglow_target window = start_picture(GL_RGBA, 800, 600, 0);
    show(texture);
    save_picture(&window, argv[1]); /* from GL's first row, which is a window's lowest */
    close_offscreen();
    return 0;
}
