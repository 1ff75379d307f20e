#include "cli/bench/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Items past this many share the places of earlier ones, to keep the framebuffer small. */
enum { MOST_PLACES = 1024 };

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
    desc.flags = w->habit == UNSAVED ? SEPGLOW_SKIP_STATE_RESTORE : 0;
    if (w->habit == CPU_ONLY) {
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

static bool frame(workload *w, sepglow_error *error)
{
    if (!w->context && !start_context(w, error))
        return false;
    if (w->habit == CACHED || w->habit == MOVING || w->habit == CPU_ONLY) {
        float intensity = sepglow_breathe(w->runs, 7, SEPGLOW_CURVE_SMOOTH, 0.5f, 1);
        for (size_t i = 0; i < w->item_count; i++)
            w->items[i].intensity = intensity;
    } else if (!bake(w, error)) {
        return false;
    }
    w->host->gl.BindFramebuffer(GL_FRAMEBUFFER, w->framebuffer);
    bool drawn = sepglow_draw(w->context, &w->target, w->items, w->item_count, error) == SEPGLOW_OK;
    w->host->gl.Finish();
    return drawn;
}

static void plain_frame(workload *w)
{
    host *h = w->host;
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, w->framebuffer);
    h->gl.Viewport(0, 0, w->target.viewport.width, w->target.viewport.height);
    host_draw_plain(h, w->sheet.texture, w->plain_buffer, 6 * (int)w->item_count);
    h->gl.Finish();
}

/* Two triangles over the item's bounds, with the texture where the item has it. */
static float *add_plain_quad(float *out, const workload *w, size_t index, sepglow_rect bounds)
{
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    const sepglow_sprite *sprite = &w->sprites[index % w->frames];
    const float *t = w->items[index].transform;
    for (size_t i = 0; i < LENGTH(corners); i++) {
        float x = (float)(bounds.x + (corners[i] & 1 ? bounds.width : 0));
        float y = (float)(bounds.y + (corners[i] & 2 ? bounds.height : 0));
        *out++ = (t[0] * x + t[4]) * 2 / (float)w->target.viewport.width - 1;
        *out++ = (t[3] * y + t[5]) * 2 / (float)w->target.viewport.height - 1;
        *out++ = ((float)sprite->x + x) / (float)sprite->texture_width;
        *out++ = ((float)sprite->y + y) / (float)sprite->texture_height;
    }
    return out;
}

/* Stands the items side by side, and makes a framebuffer that holds them. */
static bool arrange(workload *w, sepglow_error *error)
{
    sepglow_rect bounds;
    if (sepglow_bounds(&w->recipe, &w->paint, w->sheet.width, w->sheet.height, &bounds, error) !=
        SEPGLOW_OK)
        return false;
    int places = w->item_count < MOST_PLACES ? (int)w->item_count : MOST_PLACES;
    int columns = (int)ceil(sqrt(places)), rows = (places + columns - 1) / columns;
    float scale = w->recipe.resolution, nudge = w->habit == MOVING ? 0.3f : 0;
    int width = (int)ceilf((float)(columns * bounds.width) * scale);
    int height = (int)ceilf((float)(rows * bounds.height) * scale);
    w->pixels = (double)w->item_count * bounds.width * bounds.height * scale * scale;
    w->framebuffer = host_framebuffer(w->host, width, height);
    sepglow_target_init(&w->target, sizeof w->target);
    sepglow_target_pixels(&w->target, width, height, SEPGLOW_ORIGIN_TEXTURE);

    size_t bytes = w->item_count * 24 * sizeof(float);
    float *vertices = malloc(bytes), *out = vertices;
    if (!vertices)
        return refuse(error, "out of memory");
    for (size_t i = 0; i < w->item_count; i++) {
        int column = (int)i % places % columns, row = (int)i % places / columns;
        sepglow_item *item = &w->items[i];
        sepglow_item_init(item, sizeof *item);
        item->paint = &w->paint;
        item->transform[0] = item->transform[3] = scale;
        item->transform[4] = (float)(column * bounds.width - bounds.x) * scale + nudge;
        item->transform[5] = (float)(row * bounds.height - bounds.y) * scale + nudge;
        out = add_plain_quad(out, w, i, bounds);
    }
    w->host->gl.GenBuffers(1, &w->plain_buffer);
    w->host->gl.BindBuffer(GL_ARRAY_BUFFER, w->plain_buffer);
    w->host->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, vertices, GL_STATIC_DRAW);
    free(vertices);
    return host_check(w->host, error);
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
    if (!arrange(w, error) || !start_context(w, error) || !bake(w, error))
        return false;

    sepglow_stats before, after;
    sepglow_get_stats(w->context, &before, sizeof before);
    if (!frame(w, error))
        return false;
    sepglow_get_stats(w->context, &after, sizeof after);
    w->samples_per_pixel = (double)(after.samples - before.samples) / w->pixels;
    w->passes = after.passes - before.passes;
    w->draw_calls = after.draw_calls - before.draw_calls;
    w->gpu_bytes = after.page_bytes + after.scratch_bytes;
    plain_frame(w);
    return host_check(h, error);
}

bool workload_run(workload *w, sepglow_error *error)
{
    if (w->habit == FIRST_FRAME) {
        sepglow_destroy(w->context);
        w->context = NULL;
    }
    /* Small frames are too quick to time singly. */
    int repeats = w->pixels < 1e5 && w->habit != FIRST_FRAME ? 20 : 1;
    /* Other workloads ran in between, so this brings the textures back into the caches. */
    plain_frame(w);

    double start = now_ms();
    for (int i = 0; i < repeats; i++)
        plain_frame(w);
    double middle = now_ms();
    for (int i = 0; i < repeats; i++)
        if (!frame(w, error))
            return false;
    w->times[w->runs] = (now_ms() - middle) / repeats;
    w->plain_times[w->runs++] = (middle - start) / repeats;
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
