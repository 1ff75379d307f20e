#include "cli/gl/renderer.h"

#include <stdlib.h>
#include <string.h>

#define FAIL(error, status, ...) (refuse(error, __VA_ARGS__), (sepglow_status)(status))

static bool start(gl_renderer *gl, sepglow_error *error)
{
    const host *h = &gl->host;
    if (!host_open(&gl->host, error) ||
        sepglow_create(&h->desc, &gl->context, error) != SEPGLOW_OK ||
        sepglow_mask_create(gl->context, &gl->mask, error) != SEPGLOW_OK)
        return false;
    h->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_side);
    h->gl.GenTextures(1, &gl->sprite_texture);
    h->gl.GenTextures(1, &gl->canvas_texture);
    h->gl.GenFramebuffers(1, &gl->canvas);
    return sepglow_style_parse(NULL, 0, &gl->no_effects, error) == SEPGLOW_OK;
}

bool gl_open(gl_renderer **gl, sepglow_error *error)
{
    *gl = calloc(1, sizeof **gl);
    if (!*gl)
        return refuse(error, "out of memory");
    if (start(*gl, error))
        return true;
    gl_close(*gl);
    *gl = NULL;
    return false;
}

void gl_close(gl_renderer *gl)
{
    if (!gl)
        return;
    sepglow_style_destroy(gl->no_effects);
    sepglow_destroy(gl->context);
    host_close(&gl->host);
    free(gl);
}

/* `data` may be NULL. */
static sepglow_status fill_texture(const gl_renderer *gl, GLuint texture, int width, int height,
                                   const uint8_t *data, sepglow_error *error)
{
    const host *h = &gl->host;
    if (MAX(width, height) > gl->largest_side)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "%d x %d is past this GL's limit of %d a side",
                    width, height, gl->largest_side);
    h->gl.BindTexture(GL_TEXTURE_2D, texture);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    h->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, data);
    if (h->gl.GetError() == GL_NO_ERROR)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL has no memory for a %d x %d texture", width,
                height);
}

sepglow_status upload_sprite(gl_renderer *gl, const sepglow_pixels *pixels, sepglow_sprite *sprite,
                             sepglow_error *error)
{
    /* ES 2.0 cannot upload part of a wider image. */
    size_t row = (size_t)pixels->width * 4;
    uint8_t *packed = malloc(row * (size_t)pixels->height);
    if (!packed)
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "out of memory");
    for (size_t y = 0; y < (size_t)pixels->height; y++)
        memcpy(packed + y * row, pixels->data + y * pixels->stride, row);
    sepglow_status status =
        fill_texture(gl, gl->sprite_texture, pixels->width, pixels->height, packed, error);
    free(packed);

    sepglow_sprite_init(sprite, sizeof *sprite);
    sprite->texture = gl->sprite_texture;
    sprite->width = sprite->texture_width = pixels->width;
    sprite->height = sprite->texture_height = pixels->height;
    sprite->premultiplied = pixels->premultiplied;
    sprite->untrimmed = pixels->untrimmed;
    sprite->peak_alpha = pixels->peak_alpha;
    return status;
}

sepglow_status start_canvas(gl_renderer *gl, const sepglow_pixels *result, sepglow_target *target,
                            sepglow_error *error)
{
    const host *h = &gl->host;
    sepglow_status status =
        fill_texture(gl, gl->canvas_texture, result->width, result->height, NULL, error);
    if (status != SEPGLOW_OK)
        return status;
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, gl->canvas);
    h->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               gl->canvas_texture, 0);
    h->gl.Clear(GL_COLOR_BUFFER_BIT);
    if (h->gl.GetError() != GL_NO_ERROR)
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL cannot draw to a %d x %d RGBA texture",
                    result->width, result->height);
    sepglow_target_init(target, sizeof *target);
    sepglow_target_pixels(target, result->width, result->height, SEPGLOW_ORIGIN_TEXTURE);
    return SEPGLOW_OK;
}

sepglow_status read_canvas(gl_renderer *gl, const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_pixels drawn;
    sepglow_pixels_init(&drawn, sizeof drawn);
    drawn.width = result->width;
    drawn.height = result->height;
    drawn.premultiplied = true;
    drawn.data = calloc((size_t)drawn.width * (size_t)drawn.height, 4);
    if (!drawn.data)
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "out of memory");
    gl->host.gl.ReadPixels(0, 0, drawn.width, drawn.height, GL_RGBA, GL_UNSIGNED_BYTE, drawn.data);
    sepglow_status status = host_check(&gl->host, error)
                                ? sepglow_style_render(gl->no_effects, &drawn, 0, 0, result, error)
                                : SEPGLOW_ERROR_GL;
    free(drawn.data);
    return status;
}

void place_in_result(const look *l, float transform[6])
{
    transform[0] = transform[3] = l->scale;
    transform[4] = transform[5] = (float)padded_corner(l);
}

static sepglow_item item_of(const gl_renderer *gl, const look *l)
{
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = gl->mask;
    place_in_result(l, item.transform);
    return item;
}

static sepglow_status draw_item(gl_renderer *gl, const sepglow_item *item,
                                const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_target target;
    sepglow_status status = start_canvas(gl, result, &target, error);
    if (status == SEPGLOW_OK)
        status = sepglow_draw(gl->context, &target, item, 1, error);
    return status == SEPGLOW_OK ? read_canvas(gl, result, error) : status;
}

sepglow_status draw_mask(gl_renderer *gl, const look *l, const sepglow_pixels *result,
                         sepglow_error *error)
{
    sepglow_item item = item_of(gl, l);
    return draw_item(gl, &item, result, error);
}

static float breath_of(const look *l, size_t layer, float breath)
{
    return option_of(l->style, layer, "steady").numbers[0] == 0 ? breath : 1;
}

sepglow_status draw_baked_style(gl_renderer *gl, const look *l, const sepglow_sprite *sprite,
                                float breath, const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_style *style = NULL;
    sepglow_status status = sepglow_style_copy(l->style, 1, &style, error);
    if (status != SEPGLOW_OK)
        return status;
    for (size_t i = 0; i < l->layer_count; i++)
        set_number(style, i, "glow-intensity",
                   breath_of(l, i, breath) * option_of(style, i, "glow-intensity").numbers[0]);
    status = sepglow_bake_style(gl->context, style, sprite, &gl->mask, 1, error);
    sepglow_style_destroy(style);
    return status == SEPGLOW_OK ? draw_mask(gl, l, result, error) : status;
}

bool is_one_recipe(const look *l)
{
    return l->layer_count == 1 && option_of(l->style, 0, "pixel-art").numbers[0] == 0 &&
           sepglow_style_get_layer(l->style, 0, NULL, NULL, NULL, NULL) == SEPGLOW_OK;
}

sepglow_status draw_recipe(gl_renderer *gl, const look *l, sepglow_sprite sprite, bool keep,
                           float breath, const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_recipe recipe = l->layers[0].recipe;
    sepglow_paint paint = l->layers[0].paint;
    sepglow_item item = item_of(gl, l);
    sepglow_status status =
        sepglow_style_get_layer(l->style, 0, &recipe, &paint, &item.intensity, error);
    if (status != SEPGLOW_OK)
        return status;
    sepglow_style_option tint = option_of(l->style, 0, "tint");
    item.tint = (sepglow_color){tint.numbers[0], tint.numbers[1], tint.numbers[2], tint.numbers[3]};
    item.paint = &paint;
    item.intensity *= breath_of(l, 0, breath);
    recipe.keep_sprite = keep;
    sprite.filter = (uint32_t)option_of(l->style, 0, "filter").numbers[0];
    status = sepglow_bake(gl->context, &recipe, &sprite, &gl->mask, 1, error);
    return status == SEPGLOW_OK ? draw_item(gl, &item, result, error) : status;
}

bool gl_draw(gl_renderer *gl, const look *l, const sepglow_pixels *pixels, float breath,
             const sepglow_pixels *result, sepglow_error *error)
{
    sepglow_error cause;
    sepglow_sprite sprite;
    sepglow_status status = upload_sprite(gl, pixels, &sprite, &cause);
    /* A baked style always takes two passes. */
    bool by_recipe = gl->compares_methods || (is_single_pass(l) && is_one_recipe(l));
    if (status == SEPGLOW_OK)
        status = by_recipe ? draw_recipe(gl, l, sprite, false, breath, result, &cause)
                           : draw_baked_style(gl, l, &sprite, breath, result, &cause);
    if (status == SEPGLOW_OK)
        return true;
    if (status != SEPGLOW_ERROR_LIMIT && status != SEPGLOW_ERROR_MEMORY)
        return refuse(error, "%s", cause.message);
    return refuse(error, "%s; to draw on the CPU, render %s", cause.message,
                  is_single_pass(l) ? "with --classic, not --single-pass or --gl" : "without --gl");
}
