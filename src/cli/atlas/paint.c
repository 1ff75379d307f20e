#include "cli/atlas/paint.h"

#include "cli/atlas/sources.h"
#include "cli/bleed.h"

#include <math.h>
#include <string.h>

/* Frames of one size are rendered together, as the cells of a strip of up to this many pixels. */
enum { STRIP_WIDTH = 4096, STRIP_CELLS = 1024 };

/* The art as it goes to the renderer, with a nine-slice's middle widened. */
static sepglow_rect widened_art(const atlas_frame *f)
{
    sepglow_rect art = art_of(f);
    art.width += f->middle[ACROSS].added;
    art.height += f->middle[DOWN].added;
    return art;
}

/* The column or row of the old art that a column or row of the widened art shows. */
static int before_widening(frame_middle middle, int at)
{
    int wide = middle.length + middle.added;
    if (at < middle.start || middle.added == 0)
        return at;
    if (at >= middle.start + wide)
        return at - middle.added;
    return middle.start + (2 * (at - middle.start) + 1) * middle.length / (2 * wide);
}

static void cut(const sepglow_image *source, const atlas_frame *f, const sepglow_image *strip,
                int left)
{
    sepglow_rect art = widened_art(f);
    for (int y = 0; y < art.height; y++) {
        int row = art.y + before_widening(f->middle[DOWN], y);
        for (int x = 0; x < art.width && row >= 0 && row < f->area.height; x++) {
            int column = art.x + before_widening(f->middle[ACROSS], x);
            if (column >= 0 && column < f->area.width)
                memcpy(image_pixel(strip, left + x, y), frame_pixel(source, f, column, row), 4);
        }
    }
}

static void paste(const sepglow_image *strip, sepglow_rect cell, int factor,
                  const sepglow_image *page, const atlas_frame *f)
{
    for (int y = 0; y < cell.height * factor; y++) {
        const uint8_t *from = image_pixel(strip, cell.x, y / factor);
        uint8_t *to = image_pixel(page, f->place.x + f->marked, f->place.y + f->marked + y);
        if (factor == 1)
            memcpy(to, from, (size_t)cell.width * 4);
        else
            for (size_t x = 0; x < (size_t)cell.width * (size_t)factor; x++)
                memcpy(to + 4 * x, from + 4 * (x / (size_t)factor), 4);
    }
}

/*
 * Each marker stays beside the pixels that it marked. Those of the top and the left, which mark
 * what stretches, go where the borders have grown.
 */
static void copy_markers(const sepglow_image *source, const atlas_frame *f,
                         const sepglow_image *page, int axis, bool far)
{
    frame_middle middle = f->middle[axis];
    sepglow_rect p = f->place, art = widened_art(f);
    int start = 0, end = axis == ACROSS ? art.width : art.height;
    if (!far) {
        start = middle.start + middle.lost[0];
        end = middle.start + middle.length + middle.added - middle.lost[1];
    }
    for (int i = start * f->scale; i < end * f->scale; i++) {
        int to = 1 + f->pad * f->scale + i, from = 1 + before_widening(middle, i / f->scale);
        if (axis == ACROSS)
            memcpy(image_pixel(page, p.x + to, p.y + far * (p.height - 1)),
                   frame_pixel(source, f, from, far * (f->area.height - 1)), 4);
        else
            memcpy(image_pixel(page, p.x + far * (p.width - 1), p.y + to),
                   frame_pixel(source, f, far * (f->area.width - 1), from), 4);
    }
}

/* Repeats a frame's edge in its half of the gap, so that tiles join when they are filtered. */
static void extrude(const sepglow_image *page, sepglow_rect r)
{
    int left = r.x - (r.x > 0), right = r.x + r.width - (r.x + r.width == page->width);
    int top = r.y - (r.y > 0), bottom = r.y + r.height - (r.y + r.height == page->height);
    for (int y = r.y; y < r.y + r.height; y++) {
        memmove(image_pixel(page, left, y), image_pixel(page, r.x, y), 4);
        memmove(image_pixel(page, right, y), image_pixel(page, r.x + r.width - 1, y), 4);
    }
    size_t row = (size_t)(right - left + 1) * 4;
    memmove(image_pixel(page, left, top), image_pixel(page, left, r.y), row);
    memmove(image_pixel(page, left, bottom), image_pixel(page, left, r.y + r.height - 1), row);
}

static bool make_clear(sepglow_image *image, int width, int height, const sepglow_image *like,
                       int scale, sepglow_error *error)
{
    sepglow_image_init(image, sizeof *image);
    return sepglow_image_create(image, width, height, like, (float)scale, error) == SEPGLOW_OK;
}

static bool can_share_strip(const atlas_frame *a, const atlas_frame *b)
{
    sepglow_rect first = widened_art(a), second = widened_art(b);
    return a->plain == b->plain && a->scale == b->scale && first.width == second.width &&
           first.height == second.height;
}

static size_t strip_length(atlas_frame *const *cells, size_t most)
{
    size_t count = 1;
    while (count < MIN(most, STRIP_CELLS) &&
           (int)(count + 1) * cells[0]->place.width <= STRIP_WIDTH &&
           can_share_strip(cells[0], cells[count]))
        count++;
    return count;
}

typedef struct page_job {
    painter *p;
    const new_page *page;
    bool source_premultiplied;
    const sepglow_image *source, *result;
} page_job;

/* A plain frame is drawn with no effect, if it must be enlarged or premultiplied. */
static bool render_strip(const page_job *j, atlas_frame *const *cells, int count,
                         const sepglow_image *strip, sepglow_image *drawn, sepglow_error *error)
{
    const atlas_frame *f = cells[0];
    sepglow_scene scene = j->p->o->scene;
    sepglow_recipe no_effect;
    sepglow_layer plain;
    if (f->plain) {
        sepglow_recipe_init(&no_effect, sizeof no_effect);
        sepglow_layer_init(&plain, sizeof plain);
        sepglow_scene_init(&scene, sizeof scene);
        plain.recipe = &no_effect;
        scene.layers = &plain;
        scene.scale = fminf(j->p->o->scene.scale, (float)f->scale);
        scene.filter = j->p->o->scene.filter;
    }
    sepglow_rect fill_frames[STRIP_CELLS];
    for (int i = 0; i < count; i++)
        fill_frames[i] = cells[i]->span;
    scene.fill_frames = f->span.width > 0 ? fill_frames : NULL;
    scene.pad = f->pad;
    scene.cell_width = widened_art(f).width;
    scene.cell_height = strip->height;
    scene.source_premultiplied = j->source_premultiplied;
    scene.premultiplied = j->page->premultiplied;
    return sepglow_headless_render(j->p->headless, &scene, strip, drawn, error) == SEPGLOW_OK;
}

static void place_strip(const page_job *j, atlas_frame *const *cells, int count,
                        const sepglow_image *strip)
{
    for (int i = 0; i < count; i++) {
        const atlas_frame *f = cells[i];
        sepglow_rect cell = {i * (strip->width / count), 0, strip->width / count, strip->height};
        paste(strip, cell, MIN(j->p->o->enlargement, f->scale), j->result, f);
        for (int side = 0; f->marked && side < 4; side++)
            copy_markers(j->source, f, j->result, side / 2, side % 2);
        if (!f->marked && f->pad == 0)
            extrude(j->result, f->place);
    }
}

static bool paint_strip(const page_job *j, atlas_frame *const *cells, int count,
                        sepglow_error *error)
{
    const atlas_frame *f = cells[0];
    sepglow_rect art = widened_art(f);
    sepglow_image strip, drawn;
    if (!make_clear(&strip, count * art.width, art.height, NULL, 1, error))
        return false;
    strip.lacked_alpha = j->source->lacked_alpha;
    for (int i = 0; i < count; i++) {
        cut(j->source, cells[i], &strip, i * art.width);
        if (!f->plain)
            survey_art(j->p->art, j->p->o, &strip,
                       (sepglow_rect){i * art.width, 0, art.width, art.height});
    }
    sepglow_image_init(&drawn, sizeof drawn);
    bool is_copied = f->plain && f->scale <= j->p->o->enlargement &&
                     j->source_premultiplied == j->page->premultiplied;
    bool done = is_copied || render_strip(j, cells, count, &strip, &drawn, error);
    if (done)
        place_strip(j, cells, count, is_copied ? &strip : &drawn);
    sepglow_image_free(&strip);
    sepglow_image_free(&drawn);
    return done;
}

/* Paints either the plain frames, or the others. */
static bool paint_cells(const page_job *j, bool plain, sepglow_error *error)
{
    const new_page *page = j->page;
    for (size_t at = 0, count; at < page->cell_count; at += count) {
        count = strip_length(page->cells + at, page->cell_count - at);
        if (page->cells[at]->plain != plain)
            continue;
        if (stop_requested())
            return refuse(error, "interrupted");
        show_progress(j->p->done, j->p->total, page->file);
        if (!paint_strip(j, page->cells + at, (int)count, error))
            return false;
        j->p->done += count;
    }
    return true;
}

bool paint_page(painter *p, const atlas *a, const new_page *page, const sepglow_image *source,
                sepglow_image *result, sepglow_error *error)
{
    page_job j = {p, page, a->pages[page->source].premultiplied, source, result};
    if (!make_clear(result, page->width, page->height, source, a->scale, error) ||
        !paint_cells(&j, false, error))
        return false;
    /* Before the plain frames, which keep even the colours of their clear pixels. */
    if (!p->o->no_bleed && !page->premultiplied)
        bleed_colors(result, (sepglow_rect){0, 0, result->width, result->height});
    return paint_cells(&j, true, error);
}
