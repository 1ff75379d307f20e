/*
 * Usage: snippet_host IN.png OUT.png PAD SCALE SECONDS
 * Runs the playground's C, and saves what it draws.
 */
#include <GLES2/gl2.h>
#include <sepglow/headless.h>
#include <stdlib.h>

void snippet(sepglow_context *context, sepglow_sprite sprite, sepglow_drawing line,
             sepglow_target target, float x, float y, double seconds);

static sepglow_context *context;
static sepglow_error error;

static void check(sepglow_status status)
{
    if (status == SEPGLOW_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static GLuint texture_of(const sepglow_image *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    return texture;
}

static sepglow_status draw_sprite(void *sprite, const sepglow_target *target)
{
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.sprite = sprite;
    return sepglow_draw(context, target, &item, 1, &error);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        return 2;
    int pad = (int)strtol(argv[3], NULL, 10), scale = (int)strtol(argv[4], NULL, 10);
    sepglow_image source, result;
    sepglow_image_init(&source, sizeof source);
    sepglow_image_init(&result, sizeof result);
    check(sepglow_png_load(argv[1], &source, &error));
    check(sepglow_image_create(&result, (source.width + 2 * pad) * scale,
                               (source.height + 2 * pad) * scale, NULL, 1, &error));

    sepglow_headless *headless;
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    check(sepglow_headless_create(&headless, &error));
    check(sepglow_headless_begin(headless, &desc, &error));
    check(sepglow_create(&desc, &context, &error));

    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = texture_of(&source);
    sprite.texture_width = sprite.width = source.width;
    sprite.texture_height = sprite.height = source.height;
    sepglow_drawing line;
    sepglow_drawing_init(&line, sizeof line);
    line.bounds = (sepglow_rect){0, 0, source.width, source.height};
    line.draw = draw_sprite;
    line.user = &sprite;

    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_of(&result),
                           0);
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, result.width, result.height, SEPGLOW_ORIGIN_TEXTURE);

    float corner = (float)(pad * scale);
    snippet(context, sprite, line, target, corner, corner, strtod(argv[5], NULL));
    glReadPixels(0, 0, result.width, result.height, GL_RGBA, GL_UNSIGNED_BYTE, result.pixels);
    check(sepglow_png_save(argv[2], &result, NULL, &error));
    return 0;
}
