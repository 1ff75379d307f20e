#include "cli/bench/workload.h"

#include "cli/bench/places.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now_ms(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e3 + (double)t.tv_nsec / 1e6;
}

static void GL_APIENTRY draw_nothing(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    (void)mode, (void)count, (void)type, (void)indices;
}

static sepglow_proc without_drawing(void *user, const char *name)
{
    const sepglow_desc *real = user;
    return strcmp(name, "glDrawElements") == 0 ? (sepglow_proc)draw_nothing
                                               : real->get_proc_address(real->user, name);
}

static bool bake(workload *w, sepglow_error *error)
{
    return sepglow_bake(w->context, &w->recipe, w->sprites, w->masks, w->frames, error) ==
           SEPGLOW_OK;
}

static bool start_context(workload *w, sepglow_error *error)
{
    sepglow_desc desc = w->host->desc;
    desc.flags = w->routine == UNSAVED ? SEPGLOW_SKIP_STATE_RESTORE : 0;
    if (w->routine == CPU_ONLY) {
        desc.get_proc_address = without_drawing;
        desc.user = &w->host->desc;
    }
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

/* Each mask becomes a group of itself, in one of the paints. */
static bool flatten(workload *w, sepglow_error *error)
{
    sepglow_recipe plain;
    sepglow_recipe_init(&plain, sizeof plain);
    for (size_t i = 0; i < w->frames; i++) {
        sepglow_item item;
        sepglow_item_init(&item, sizeof item);
        item.mask = w->masks[i];
        item.paint = w->items[i].paint;
        if (sepglow_bake_group(w->context, &plain, &item, 1, w->masks[i], error) != SEPGLOW_OK)
            return false;
    }
    return true;
}

static void draw_quads(workload *w)
{
    host *h = w->host;
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, w->framebuffer);
    h->gl.Viewport(0, 0, w->target.viewport.width, w->target.viewport.height);
    host_draw(h, w->sheet.texture, w->plain_buffer, 6 * (int)w->item_count);
    h->gl.Finish();
}

static void plain_frame(workload *w)
{
    host_use_plain(w->host);
    draw_quads(w);
}

static void animate(workload *w)
{
    float intensity = sepglow_breathe(w->runs, 7, SEPGLOW_CURVE_SMOOTH, 0.5f, 1);
    for (size_t i = 0; i < w->item_count; i++)
        w->items[i].intensity = intensity;
    for (int i = 0; i < GAME_PAINTS && w->recipe.stroke_live; i++)
        w->game_paints[i].stroke_width =
            sepglow_breathe(w->runs + i, 7, SEPGLOW_CURVE_SMOOTH, 1, w->recipe.stroke_width);
}

static bool frame(workload *w, sepglow_error *error)
{
    if (w->routine == NAIVE) {
        host_use_naive(w->host, &w->sheet, w->recipe.glow_radius);
        draw_quads(w);
        return true;
    }
    if (!w->context && !start_context(w, error))
        return false;
    if (w->routine != BAKE_AND_DRAW && w->routine != UNSAVED && w->routine != FIRST_FRAME)
        animate(w);
    else if (!bake(w, error))
        return false;
    w->host->gl.BindFramebuffer(GL_FRAMEBUFFER, w->framebuffer);
    bool drawn = sepglow_draw(w->context, &w->target, w->items, w->item_count, error) == SEPGLOW_OK;
    w->host->gl.Finish();
    return drawn;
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
    if (!place_items(w, error) || !start_context(w, error) ||
        (w->routine != NAIVE && !bake(w, error)) || (w->routine == FLATTENED && !flatten(w, error)))
        return false;

    sepglow_stats before, after;
    sepglow_get_stats(w->context, &before, sizeof before);
    if (!frame(w, error))
        return false;
    sepglow_get_stats(w->context, &after, sizeof after);
    w->samples_per_pixel = (double)(after.samples - before.samples) / w->texels;
    w->passes = after.passes - before.passes;
    w->draw_calls = after.draw_calls - before.draw_calls;
    w->gpu_bytes = after.page_bytes + after.scratch_bytes;
    if (w->routine == NAIVE) {
        w->samples_per_pixel = NAIVE_SAMPLES;
        w->draw_calls = 1;
    }
    plain_frame(w);
    return host_check(h, error);
}

bool workload_run(workload *w, sepglow_error *error)
{
    if (w->routine == FIRST_FRAME) {
        sepglow_destroy(w->context);
        w->context = NULL;
    }
    /* Small frames are too quick to time singly. */
    int repeats = w->texels < 1e5 && w->routine != FIRST_FRAME ? 20 : 1;
    /* A plain draw takes a hundred times as long as the CPU's part, so once is enough there. */
    bool known = w->routine == CPU_ONLY && w->runs > 0;
    /* Other workloads ran in between, so this brings the textures back into the caches. */
    if (!known)
        plain_frame(w);

    double start = now_ms();
    for (int i = 0; i < repeats && !known; i++)
        plain_frame(w);
    double middle = now_ms();
    for (int i = 0; i < repeats; i++)
        if (!frame(w, error))
            return false;
    w->times[w->runs] = (now_ms() - middle) / repeats;
    w->plain_times[w->runs++] = known ? w->plain_times[0] : (middle - start) / repeats;
    return host_check(w->host, error);
}

static int ascending(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

spread spread_of(const double *times, int count)
{
    double sorted[RUNS];
    memcpy(sorted, times, (size_t)count * sizeof *times);
    qsort(sorted, (size_t)count, sizeof *sorted, ascending);
    return (spread){sorted[count / 2], sorted[count / 4], sorted[count - 1 - count / 4]};
}

void workload_free(workload *w)
{
    sepglow_destroy(w->context);
    free(w->sprites);
    free(w->masks);
    free(w->items);
}
