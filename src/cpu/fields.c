/* sepglow_fields: a window's planes, kept to be painted many times. */
#include "cpu/bleed.h"
#include "cpu/compose.h"
#include "cpu/pixels.h"
#include "cpu/result.h"
#include "style/repaint.h"

#include <stdlib.h>

struct sepglow_fields {
    sepglow_rect window;
    struct styled_art sprite; /* with its own copy of the texels that the window shows */
    struct window_planes planes;

    /* What they were made for. */
    struct picture_shape picture;
    struct layer_shape layers[SEPGLOW_MAX_LAYERS];
    struct point glow_offsets[SEPGLOW_MAX_LAYERS];
};

static struct point glow_offset_of(const struct style_layer *layer)
{
    return scaled_point(layer->paint.glow_offset_x, layer->paint.glow_offset_y,
                        layer->recipe.glow ? 1 : 0);
}

static sepglow_status fill_fields(sepglow_fields *fields, const sepglow_style *style,
                                  const sepglow_pixels *sprite, sepglow_error *error)
{
    fields->picture = picture_shape_of(style);
    for (size_t i = 0; i < style->layer_count; i++) {
        fields->layers[i] = layer_shape_of(&style->layers[i]);
        fields->glow_offsets[i] = glow_offset_of(&style->layers[i]);
    }
    struct styled_art styled = styled_art_of(style, sprite);
    struct box window = box_grown(rect_box(fields->window), BLEED_APRON);
    struct workspace work = {0};
    sepglow_status status =
        make_window_planes(&work, &fields->planes, style, &styled, window, error);
    close_workspace(&work);
    TRY(status);

    struct box shown = box_overlap(texels_under(&styled.art, box_unzoomed(window, styled.zoom)),
                                   styled.art.texels.box);
    struct canvas copy = {0};
    if (!box_is_empty(shown)) {
        size_t stride = (size_t)(shown.x1 - shown.x0) * 4;
        copy = (struct canvas){shown, malloc(stride * (size_t)(shown.y1 - shown.y0)), stride};
        if (!copy.data)
            return NO_MEMORY(error);
        copy_canvas(copy, styled.art.texels);
    }
    fields->sprite = styled;
    fields->sprite.art.texels = copy;
    return SEPGLOW_OK;
}

sepglow_status sepglow_fields_create(const sepglow_style *style, const sepglow_pixels *sprite,
                                     const sepglow_rect *window, sepglow_fields **fields,
                                     sepglow_error *error)
{
    if (!fields)
        return INVALID(error, "fields is NULL");
    *fields = NULL;
    sepglow_pixels in;
    TRY(check_style(style, error));
    TRY(import_pixels(&in, sprite, "sprite", error));
    if (!window)
        return INVALID(error, "window is NULL");
    TRY(check_pixels_size(window->width, window->height, "window", error));
    TRY(check_window_corner(window->x, window->y, error));

    sepglow_fields *made = calloc(1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    made->window = *window;
    sepglow_status status = fill_fields(made, style, &in, error);
    if (status == SEPGLOW_OK)
        *fields = made;
    else
        sepglow_fields_destroy(made);
    return status;
}

sepglow_status sepglow_fields_paint(const sepglow_fields *fields, const sepglow_style *style,
                                    float breath, const sepglow_pixels *result,
                                    sepglow_error *error)
{
    if (!fields)
        return INVALID(error, "fields is NULL");
    TRY(check_repaint(&fields->picture, fields->layers, style, error));
    for (size_t i = 0; i < style->layer_count; i++) {
        struct point was = fields->glow_offsets[i], is = glow_offset_of(&style->layers[i]);
        if (was.x != is.x || was.y != is.y)
            return INVALID(error, "a change of --glow-offset in layer %zu needs new fields", i + 1);
    }
    TRY(clamp_range(&breath, 1, "breath", error));
    sepglow_pixels out;
    sepglow_rect window = fields->window;
    TRY(import_pixels(&out, result, "result", error));
    if (out.width != window.width || out.height != window.height)
        return INVALID(error, "the result is %d x %d, but the fields' window is %d x %d", out.width,
                       out.height, window.width, window.height);
    if (out.width == 0 || out.height == 0)
        return SEPGLOW_OK;

    struct canvas canvas;
    TRY(open_result(&canvas, &out, window.x, window.y, false, error));
    compose_window(&(struct painting){style, &fields->sprite, breath, &out}, &fields->planes,
                   canvas);
    return close_result(canvas, &out, SEPGLOW_OK);
}

void sepglow_fields_destroy(sepglow_fields *fields)
{
    if (!fields)
        return;
    struct workspace work = {0};
    free_window_planes(&work, &fields->planes);
    close_workspace(&work);
    free(fields->sprite.art.texels.data);
    free(fields);
}
