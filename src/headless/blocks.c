/* Draws a baked scene, a block of the result at a time, and reads it back. */
#include "headless/renderer.h"

#include <stdlib.h>
#include <string.h>

/* Low blocks stay in the caches, and need little fresh memory. */
enum { BLOCK_WIDTH = 4096, BLOCK_HEIGHT = 256 };

typedef struct block {
    sepglow_headless *h;
    sepglow_rect area;
    /* One layer over nothing comes out of the GPU finished, and so with no second rounding. */
    bool direct;
    /* Layers must be stacked before the sprite's shape is cut out of them. */
    bool knockout;
    uint8_t *pixels, *shape;
} block;

static sepglow_status draw_piece(const block *b, size_t index, bool shape, sepglow_error *error)
{
    const baked_scene *baked = &b->h->baked;
    const sepglow_scene *s = &baked->scene.settings;
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, b->area.width, b->area.height, SEPGLOW_ORIGIN_TEXTURE);
    if (b->direct)
        target.mode = s->premultiplied ? SEPGLOW_MODE_REPLACE : SEPGLOW_MODE_REPLACE_STRAIGHT;

    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.transform[0] = item.transform[3] = s->scale;
    item.transform[4] = (float)(baked->pieces[index].x - b->area.x);
    item.transform[5] = (float)(baked->pieces[index].y - b->area.y);
    if (shape) {
        item.sprite = &baked->sprites[index];
        return sepglow_draw(b->h->context, &target, &item, 1, error);
    }
    if (b->direct)
        item.tint = s->tint;
    for (size_t i = s->layer_count; i-- > 0;) {
        sepglow_paint paint = baked->scene.layers[i].paint;
        if (i > 0 || b->knockout)
            paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
        item.mask = baked->masks[i * baked->count + index];
        item.paint = &paint;
        item.intensity = baked->scene.layers[i].intensity;
        TRY(sepglow_draw(b->h->context, &target, &item, 1, error));
    }
    return SEPGLOW_OK;
}

/* Draws the layers into b->pixels, or with `shape` the bare sprite into b->shape. */
static sepglow_status draw_pieces(const block *b, bool shape, sepglow_error *error)
{
    sepglow_headless *h = b->h;
    sepglow_rect area = b->area;
    h->gl.Disable(GL_SCISSOR_TEST);
    h->gl.Clear(GL_COLOR_BUFFER_BIT);
    h->gl.Enable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < h->baked.count; i++) {
        sepglow_rect clip = h->baked.pieces[i].clip;
        if (clip.x >= area.x + area.width || clip.x + clip.width <= area.x ||
            clip.y >= area.y + area.height || clip.y + clip.height <= area.y)
            continue;
        h->gl.Scissor(clip.x - area.x, clip.y - area.y, clip.width, clip.height);
        TRY(draw_piece(b, i, shape, error));
    }
    h->gl.ReadPixels(0, 0, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     shape ? b->shape : b->pixels);
    return SEPGLOW_OK;
}

/* Applies what concerns all layers together: knockout, tint, background and straight alpha. */
static void finish_pixels(const block *b)
{
    const sepglow_scene *s = &b->h->baked.scene.settings;
    sepglow_color tint = premultiply(s->tint), back = premultiply(s->background);
    size_t bytes = (size_t)b->area.width * (size_t)b->area.height * 4;
    for (size_t at = 0; at < bytes; at += 4) {
        uint8_t *p = b->pixels + at;
        float kept = b->knockout ? 1 - (float)b->shape[at + 3] / 255 : 1;
        float alpha = (float)p[3] * kept * tint.a, through = 255 - alpha;
        float c[4] = {(float)p[0] * kept * tint.r + back.r * through,
                      (float)p[1] * kept * tint.g + back.g * through,
                      (float)p[2] * kept * tint.b + back.b * through, alpha + back.a * through};
        float most = MAX(MAX(c[0], c[1]), MAX(c[2], c[3]));
        float factor = 1;
        if (!s->premultiplied) {
            factor = most < 0.5f ? 0 : 255 / MIN(most, 255);
            c[3] = most;
        }
        for (int i = 0; i < 4; i++) {
            float value = c[i] * (i < 3 ? factor : 1) + 0.5f;
            p[i] = (uint8_t)MIN(value, 255);
        }
    }
}

static sepglow_status draw_block(const block *b, const sepglow_image *result, sepglow_error *error)
{
    TRY(draw_pieces(b, false, error));
    if (b->knockout)
        TRY(draw_pieces(b, true, error));
    if (!b->direct)
        finish_pixels(b);
    size_t row = (size_t)b->area.width * 4, stride = (size_t)result->width * 4;
    uint8_t *first = result->pixels + (size_t)b->area.y * stride + (size_t)b->area.x * 4;
    for (size_t y = 0; y < (size_t)b->area.height; y++)
        memcpy(first + y * stride, b->pixels + y * row, row);
    return SEPGLOW_OK;
}

static sepglow_status draw_blocks(block *b, GLuint *texture, const sepglow_image *result,
                                  sepglow_error *error)
{
    sepglow_headless *h = b->h;
    int width = MIN(result->width, MIN(BLOCK_WIDTH, h->limit));
    int height = MIN(result->height, MIN(BLOCK_HEIGHT, h->limit));
    b->pixels = calloc((size_t)width * (size_t)height, 4);
    b->shape = b->knockout ? calloc((size_t)width * (size_t)height, 4) : NULL;
    if (!b->pixels || (b->knockout && !b->shape))
        return NO_MEMORY(error);
    TRY(make_texture(h, texture, width, height, NULL, error));
    h->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *texture, 0);
    GLenum status = h->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "this GL refuses to draw to 8-bit RGBA textures (framebuffer status 0x%x)",
                    status);

    for (int y = 0; y < result->height; y += height) {
        for (int x = 0; x < result->width; x += width) {
            b->area = (sepglow_rect){x, y, MIN(width, result->width - x),
                                     MIN(height, result->height - y)};
            TRY(draw_block(b, result, error));
        }
    }
    GLenum code = h->gl.GetError();
    if (code != GL_NO_ERROR)
        return FAIL(error, code == GL_OUT_OF_MEMORY ? SEPGLOW_ERROR_MEMORY : SEPGLOW_ERROR_GL,
                    "drawing failed with GL error 0x%x", code);
    return SEPGLOW_OK;
}

sepglow_status draw_scene(sepglow_headless *h, const sepglow_image *result, sepglow_error *error)
{
    const checked_scene *scene = &h->baked.scene;
    bool layered = scene->settings.layer_count > 1;
    block b = {.h = h,
               .direct = !layered && scene->settings.background.a == 0,
               .knockout =
                   layered && scene->layers[0].paint.sprite_mode == SEPGLOW_SPRITE_KNOCKOUT};
    GLuint texture = 0, framebuffer = 0;
    h->gl.GenFramebuffers(1, &framebuffer);
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    sepglow_status status = draw_blocks(&b, &texture, result, error);
    h->gl.Disable(GL_SCISSOR_TEST);
    h->gl.DeleteFramebuffers(1, &framebuffer);
    h->gl.DeleteTextures(1, &texture);
    free(b.pixels);
    free(b.shape);
    return status;
}
