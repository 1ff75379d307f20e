#include "cli/atlas/paint.h"

#include "cli/bleed.h"

#include <string.h>

/* Frames of one size are rendered together, as the cells of a strip of up to this many pixels. */
enum { STRIP_WIDTH = 4096 };

/* A pixel of the upright frame. */
static const uint8_t *frame_pixel(const sepglow_image *source, const atlas_frame *f, int x, int y)
{
    int from_right = f->area.width - 1 - x, from_bottom = f->area.height - 1 - y;
    int column[] = {x, from_bottom, from_right, y}, row[] = {y, x, from_bottom, from_right};
    return image_pixel(source, f->area.x + column[f->turns], f->area.y + row[f->turns]);
}

static void cut(const sepglow_image *source, const atlas_frame *f, const sepglow_image *strip,
                int left)
{
    sepglow_rect art = art_of(f);
    for (int y = 0; y < f->area.height; y++)
        for (int x = 0; x < f->area.width; x++)
            if (x >= art.x && x < art.x + art.width && y >= art.y && y < art.y + art.height)
                memcpy(image_pixel(strip, left + x - art.x, y - art.y),
                       frame_pixel(source, f, x, y), 4);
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

/* Each marker stays beside the pixels that it marked. */
static void copy_markers(const atlas *a, const sepglow_image *source, const atlas_frame *f,
                         const sepglow_image *page)
{
    sepglow_rect p = f->place, old = f->area;
    int first = 1 + a->pad * a->scale;
    for (int far = 0; far < 2; far++) {
        for (int i = 0; i < (old.width - 2) * a->scale; i++)
            memcpy(image_pixel(page, p.x + first + i, p.y + far * (p.height - 1)),
                   frame_pixel(source, f, 1 + i / a->scale, far * (old.height - 1)), 4);
        for (int i = 0; i < (old.height - 2) * a->scale; i++)
            memcpy(image_pixel(page, p.x + far * (p.width - 1), p.y + first + i),
                   frame_pixel(source, f, far * (old.width - 1), 1 + i / a->scale), 4);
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

static size_t strip_length(atlas_frame *const *cells, size_t most)
{
    sepglow_rect first = art_of(cells[0]);
    size_t count = 1;
    while (count < most && (int)(count + 1) * cells[0]->place.width <= STRIP_WIDTH &&
           art_of(cells[count]).width == first.width && art_of(cells[count]).height == first.height)
        count++;
    return count;
}

typedef struct page_job {
    const painter *p;
    const atlas *a;
    sepglow_scene scene;
    const sepglow_image *source, *result;
} page_job;

static bool paint_strip(page_job *j, atlas_frame *const *cells, int count, sepglow_error *error)
{
    sepglow_rect art = art_of(cells[0]);
    sepglow_image strip, drawn;
    if (!make_clear(&strip, count * art.width, art.height, NULL, 1, error))
        return false;
    strip.lacked_alpha = j->source->lacked_alpha;
    for (int i = 0; i < count; i++) {
        cut(j->source, cells[i], &strip, i * art.width);
        survey_art(j->p->art, j->p->o, &strip,
                   (sepglow_rect){i * art.width, 0, art.width, art.height});
    }
    j->scene.cell_width = art.width;
    j->scene.cell_height = art.height;
    sepglow_image_init(&drawn, sizeof drawn);
    bool done =
        sepglow_headless_render(j->p->headless, &j->scene, &strip, &drawn, error) == SEPGLOW_OK;
    for (int i = 0; done && i < count; i++) {
        sepglow_rect cell = {i * (drawn.width / count), 0, drawn.width / count, drawn.height};
        paste(&drawn, cell, j->p->o->enlargement, j->result, cells[i]);
        if (cells[i]->marked)
            copy_markers(j->a, j->source, cells[i], j->result);
        else if (j->a->pad == 0)
            extrude(j->result, cells[i]->place);
    }
    sepglow_image_free(&strip);
    sepglow_image_free(&drawn);
    return done;
}

bool paint_page(painter *p, const atlas *a, const new_page *page, const sepglow_image *source,
                sepglow_image *result, sepglow_error *error)
{
    if (!make_clear(result, page->width, page->height, source, a->scale, error))
        return false;
    page_job j = {p, a, p->o->scene, source, result};
    j.scene.pad = a->pad;
    j.scene.premultiplied = page->premultiplied;
    for (size_t at = 0, count; at < page->cell_count; at += count, p->done += count) {
        if (stop_requested())
            return refuse(error, "interrupted");
        show_progress(p->done, p->total, page->name);
        count = strip_length(page->cells + at, page->cell_count - at);
        if (!paint_strip(&j, page->cells + at, (int)count, error))
            return false;
    }
    if (!p->o->no_bleed && !page->premultiplied)
        bleed_colors(result, (sepglow_rect){0, 0, result->width, result->height});
    return true;
}
