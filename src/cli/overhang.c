#include "cli/overhang.h"

#include <math.h>
#include <stdlib.h>

/* What lies beyond the pad may be larger than any image, so it is drawn in squares of this side. */
enum { TILE = 1024 };

typedef struct probe {
    const sepglow_style *style;
    const sepglow_pixels *sprite;
    double width, height; /* of the sprite, in pixels of the result */
    sepglow_pixels tile;
    double furthest; /* the middle of a drawn pixel from the sprite's frame */
} probe;

static void note_ink(probe *p, int left, int top)
{
    const uint8_t *pixel = p->tile.data;
    for (int y = top; y < top + p->tile.height; y++)
        for (int x = left; x < left + p->tile.width; x++, pixel += 4)
            if (pixel[0] | pixel[1] | pixel[2] | pixel[3])
                p->furthest = MAX(p->furthest, MAX(MAX(-x - 0.5, x + 0.5 - p->width),
                                                   MAX(-y - 0.5, y + 0.5 - p->height)));
}

static bool search(probe *p, int left, int top, int right, int bottom, sepglow_error *error)
{
    for (int y = top; y < bottom; y += TILE) {
        for (int x = left; x < right; x += TILE) {
            p->tile.width = MIN(right - x, TILE);
            p->tile.height = MIN(bottom - y, TILE);
            if (sepglow_style_render(p->style, p->sprite, x, y, &p->tile, error) != SEPGLOW_OK)
                return false;
            note_ink(p, x, y);
        }
    }
    return true;
}

static bool find_pad(const look *l, const sepglow_style *style, const sepglow_pixels *sprite,
                     int *pad, sepglow_error *error)
{
    probe p = {.style = style,
               .sprite = sprite,
               .width = sprite->width * (double)l->scale,
               .height = sprite->height * (double)l->scale};
    sepglow_rect all;
    if (sepglow_style_bounds(style, sprite->width, sprite->height, &all, error) != SEPGLOW_OK)
        return false;
    sepglow_pixels_init(&p.tile, sizeof p.tile);
    p.tile.premultiplied = true;
    p.tile.data = malloc((size_t)MIN(all.width, TILE) * (size_t)MIN(all.height, TILE) * 4);
    if (!p.tile.data)
        return refuse(error, "out of memory");

    int start = -padded_corner(l), right = all.x + all.width, bottom = all.y + all.height;
    int top = MAX(start, all.y), end = MIN(start + padded_side(l, sprite->height), bottom);
    bool done = search(&p, all.x, all.y, right, top, error) &&
                search(&p, all.x, end, right, bottom, error) &&
                search(&p, all.x, top, start, end, error) &&
                search(&p, start + padded_side(l, sprite->width), top, right, end, error);
    free(p.tile.data);
    *pad = p.furthest > 0 ? MIN((int)ceil((p.furthest + 0.5) / l->scale - 0.002), l->margin) : 0;
    return done;
}

bool find_needed_pads(const look *l, const sepglow_pixels *sprite, int *by_all, int *by_strokes,
                      sepglow_error *error)
{
    *by_all = *by_strokes = 0;
    if (l->pad >= l->margin)
        return true;
    sepglow_style *outer = NULL;
    bool done = sepglow_style_copy(l->style, 1, &outer, error) == SEPGLOW_OK &&
                sepglow_style_set(outer, 0, "sprite", "hide", error) == SEPGLOW_OK &&
                find_pad(l, outer, sprite, by_all, error);
    if (done && *by_all > 0) {
        for (size_t i = 0; i < l->layer_count; i++)
            set_number(outer, i, "glow-intensity", 0);
        done = find_pad(l, outer, sprite, by_strokes, error);
    }
    sepglow_style_destroy(outer);
    return done;
}
