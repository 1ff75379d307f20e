/* Puts a scene's pieces on the GPU and bakes them. */
#include "headless/renderer.h"

#include <stdlib.h>
#include <string.h>

sepglow_status make_texture(sepglow_headless *h, GLuint *texture, int width, int height,
                            const uint8_t *pixels, sepglow_error *error)
{
    h->gl.GenTextures(1, texture);
    h->gl.BindTexture(GL_TEXTURE_2D, *texture);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    h->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
    if (h->gl.GetError() == GL_NO_ERROR)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL has no memory for a %d x %d texture", width,
                height);
}

/* ES 2.0 cannot upload part of a wider image, so the part is copied out first. */
static sepglow_status upload_part(sepglow_headless *h, GLuint *texture, const sepglow_image *source,
                                  sepglow_rect part, sepglow_error *error)
{
    size_t stride = (size_t)source->width * 4, row = (size_t)part.width * 4;
    const uint8_t *first = source->pixels + (size_t)part.y * stride + (size_t)part.x * 4;
    if (row == stride)
        return make_texture(h, texture, part.width, part.height, first, error);
    uint8_t *copy = malloc(row * (size_t)part.height);
    if (!copy)
        return NO_MEMORY(error);
    for (size_t y = 0; y < (size_t)part.height; y++)
        memcpy(copy + y * row, first + y * stride, row);
    sepglow_status status = make_texture(h, texture, part.width, part.height, copy, error);
    free(copy);
    return status;
}

static sepglow_status upload(sepglow_headless *h, const sepglow_image *source, sepglow_error *error)
{
    baked_scene *baked = &h->baked;
    const sepglow_scene *s = &baked->scene.settings;
    bool shared = s->region.width <= h->limit && s->region.height <= h->limit;
    for (size_t i = 0; i < baked->count; i++) {
        sepglow_rect frame = baked->pieces[i].frame, held = shared ? s->region : frame;
        sepglow_sprite *sprite = &baked->sprites[i];
        sepglow_sprite_init(sprite, sizeof *sprite);
        if (shared && i > 0)
            sprite->texture = baked->sprites[0].texture;
        else
            TRY(upload_part(h, &sprite->texture, source, held, error));
        sprite->texture_width = held.width;
        sprite->texture_height = held.height;
        sprite->x = frame.x - held.x;
        sprite->y = frame.y - held.y;
        sprite->width = frame.width;
        sprite->height = frame.height;
        sprite->premultiplied = s->source_premultiplied;
        /* At 1:1 the filters agree, and nearest takes one sample in place of four. */
        sprite->filter = s->scale == 1 ? SEPGLOW_FILTER_NEAREST : s->filter;
    }
    return SEPGLOW_OK;
}

sepglow_status bake_scene(sepglow_headless *h, const sepglow_image *source, sepglow_error *error)
{
    baked_scene *baked = &h->baked;
    size_t layers = baked->scene.settings.layer_count;
    TRY(cut_pieces(&baked->scene, h->limit, &baked->pieces, &baked->count, error));
    baked->sprites = calloc(baked->count, sizeof *baked->sprites);
    baked->masks = calloc(baked->count * layers, sizeof(sepglow_mask *));
    if (!baked->sprites || !baked->masks)
        return NO_MEMORY(error);
    TRY(upload(h, source, error));
    for (size_t i = 0; i < baked->count * layers; i++)
        TRY(sepglow_mask_create(h->context, &baked->masks[i], error));
    for (size_t i = 0; i < layers; i++)
        TRY(sepglow_bake(h->context, &baked->scene.layers[i].recipe, baked->sprites,
                         baked->masks + i * baked->count, baked->count, error));
    return SEPGLOW_OK;
}

void forget_scene(sepglow_headless *h)
{
    baked_scene *baked = &h->baked;
    for (size_t i = 0; baked->masks && i < baked->count * baked->scene.settings.layer_count; i++)
        sepglow_mask_destroy(baked->masks[i]);
    for (size_t i = 0; baked->sprites && i < baked->count; i++)
        if (i == 0 || baked->sprites[i].texture != baked->sprites[0].texture)
            h->gl.DeleteTextures(1, &baked->sprites[i].texture);
    free(baked->pieces);
    free(baked->sprites);
    free(baked->masks);
    *baked = (baked_scene){0};
}
