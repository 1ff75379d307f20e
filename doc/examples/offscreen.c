#include "offscreen.h"

#include <stdlib.h>

sepglow_error error;
static sepglow_headless *headless;

void must(sepglow_status status)
{
    if (status == SEPGLOW_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

sepglow_desc open_offscreen(void)
{
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    must(sepglow_headless_create(&headless, &error));
    must(sepglow_headless_begin(headless, &desc, &error));
    return desc;
}

void close_offscreen(void)
{
    sepglow_headless_end(headless);
    sepglow_headless_destroy(headless);
}

sepglow_sprite upload_sprite(GLenum format, int width, int height, const void *pixels)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    glGenTextures(1, &sprite.texture);
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 format == GL_ALPHA ? GL_ALPHA : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return sprite;
}

sepglow_sprite load_sprite(const char *path)
{
    sepglow_image image;
    sepglow_image_init(&image, sizeof image);
    must(sepglow_png_load(path, &image, &error));
    sepglow_sprite sprite = upload_sprite(GL_RGBA, image.width, image.height, image.pixels);
    sepglow_image_free(&image);
    return sprite;
}

sepglow_target start_picture(GLenum format, int width, int height, uint32_t background)
{
    GLuint framebuffer, texture = upload_sprite(format, width, height, NULL).texture;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fprintf(stderr, "this GL cannot draw to %d x %d pixels of format 0x%x\n", width, height,
                format);
        exit(1);
    }
    glClearColor((float)(background >> 16) / 255, (float)(background >> 8 & 255) / 255,
                 (float)(background & 255) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width, height, SEPGLOW_ORIGIN_TEXTURE);
    return target;
}

void save_picture(const sepglow_target *target, const char *path)
{
    sepglow_image image;
    sepglow_image_init(&image, sizeof image);
    must(sepglow_image_create(&image, target->viewport.width, target->viewport.height, NULL, 1,
                              &error));
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    must(sepglow_png_save(path, &image, NULL, &error));
    sepglow_image_free(&image);
}
