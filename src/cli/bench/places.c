#include "cli/bench/places.h"

#include <math.h>

/* Items past this many share the places of earlier ones, to keep the framebuffer small. */
enum { MOST_PLACES = 1024 };

enum { GAME_WIDTH = 1920, GAME_HEIGHT = 1080 };

/* Spreads the numbers from 0 to 1 evenly, in another order for each `seed`. */
static float scattered(size_t index, int seed)
{
    return (float)fmod((double)index * sqrt(seed), 1);
}

static void stand_in_rows(workload *w, sepglow_rect bounds)
{
    int places = w->item_count < MOST_PLACES ? (int)w->item_count : MOST_PLACES;
    int columns = 1;
    while (columns * columns < places)
        columns++;
    int rows = (places + columns - 1) / columns;
    float scale = w->recipe.resolution;
    sepglow_target_pixels(&w->target, (int)ceilf((float)(columns * bounds.width) * scale),
                          (int)ceilf((float)(rows * bounds.height) * scale),
                          SEPGLOW_ORIGIN_TEXTURE);
    for (size_t i = 0; i < w->item_count; i++) {
        int column = (int)i % MOST_PLACES % columns, row = (int)i % MOST_PLACES / columns;
        sepglow_item *item = &w->items[i];
        item->paint = &w->paint;
        item->transform[0] = item->transform[3] = scale;
        item->transform[4] = (float)(column * bounds.width - bounds.x) * scale + w->nudge;
        item->transform[5] = (float)(row * bounds.height - bounds.y) * scale + w->nudge;
    }
}

/* Turned, scaled from 0.75 to 1.25, wholly on a screen, and in changing colours. */
static void scatter(workload *w, sepglow_rect bounds)
{
    sepglow_target_pixels(&w->target, GAME_WIDTH, GAME_HEIGHT, SEPGLOW_ORIGIN_TEXTURE);
    for (size_t i = 0; i < GAME_PAINTS; i++) {
        sepglow_paint *paint = &w->game_paints[i];
        *paint = w->paint;
        paint->glow_color = (sepglow_color){scattered(i, 2), scattered(i, 3), scattered(i, 5), 1};
        paint->stroke_color =
            (sepglow_color){scattered(i, 6), scattered(i, 7), scattered(i, 10), 1};
    }
    float margin = (float)bounds.width, middle = (float)w->sheet.width / 2;
    for (size_t i = 0; i < w->item_count; i++) {
        float scale = (0.75f + scattered(i, 2) / 2) * w->game_zoom,
              angle = 6.2832f * scattered(i, 3);
        float c = scale * cosf(angle), s = scale * sinf(angle), *t = w->items[i].transform;
        w->items[i].paint = &w->game_paints[i % GAME_PAINTS];
        t[0] = t[3] = c;
        t[1] = s;
        t[2] = -s;
        t[4] = margin + scattered(i, 5) * (GAME_WIDTH - 2 * margin) - (c - s) * middle;
        t[5] = margin + scattered(i, 7) * (GAME_HEIGHT - 2 * margin) - (s + c) * middle;
    }
}

static bool find_quad(const workload *w, sepglow_rect *bounds, sepglow_error *error)
{
    int width = w->sheet.width, height = w->sheet.height;
    if (!w->style)
        return sepglow_bounds(&w->recipe, &w->paint, width, height, bounds, error) == SEPGLOW_OK;
    sepglow_style *style;
    bool found = sepglow_style_parse(w->style, strlen(w->style), &style, error) == SEPGLOW_OK &&
                 sepglow_style_bounds(style, width, height, bounds, error) == SEPGLOW_OK;
    sepglow_style_destroy(style);
    return found;
}

bool place_items(workload *w, sepglow_error *error)
{
    sepglow_rect bounds;
    if (!find_quad(w, &bounds, error))
        return false;
    sepglow_target_init(&w->target, sizeof w->target);
    for (size_t i = 0; i < w->item_count; i++)
        sepglow_item_init(&w->items[i], sizeof w->items[i]);
    (w->game_zoom > 0 ? scatter : stand_in_rows)(w, bounds);
    w->framebuffer = host_framebuffer(w->host, w->target.viewport.width, w->target.viewport.height);
    w->plain = (plain_quads){.items = w->items,
                             .frames = w->sprites,
                             .item_count = w->item_count,
                             .frame_count = w->frames,
                             .bounds = bounds,
                             .viewport = w->target.viewport,
                             .singly = w->singly,
                             .idle = w->idle};
    return host_check(w->host, error);
}
