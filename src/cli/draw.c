#include "cli/draw.h"

#include "cli/parallel.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A strip works out again what lies within reach of it, so it must be much taller than that. */
enum { LEAST_ROWS = 64, LEAST_PIXELS = 1 << 16, ROWS_PER_REACH = 8 };

/* The core gives the same bytes however a picture is cut. Two strips a core even out the load. */
static size_t count_strips(const sprite_job *job)
{
    const int *down = job->look->influence[1];
    double reach = MAX(down[0], down[1]) * (double)job->look->scale;
    double least = MAX(MAX(LEAST_ROWS, LEAST_PIXELS / job->result.width), ROWS_PER_REACH * reach);
    int most = job_count() > 1 ? 2 * job_count() : 1;
    return (size_t)MAX(MIN(job->result.height / least, most), 1);
}

static bool draw_strip(void *user, size_t index, sepglow_error *error)
{
    const sprite_job *job = user;
    size_t count = count_strips(job), rows = (size_t)job->result.height;
    size_t first = index * rows / count, end = (index + 1) * rows / count;
    sepglow_pixels strip = job->result;
    strip.data += first * strip.stride;
    strip.height = (int32_t)(end - first);
    int corner = padded_corner(job->look);
    const sepglow_rect window = {-corner, (int32_t)first - corner, strip.width, strip.height};
    const sepglow_style *style = job->look->style;
    if (!job->kept && job->breath == 1)
        return sepglow_style_render(style, &job->sprite, window.x, window.y, &strip, error) ==
               SEPGLOW_OK;

    sepglow_fields *own = NULL, **fields = job->kept ? &job->kept->strips[index] : &own;
    bool done = (*fields || sepglow_fields_create(style, &job->sprite, &window, fields, error) ==
                                SEPGLOW_OK) &&
                sepglow_fields_paint(*fields, style, job->breath, &strip, error) == SEPGLOW_OK;
    sepglow_fields_destroy(own);
    return done;
}

/* Once, or every strip would. */
static bool measure(sepglow_pixels *sprite, sepglow_error *error)
{
    float shared_peak = sprite->peak_alpha;
    if (sepglow_pixels_measure(sprite, error) != SEPGLOW_OK)
        return false;
    sprite->peak_alpha = MAX(sprite->peak_alpha, shared_peak);
    return true;
}

bool draw_sprite(const sprite_job *job, sepglow_error *error)
{
    if (job->gl)
        return gl_draw(job->gl, job->look, &job->sprite, job->breath, &job->result, error);
    sprite_job measured = *job;
    size_t count = count_strips(job);
    kept_fields *kept = job->kept;
    bool has_fields = kept && kept->strips;
    if (count > 1 && !has_fields && !measure(&measured.sprite, error))
        return false;
    if (kept && !has_fields) {
        kept->strips = calloc(count, sizeof(sepglow_fields *));
        if (!kept->strips)
            return refuse(error, "out of memory");
        kept->count = count;
    }
    return run_in_parallel(count, draw_strip, &measured, error);
}

void free_kept_fields(kept_fields *kept)
{
    for (size_t i = 0; i < kept->count; i++)
        sepglow_fields_destroy(kept->strips[i]);
    free((void *)kept->strips);
}

/* Each picture needs the memory that the last one freed. Getting it anew from the system takes a
 * tenth of the time. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

bool start_drawing(const options *o, gl_renderer **gl)
{
    sepglow_error error;
    *gl = NULL;
    keep_freed_memory();
    set_jobs(o->gl ? 1 : o->jobs); /* a context serves one thread */
    return !o->gl || gl_open(gl, &error) || report(0, "%s", error.message);
}
