#include "cli/picture.h"

#include "cli/parallel.h"

#include <stdlib.h>

static size_t cell_count(const picture *p)
{
    return (size_t)p->cells.columns * (size_t)p->cells.rows;
}

cell_grid result_cells(const picture *p)
{
    sepglow_rect cell = p->cells.first;
    const look *l = &p->o->look;
    return (cell_grid){{0, 0, padded_side(l, cell.width), padded_side(l, cell.height)},
                       0,
                       p->cells.columns,
                       p->cells.rows};
}

/* ---- Drawing ---- */

typedef struct frame_job {
    picture *p;
    const sepglow_image *source, *result;
    float breath;
} frame_job;

/* Each cell is two tasks, so that another core surveys it while it is drawn. */
static bool work_on_cell(void *user, size_t task, sepglow_error *error)
{
    const frame_job *f = user;
    picture *p = f->p;
    const options *o = p->o;
    size_t count = cell_count(p), index = task % count;
    cell_grid grown = result_cells(p);
    sprite_job job = {.gl = p->gl,
                      .look = &o->look,
                      .sprite = pixels_of(f->source, cell_area(&p->cells, (int)index)),
                      .result = pixels_of(f->result, cell_area(&grown, (int)index)),
                      .breath = f->breath,
                      .kept = p->kept ? &p->kept[index] : NULL};
    job.sprite.premultiplied = o->input_alpha == ALPHA_PREMULTIPLIED;
    job.sprite.peak_alpha = p->peak_alpha;
    job.result.premultiplied = o->premultiplied;
    job.result.bleed = o->bleed;
    job.result.background = o->background;
    return task < count ? draw_sprite(&job, error)
                        : survey_art(&p->art, &o->look, &job.sprite, error);
}

bool draw_frame(picture *p, const sepglow_image *source, float breath, const sepglow_image *result,
                sepglow_error *error)
{
    frame_job f = {p, source, result, breath};
    bool is_new_art = p->frames || result == &p->result;
    return run_in_parallel((is_new_art ? 2 : 1) * cell_count(p), work_on_cell, &f, error);
}

/* ---- Opening ---- */

static void add_to_peak(picture *p, const sepglow_image *frame)
{
    for (size_t i = 0; i < cell_count(p) && p->peak_alpha < 1; i++) {
        sepglow_pixels cell = pixels_of(frame, cell_area(&p->cells, (int)i));
        sepglow_pixels_measure(&cell, NULL);
        p->peak_alpha = MAX(p->peak_alpha, cell.peak_alpha);
    }
}

/* So that an animation that fades keeps one threshold. Most have an opaque pixel in frame 0. */
static bool find_shared_peak(picture *p, sepglow_error *error)
{
    add_to_peak(p, &p->source);
    if (!p->frames || p->peak_alpha == 1)
        return true;
    sepglow_animation timing;
    sepglow_frames_get_timing(p->frames, &timing, sizeof timing);
    sepglow_image frame;
    sepglow_error cause;
    bool done = copy_image(&p->source, &frame, error);
    for (uint32_t i = 1; done && i < timing.frame_count && p->peak_alpha < 1; i++) {
        done = sepglow_frames_next(p->frames, &frame, &cause) == SEPGLOW_OK ||
               refuse(error, "frame %u: %s", i, cause.message);
        add_to_peak(p, &frame);
    }
    sepglow_image_free(&frame);
    sepglow_frames_rewind(p->frames);
    return done;
}

static bool make_result(picture *p, sepglow_error *error)
{
    cell_grid grown = result_cells(p);
    return make_image(&p->result, "result", (int64_t)grown.columns * grown.first.width,
                      (int64_t)grown.rows * grown.first.height, &p->source, p->o->look.scale,
                      error);
}

bool open_picture(picture *p, const options *o, gl_renderer *gl, const char *path,
                  sepglow_error *error)
{
    *p = (picture){.o = o, .gl = gl};
    sepglow_image_init(&p->result, sizeof p->result);
    if (!read_frames(path, &p->source, o->command == FOR_COMPARE ? NULL : &p->frames, error) ||
        !find_cells(o, &p->source, &p->cells, error) || !make_result(p, error))
        return false;
    p->art.lacks_alpha = p->source.lacked_alpha;
    if ((p->frames || cell_count(p) > 1) && !find_shared_peak(p, error))
        return false;
    if (o->breathe && !p->frames && !(p->kept = calloc(cell_count(p), sizeof *p->kept)))
        return refuse(error, "out of memory");
    /* A breath starts at its peak, which is what a viewer without animation shows. */
    return draw_frame(p, &p->source, 1, &p->result, error);
}

void close_picture(picture *p)
{
    for (size_t i = 0; p->kept && i < cell_count(p); i++)
        free_kept_fields(&p->kept[i]);
    free(p->kept);
    sepglow_image_free(&p->source);
    sepglow_image_free(&p->result);
    sepglow_frames_destroy(p->frames);
}
