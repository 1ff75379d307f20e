/* Draws a baked scene, a block of the result at a time, and reads it back. */
#include "headless/renderer.h"

#include <stdlib.h>
#include <string.h>

/* Low blocks stay in the caches, and need little fresh memory. */
enum { BLOCK_WIDTH = 4096, BLOCK_HEIGHT = 256 };

typedef struct block {
    sepglow_headless *h;
    sepglow_rect area;
    int width, height; /* of the textures */
    /* One layer over nothing comes out finished, and so with no second rounding. */
    bool direct;
    GLuint textures[2];
    uint8_t *pixels;
} block;

static sepglow_target block_target(const block *b, uint32_t mode)
{
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, b->area.width, b->area.height, SEPGLOW_ORIGIN_TEXTURE);
    target.mode = mode;
    return target;
}

static uint32_t finishing_mode(const sepglow_scene *s)
{
    return s->premultiplied ? SEPGLOW_MODE_REPLACE : SEPGLOW_MODE_REPLACE_STRAIGHT;
}

static sepglow_status draw_piece(const block *b, size_t index, sepglow_error *error)
{
    const baked_scene *baked = &b->h->baked;
    const sepglow_scene *s = &baked->scene.settings;
    sepglow_target target = block_target(b, b->direct ? finishing_mode(s) : SEPGLOW_MODE_BLEND);
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.transform[0] = item.transform[3] = s->scale;
    item.transform[4] = (float)(baked->pieces[index].x - b->area.x);
    item.transform[5] = (float)(baked->pieces[index].y - b->area.y);
    if (b->direct)
        item.tint = s->tint;
    return draw_stack(&baked->stack, index, &target, &item, error);
}

static GLenum attach_texture(const sepglow_headless *h, GLuint texture)
{
    h->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return h->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
}

/* A texture that got no memory has the status of an unusable format. One pixel tells them apart. */
static sepglow_status explain_status(const block *b, GLenum status, sepglow_error *error)
{
    GLuint pixel = 0;
    bool refused = make_texture(b->h, &pixel, 1, 1, NULL, NULL) == SEPGLOW_OK &&
                   attach_texture(b->h, pixel) != GL_FRAMEBUFFER_COMPLETE;
    b->h->gl.DeleteTextures(1, &pixel);
    if (refused)
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "this GL refuses to draw to 8-bit RGBA textures (framebuffer status 0x%x)",
                    status);
    return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL has no memory for a %d x %d texture", b->width,
                b->height);
}

/* Makes one of the two textures the target, and clears it. */
static sepglow_status start_texture(block *b, int index, sepglow_color color, sepglow_error *error)
{
    sepglow_headless *h = b->h;
    if (!b->textures[index])
        TRY(make_texture(h, &b->textures[index], b->width, b->height, NULL, error));
    GLenum status = attach_texture(h, b->textures[index]);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return explain_status(b, status, error);
    h->gl.Disable(GL_SCISSOR_TEST);
    h->gl.ClearColor(color.r, color.g, color.b, color.a);
    h->gl.Clear(GL_COLOR_BUFFER_BIT);
    return SEPGLOW_OK;
}

static sepglow_status draw_pieces(block *b, sepglow_error *error)
{
    sepglow_headless *h = b->h;
    sepglow_rect area = b->area;
    TRY(start_texture(b, 0, (sepglow_color){0}, error));
    h->gl.Enable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < h->baked.count; i++) {
        sepglow_rect clip = h->baked.pieces[i].clip;
        if (clip.x >= area.x + area.width || clip.x + clip.width <= area.x ||
            clip.y >= area.y + area.height || clip.y + clip.height <= area.y)
            continue;
        h->gl.Scissor(clip.x - area.x, clip.y - area.y, clip.width, clip.height);
        TRY(draw_piece(b, i, error));
    }
    return SEPGLOW_OK;
}

/* Draws one texture, as a sprite, on the other. */
static sepglow_status draw_again(block *b, int from, sepglow_color tint, sepglow_color under,
                                 uint32_t mode, sepglow_error *error)
{
    TRY(start_texture(b, !from, under, error));
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = b->textures[from];
    sprite.width = sprite.texture_width = b->width;
    sprite.height = sprite.texture_height = b->height;
    sprite.premultiplied = true;
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.sprite = &sprite;
    item.tint = tint;
    sepglow_target target = block_target(b, mode);
    return sepglow_draw(b->h->context, &target, &item, 1, error);
}

/* Applies what concerns all layers together: tint, background and straight alpha. */
static sepglow_status finish_block(block *b, sepglow_error *error)
{
    const sepglow_scene *s = &b->h->baked.scene.settings;
    const sepglow_color clear = {0}, white = {1, 1, 1, 1};
    if (s->background.a == 0)
        return draw_again(b, 0, s->tint, clear, finishing_mode(s), error);
    TRY(draw_again(b, 0, s->tint, premultiply(s->background), SEPGLOW_MODE_BLEND, error));
    bool finished = s->premultiplied || s->background.a == 1;
    return finished ? SEPGLOW_OK : draw_again(b, 1, white, clear, finishing_mode(s), error);
}

static sepglow_status draw_block(block *b, const sepglow_image *result, sepglow_error *error)
{
    TRY(draw_pieces(b, error));
    if (!b->direct)
        TRY(finish_block(b, error));
    b->h->gl.ReadPixels(0, 0, b->area.width, b->area.height, GL_RGBA, GL_UNSIGNED_BYTE, b->pixels);
    size_t row = (size_t)b->area.width * 4, stride = (size_t)result->width * 4;
    uint8_t *first = result->pixels + (size_t)b->area.y * stride + (size_t)b->area.x * 4;
    for (size_t y = 0; y < (size_t)b->area.height; y++)
        memcpy(first + y * stride, b->pixels + y * row, row);
    return SEPGLOW_OK;
}

static sepglow_status draw_blocks(block *b, const sepglow_image *result, sepglow_error *error)
{
    b->pixels = calloc((size_t)b->width * (size_t)b->height, 4);
    if (!b->pixels)
        return NO_MEMORY(error);
    for (int y = 0; y < result->height; y += b->height) {
        for (int x = 0; x < result->width; x += b->width) {
            b->area = (sepglow_rect){x, y, MIN(b->width, result->width - x),
                                     MIN(b->height, result->height - y)};
            TRY(draw_block(b, result, error));
        }
    }
    GLenum code = b->h->gl.GetError();
    if (code != GL_NO_ERROR)
        return FAIL(error, code == GL_OUT_OF_MEMORY ? SEPGLOW_ERROR_MEMORY : SEPGLOW_ERROR_GL,
                    "drawing failed with GL error 0x%x", code);
    return SEPGLOW_OK;
}

sepglow_status draw_scene(sepglow_headless *h, const sepglow_image *result, sepglow_error *error)
{
    const checked_scene *scene = &h->baked.scene;
    block b = {.h = h,
               .width = MIN(result->width, MIN(BLOCK_WIDTH, h->limit)),
               .height = MIN(result->height, MIN(BLOCK_HEIGHT, h->limit)),
               .direct = stack_is_one_draw(&h->baked.stack) && scene->settings.background.a == 0};
    GLuint framebuffer = 0;
    h->gl.GenFramebuffers(1, &framebuffer);
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    sepglow_status status = draw_blocks(&b, result, error);
    h->gl.Disable(GL_SCISSOR_TEST);
    h->gl.DeleteFramebuffers(1, &framebuffer);
    h->gl.DeleteTextures(2, b.textures);
    free(b.pixels);
    return status;
}
