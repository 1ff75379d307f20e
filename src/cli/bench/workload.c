#include "cli/bench/workload.h"

#include "cli/bench/idle.h"
#include "cli/bench/places.h"

#include <stdlib.h>

bool start_context(workload *w, sepglow_error *error)
{
    sepglow_desc desc = w->idle ? idle_desc(w->host) : w->host->desc;
    desc.flags = w->flags;
    if (sepglow_create(&desc, &w->context, error) != SEPGLOW_OK)
        return false;
    for (size_t i = 0; i < w->frames; i++) {
        if (sepglow_mask_create(w->context, &w->masks[i], error) != SEPGLOW_OK)
            return false;
        for (size_t item = i; item < w->item_count; item += w->frames)
            w->items[item].mask = w->masks[i];
    }
    return true;
}

void bind_screen(const workload *w)
{
    w->host->gl.BindFramebuffer(GL_FRAMEBUFFER, w->framebuffer);
    w->host->gl.Viewport(0, 0, w->target.viewport.width, w->target.viewport.height);
}

void end_context(workload *w)
{
    sepglow_destroy(w->context);
    w->context = NULL;
}

bool draw_items(workload *w, sepglow_error *error)
{
    bind_screen(w);
    size_t step = w->singly ? 1 : w->item_count;
    for (size_t i = 0; i < w->item_count; i += step)
        if (sepglow_draw(w->context, &w->target, w->items + i, step, error) != SEPGLOW_OK)
            return false;
    return true;
}

static bool plain_frame(void *user, sepglow_error *error)
{
    (void)error;
    workload *w = user;
    bind_screen(w);
    plain_draw(w->host, &w->plain);
    return true;
}

static bool our_frame(void *user, sepglow_error *error)
{
    workload *w = user;
    return w->routine->frame(w, error);
}

static bool count_frame(workload *w, sepglow_error *error)
{
    sepglow_stats before, after;
    sepglow_get_stats(w->context, &before, sizeof before);
    uint64_t uploaded = idle_bytes();
    if (!w->routine->frame(w, error))
        return false;
    sepglow_get_stats(w->context, &after, sizeof after);
    /* A routine may have counted what it draws by itself. */
    results *r = &w->results;
    double texels = (double)w->plain.bounds.width * w->plain.bounds.height * (double)w->item_count;
    r->items = w->item_count;
    r->samples_per_pixel += (double)(after.samples - before.samples) / texels;
    r->passes = after.passes - before.passes;
    r->draw_calls += after.draw_calls - before.draw_calls;
    r->programs = after.programs;
    r->gpu_bytes = after.page_bytes + after.scratch_bytes;
    r->uploaded_bytes = idle_bytes() - uploaded;
    return true;
}

bool workload_prepare(workload *w, host *h, sepglow_error *error)
{
    w->host = h;
    w->sprites = calloc(w->frames, sizeof *w->sprites);
    w->masks = calloc(w->frames, sizeof(sepglow_mask *));
    w->items = calloc(w->item_count, sizeof *w->items);
    if (!w->sprites || !w->masks || !w->items)
        return refuse(error, "out of memory");
    int columns = w->sheet.texture_width / w->sheet.width;
    for (size_t i = 0; i < w->frames; i++) {
        w->sprites[i] = w->sheet;
        w->sprites[i].x += (int)i % columns * w->sheet.width;
        w->sprites[i].y += (int)i / columns * w->sheet.height;
    }
    if (!place_items(w, error) || !plain_prepare(h, &w->plain, error) || !start_context(w, error) ||
        (w->routine->prepare && !w->routine->prepare(w, error)))
        return false;
    /* A first frame is counted when it is timed, as the driver may remember its shaders. */
    if (!w->routine->first_frame && !count_frame(w, error))
        return false;
    plain_frame(w, error);
    h->gl.Finish();
    return host_check(h, error);
}

static bool first_frame(void *user, sepglow_error *error)
{
    workload *w = user;
    return start_context(w, error) &&
           (w->results.ours.runs ? our_frame(w, error) : count_frame(w, error));
}

bool workload_run(workload *w, sepglow_error *error)
{
    const routine *r = w->routine;
    /* Other workloads ran in between, so this brings the textures back into the caches. */
    plain_frame(w, error);
    if (!time_burst(&w->results.plain, w->host, plain_frame, w, MOST_IN_FLIGHT, error))
        return false;
    if (r->between)
        r->between(w);
    return time_burst(&w->results.ours, w->host, r->first_frame ? first_frame : our_frame, w,
                      r->first_frame ? 1 : MOST_IN_FLIGHT, error) &&
           host_check(w->host, error);
}

void workload_free(workload *w)
{
    if (w->routine && w->routine->release)
        w->routine->release(w);
    sepglow_destroy(w->context);
    free(w->plain.vertices);
    free(w->sprites);
    free(w->masks);
    free(w->items);
}
