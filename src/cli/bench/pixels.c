#include "cli/bench/pixels.h"

#include "cli/bench/art.h"

#include <stdlib.h>

typedef struct pixel_job {
    sepglow_style *style;
    sepglow_image art;
    sepglow_pixels sprite, result;
    sepglow_rect bounds;
    sepglow_fields *fields;
} pixel_job;

static bool start_job(pixel_job *job, const pixel_case *c, sepglow_error *error)
{
    if (sepglow_style_parse(c->style, strlen(c->style), &job->style, error) != SEPGLOW_OK ||
        !(c->input || make_bench_art(&job->art, c->side, 1, error)))
        return false;
    const sepglow_image *image = c->input ? c->input : &job->art;
    sepglow_pixels *sprite = &job->sprite, *result = &job->result;
    sepglow_pixels_init(sprite, sizeof *sprite);
    sepglow_pixels_init(result, sizeof *result);
    sprite->width = image->width;
    sprite->height = image->height;
    sprite->data = image->pixels;
    if (sepglow_style_bounds(job->style, image->width, image->height, &job->bounds, error) !=
        SEPGLOW_OK)
        return false;
    result->width = job->bounds.width;
    result->height = job->bounds.height;
    result->premultiplied = true;
    result->data = malloc((size_t)result->width * (size_t)result->height * 4);
    if (!result->data)
        return refuse(error, "out of memory");
    return !c->repaints || sepglow_fields_create(job->style, sprite, &job->bounds, &job->fields,
                                                 error) == SEPGLOW_OK;
}

static bool draw_job(void *user, sepglow_error *error)
{
    const pixel_job *job = user;
    return (job->fields ? sepglow_fields_paint(job->fields, job->style, 0.5f, &job->result, error)
                        : sepglow_style_render(job->style, &job->sprite, job->bounds.x,
                                               job->bounds.y, &job->result, error)) == SEPGLOW_OK;
}

/* Returns the pixels of its result. */
static uint64_t end_job(pixel_job *job)
{
    sepglow_fields_destroy(job->fields);
    sepglow_style_destroy(job->style);
    free(job->art.pixels);
    free(job->result.data);
    return (uint64_t)job->bounds.width * (uint64_t)job->bounds.height;
}

bool measure_pixels(results *r, const pixel_case *c, sepglow_error *error)
{
    static const pixel_case usual = {"glow 16\nstroke 3", 1024, NULL, false};
    pixel_job job = {0}, unit = {0};
    bool done = start_job(&job, c, error) && start_job(&unit, &usual, error);
    for (int run = 0; run < RUNS && done; run++)
        done = time_calls(&r->plain, draw_job, &unit, error) &&
               time_calls(&r->ours, draw_job, &job, error);
    r->pixels = end_job(&job);
    r->plain_pixels = end_job(&unit);
    return done;
}
