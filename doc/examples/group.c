/*
 * One outline around a group of sprites: flatten them to a texture, then bake that.
 * Usage: group IN.png OUT.png. The headless library stands in for your window.
 */
#include <GLES2/gl2.h>
#include <sepglow/headless.h>
#include <stdlib.h>

enum { COPIES = 3, MARGIN = 8 };

static GLuint make_texture(int width, int height, const void *pixels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

static sepglow_sprite make_sprite(int width, int height, const void *pixels)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = make_texture(width, height, pixels);
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    return sprite;
}

/* Makes the bound framebuffer draw into the sprite's texture, and clears it. */
static sepglow_target draw_into(const sepglow_sprite *sprite)
{
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sprite->texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, sprite->width, sprite->height, SEPGLOW_ORIGIN_TEXTURE);
    return target;
}

static int outline_group(sepglow_context *context, const sepglow_image *in, sepglow_image *out,
                         sepglow_error *error)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);

    /* 1. Flatten. Your own renderer can do this; blending leaves the result premultiplied. */
    int step_x = in->width / 2, step_y = in->height / 4;
    sepglow_sprite member = make_sprite(in->width, in->height, in->pixels);
    sepglow_sprite group =
        make_sprite(in->width + (COPIES - 1) * step_x, in->height + (COPIES - 1) * step_y, NULL);
    group.premultiplied = 1;
    sepglow_item items[COPIES];
    for (int i = 0; i < COPIES; i++) {
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].sprite = &member;
        items[i].transform[4] = (float)(i * step_x);
        items[i].transform[5] = (float)(i * step_y);
    }
    sepglow_target target = draw_into(&group);
    if (sepglow_draw(context, &target, items, COPIES, error))
        return 1;

    /* 2. Bake the group as one sprite. */
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    recipe.stroke_width = 4;
    sepglow_mask *mask;
    if (sepglow_mask_create(context, &mask, error) ||
        sepglow_bake(context, &recipe, &group, &mask, 1, error))
        return 1;

    /* 3. Draw it, here into a picture to save. */
    sepglow_sprite screen = make_sprite(group.width + 2 * MARGIN, group.height + 2 * MARGIN, NULL);
    target = draw_into(&screen);
    target.mode = SEPGLOW_MODE_REPLACE_STRAIGHT;
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.transform[4] = item.transform[5] = MARGIN;
    if (sepglow_draw(context, &target, &item, 1, error))
        return 1;
    out->width = screen.width;
    out->height = screen.height;
    out->pixels = malloc((size_t)out->width * (size_t)out->height * 4);
    if (out->pixels)
        glReadPixels(0, 0, out->width, out->height, GL_RGBA, GL_UNSIGNED_BYTE, out->pixels);
    return 0;
}

int main(int argc, char **argv)
{
    sepglow_image in, out;
    sepglow_desc desc;
    sepglow_image_init(&in, sizeof in);
    sepglow_image_init(&out, sizeof out);
    sepglow_desc_init(&desc, sizeof desc);
    sepglow_headless *window = NULL;
    sepglow_context *context = NULL;
    sepglow_error error = {"usage: group IN.png OUT.png"};
    int failed =
        argc != 3 || sepglow_png_load(argv[1], &in, &error) ||
        sepglow_headless_create(&window, &error) || sepglow_headless_begin(window, &desc, &error) ||
        sepglow_create(&desc, &context, &error) || outline_group(context, &in, &out, &error) ||
        sepglow_png_save(argv[2], &out, NULL, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sepglow_destroy(context);
    sepglow_headless_end(window);
    sepglow_headless_destroy(window);
    sepglow_image_free(&in);
    free(out.pixels);
    return failed;
}
