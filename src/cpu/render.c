/* sepglow_style_render(). A large window is drawn in tiles, so that its planes stay small. */
#include "cpu/compose.h"
#include "cpu/pixels.h"
#include "cpu/result.h"
#include "style/reach.h"

/* A tile is several times as wide as its effects look past it, since that margin is work twice
 * over. */
static struct size largest_tile(const sepglow_style *style, const struct styled_art *sprite)
{
    enum { LEAST_WIDTH = 1280, LEAST_HEIGHT = 192, MOST_TILE = 3072, MARGINS_TO_A_TILE = 8 };
    float margin = 0;
    for (const struct style_layer *l = style->layers; l < style->layers + style->layer_count; l++) {
        const sepglow_recipe *r = &l->recipe;
        float outer = MAX(r->glow ? (float)glow_reach(r, 1) : 0, r->stroke ? r->stroke_width : 0) +
                      MAX(fabsf(l->extras.extrude.x), fabsf(l->extras.extrude.y));
        float inner = MAX(r->inner_glow ? r->inner_glow_radius + l->extras.inner_glow_spread : 0,
                          r->bevel ? r->bevel_size : 0);
        margin = MAX(margin, MAX(outer, inner));
    }
    int side = (int)(margin * sprite->art.scale) * MARGINS_TO_A_TILE;
    return (struct size){CLAMP(side, LEAST_WIDTH, MOST_TILE) * sprite->zoom,
                         CLAMP(side, LEAST_HEIGHT, MOST_TILE) * sprite->zoom};
}

/* The side of as few equal tiles as span `length`. */
static int even_side(int length, int most)
{
    int count = (length + most - 1) / most;
    return (length + count - 1) / count;
}

static sepglow_status render_tiles(const struct painting *painting, struct canvas canvas,
                                   struct size most, sepglow_error *error)
{
    struct box box = canvas.box;
    struct size size = {even_side(box.x1 - box.x0, most.width),
                        even_side(box.y1 - box.y0, most.height)};
    struct workspace work = {0};
    sepglow_status status = SEPGLOW_OK;
    for (int y = box.y0; y < box.y1; y += size.height) {
        for (int x = box.x0; x < box.x1 && status == SEPGLOW_OK; x += size.width) {
            struct canvas tile = {box_overlap(box, box_at(x, y, size)), canvas_at(canvas, x, y),
                                  canvas.stride};
            struct window_planes planes;
            status = make_window_planes(&work, &planes, painting->style, painting->sprite, tile.box,
                                        error);
            if (status == SEPGLOW_OK)
                compose_window(painting, &planes, tile);
            free_window_planes(&work, &planes);
        }
    }
    close_workspace(&work);
    return status;
}

/* Rows that lie between each other's do not count: both may be parts of one picture. */
static bool pixels_overlap(const sepglow_pixels *a, const sepglow_pixels *b)
{
    uintptr_t at_a = (uintptr_t)a->data, at_b = (uintptr_t)b->data;
    for (int row_a = 0, row_b = 0; row_a < a->height && row_b < b->height && a->width > 0;) {
        if (at_a + (size_t)a->width * 4 <= at_b) {
            at_a += a->stride;
            row_a++;
        } else if (at_b + (size_t)b->width * 4 <= at_a) {
            at_b += b->stride;
            row_b++;
        } else {
            return true;
        }
    }
    return false;
}

sepglow_status sepglow_style_render(const sepglow_style *style, const sepglow_pixels *sprite,
                                    int32_t left, int32_t top, const sepglow_pixels *result,
                                    sepglow_error *error)
{
    sepglow_pixels in, out;
    TRY(check_style(style, error));
    TRY(import_pixels(&in, sprite, "sprite", error));
    TRY(import_pixels(&out, result, "result", error));
    TRY(check_window_corner(left, top, error));
    if (out.width == 0 || out.height == 0)
        return SEPGLOW_OK;
    if (pixels_overlap(&in, &out))
        return INVALID(error, "the result overlaps the sprite in memory");

    struct styled_art styled = styled_art_of(style, &in);
    struct painting painting = {style, &styled, 1, &out};
    struct size tile = largest_tile(style, &styled);
    struct canvas canvas;
    TRY(open_result(&canvas, &out, left, top,
                    !size_fits((struct size){out.width, out.height}, tile), error));
    return close_result(canvas, &out, render_tiles(&painting, canvas, tile, error));
}
