#include "cli/atlas/paint.h"

#include "cli/atlas/look.h"
#include "cli/atlas/sources.h"
#include "cli/images.h"
#include "cli/parallel.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t counting = PTHREAD_MUTEX_INITIALIZER;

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

static void cut(const sepglow_image *source, const atlas_frame *f, const sepglow_image *upright)
{
    sepglow_rect art = widened_art(f);
    for (int y = 0; y < art.height; y++) {
        int row = art.y + before_widening(f->middle[DOWN], y);
        for (int x = 0; x < art.width && row >= 0 && row < f->area.height; x++) {
            int column = art.x + before_widening(f->middle[ACROSS], x);
            if (column >= 0 && column < f->area.width)
                memcpy(image_pixel(upright, x, y), frame_pixel(source, f, column, row), 4);
        }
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

/*
 * Repeats the edge of a picture in its half of the gap, where an engine's filter looks. With
 * `channels` 4, tiles then join. With 3 the gap stays clear, and gives no dark fringe.
 */
static void repeat_edge(const sepglow_image *page, sepglow_rect r, size_t channels)
{
    int right = r.x + r.width - 1, bottom = r.y + r.height - 1;
    for (int y = MAX(r.y - 1, 0); y <= MIN(bottom + 1, page->height - 1); y++) {
        int step = y < r.y || y > bottom ? 1 : r.width + 1;
        for (int x = r.x - 1; x <= MIN(right + 1, page->width - 1); x += step)
            if (x >= 0)
                memcpy(image_pixel(page, x, y),
                       image_pixel(page, MIN(MAX(x, r.x), right), MIN(MAX(y, r.y), bottom)),
                       channels);
    }
}

typedef struct page_job {
    painter *p;
    data_file *file;
    const new_page *page;
    const sepglow_image *source, *result;
    look styled, plain, plain_scaled;
} page_job;

static bool draw_art(const page_job *j, const atlas_frame *f, const sepglow_image *art,
                     sepglow_rect place, sepglow_error *error)
{
    const options *o = j->p->o;
    sprite_job job = {.look = f->scale > 1 ? &j->plain_scaled : &j->plain,
                      .sprite = pixels_of(art, whole_area(art)),
                      .result = pixels_of(j->result, place),
                      .breath = 1};
    job.sprite.premultiplied = j->file->atlas.pages[j->page->source].premultiplied;
    job.result.premultiplied = j->page->premultiplied;
    if (f->plain && f->scale == 1 && job.sprite.premultiplied == job.result.premultiplied) {
        paste_image(art, j->result, place.x, place.y); /* with the colours of its clear pixels */
        return true;
    }
    if (f->plain)
        return draw_sprite(&job, error);
    job.gl = j->p->gl;
    job.look = &j->styled;
    job.sprite.untrimmed = f->span;
    job.sprite.peak_alpha = f->peak_alpha;
    job.result.bleed = o->bleed && !j->page->premultiplied;
    job.result.background = o->background;
    return draw_sprite(&job, error) && survey_art(&j->file->art, job.look, &job.sprite, error);
}

static bool paint_cell(void *user, size_t index, sepglow_error *error)
{
    const page_job *j = user;
    const atlas_frame *f = j->page->cells[index];
    if (stop_requested())
        return refuse(error, "interrupted");
    pthread_mutex_lock(&counting);
    show_progress(j->p->done++, j->p->total, j->page->file);
    pthread_mutex_unlock(&counting);

    sepglow_rect size = widened_art(f);
    sepglow_rect place = {f->place.x + f->marked, f->place.y + f->marked,
                          (size.width + 2 * f->pad) * f->scale,
                          (size.height + 2 * f->pad) * f->scale};
    sepglow_image art;
    if (!make_image(&art, "frame", size.width, size.height, NULL, 1, error))
        return false;
    cut(j->source, f, &art);
    bool done = draw_art(j, f, &art, place, error);
    sepglow_image_free(&art);

    if (!f->marked && f->pad == 0)
        repeat_edge(j->result, place, 4);
    else if (j->p->o->bleed && !j->page->premultiplied && !f->plain)
        repeat_edge(j->result, place, 3);
    for (int side = 0; f->marked && side < 4; side++)
        copy_markers(j->source, f, j->result, side / 2, side % 2);
    return done;
}

bool paint_page(painter *p, data_file *file, const new_page *page, const sepglow_image *source,
                sepglow_image *result, sepglow_error *error)
{
    page_job j = {.p = p, .file = file, .page = page, .source = source, .result = result};
    bool done = make_image(result, "page", page->width, page->height, source,
                           (float)file->atlas.scale, error) &&
                make_file_look(&j.styled, p->o, file, error) &&
                make_plain_look(&j.plain, p->o, false, error) &&
                make_plain_look(&j.plain_scaled, p->o, true, error);
    done = done && run_in_parallel(page->cell_count, paint_cell, &j, error);
    for (size_t i = 0; i < page->cell_count; i++)
        file->art.lacks_alpha |= source->lacked_alpha && !page->cells[i]->plain;
    free_look(&j.styled);
    free_look(&j.plain);
    free_look(&j.plain_scaled);
    return done;
}
