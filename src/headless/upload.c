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

/* A linear ramp runs over the whole cell, whatever part of it the piece is. */
static struct stack_piece layout_of(const checked_scene *scene, const scene_piece *piece,
                                    uint32_t filter)
{
    const sepglow_scene *s = &scene->settings;
    struct stack_piece layout = {
        .bounds = spilled_frame(piece->frame.width, piece->frame.height, filter, s->scale),
        .span = piece->cell,
        .filter = filter};
    if (s->fill_frames) {
        layout.fill_frame = enlarged_frame(scene, s->fill_frames[piece->cell_index]);
        layout.fill_frame.x += piece->cell.x;
        layout.fill_frame.y += piece->cell.y;
    }
    return layout;
}

sepglow_status bake_scene(sepglow_headless *h, const sepglow_image *source, sepglow_error *error)
{
    baked_scene *baked = &h->baked;
    TRY(cut_pieces(&baked->scene, h->limit, &baked->pieces, &baked->count, error));
    baked->sprites = calloc(baked->count, sizeof *baked->sprites);
    baked->layouts = calloc(baked->count, sizeof *baked->layouts);
    if (!baked->sprites || !baked->layouts)
        return NO_MEMORY(error);
    TRY(upload(h, source, error));
    for (size_t i = 0; i < baked->count; i++)
        baked->layouts[i] = layout_of(&baked->scene, &baked->pieces[i], baked->sprites[i].filter);
    baked->stack = (struct stack){.context = h->context,
                                  .draw = sepglow_draw,
                                  .bake_drawings = sepglow_bake_drawings,
                                  .layers = baked->scene.layers,
                                  .layer_count = baked->scene.settings.layer_count,
                                  .sprites = baked->sprites,
                                  .pieces = baked->layouts,
                                  .count = baked->count};
    return bake_stack(&baked->stack, error);
}

void forget_scene(sepglow_headless *h)
{
    baked_scene *baked = &h->baked;
    free_stack(&baked->stack);
    for (size_t i = 0; baked->sprites && i < baked->count; i++)
        if (i == 0 || baked->sprites[i].texture != baked->sprites[0].texture)
            h->gl.DeleteTextures(1, &baked->sprites[i].texture);
    free(baked->pieces);
    free(baked->sprites);
    free(baked->layouts);
    *baked = (baked_scene){0};
}
