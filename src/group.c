/* A group is drawn on the stage, which is then baked as a sprite that the mask keeps. */
#include "bake/fit.h"
#include "batch.h"
#include "draw/quads.h"
#include "draw/scene.h"

#include <math.h>

/* Draws the target's space at `resolution`, with `corner` at the first pixel. */
static struct view stage_view(struct size size, struct point corner, float resolution)
{
    float x = 2 * resolution / (float)size.width, y = 2 * resolution / (float)size.height;
    return (struct view){
        .matrix = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, 0, -1 - corner.x * x, -1 - corner.y * y, 0, 1},
        .viewport = size};
}

static struct region placed_region(const struct drawable *d, const struct view *view)
{
    struct dressing dressing;
    dress_item(&dressing, d, view);
    struct region own = item_region(d, &dressing, !is_aligned(view, &d->item));
    struct region placed = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    const float *t = d->item.transform;
    for (int corner = 0; corner < 4; corner++) {
        struct point at = stretched_point(
            d, (struct point){corner & 1 ? own.x1 : own.x0, corner & 2 ? own.y1 : own.y0});
        float x = t[0] * at.x + t[2] * at.y + t[4], y = t[1] * at.x + t[3] * at.y + t[5];
        placed = region_union(placed, (struct region){x, y, x, y});
    }
    return placed;
}

/* Finds the whole texels that the items cover, and the filter that they call for. */
static sepglow_status survey_group(struct box *frame, uint32_t *filter, struct reader *reader,
                                   float resolution, sepglow_error *error)
{
    const struct view view =
        stage_view((struct size){1024, 1024}, (struct point){0, 0}, resolution);
    const struct drawable *d = &reader->current;
    struct region all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    *filter = SEPGLOW_FILTER_NEAREST;
    for (size_t i = 0; i < reader->count; i++) {
        TRY(read_drawable(reader, i, error));
        if (box_is_empty(d->frame))
            continue;
        struct region r = placed_region(d, &view);
        if (!(r.x0 >= -MAX_SIDE && r.y0 >= -MAX_SIDE && r.x1 <= MAX_SIDE && r.y1 <= MAX_SIDE &&
              r.x0 <= r.x1 && r.y0 <= r.y1))
            return FAIL(error, SEPGLOW_ERROR_LIMIT,
                        "items[%zu] reaches past the limit of %d from a group's origin", i,
                        MAX_SIDE);
        all = region_union(all, r);
        if (*filter != SEPGLOW_FILTER_MIPMAP && d->sprite->filter != SEPGLOW_FILTER_NEAREST)
            *filter = d->sprite->filter;
    }
    *frame = all.x0 > all.x1 ? (struct box){0}
                             : (struct box){floor_int(all.x0), floor_int(all.y0), ceil_int(all.x1),
                                            ceil_int(all.y1)};
    return SEPGLOW_OK;
}

/* A group that moves changes its size a little in every frame, so it takes room to spare. */
static struct size roomy(struct size size, struct size held, int limit)
{
    if (size_fits(size, held) && size_area(held) <= 4 * size_area(size) + 4096)
        return held;
    if (!held.width || !size.width)
        return size;
    struct size spare = {MIN(size.width + size.width / 4, limit),
                         MIN(size.height + size.height / 4, limit)};
    struct size both = size_max(size_max(size, spare), held);
    return size_area(both) <= 4 * size_area(size) ? both : size_max(size, spare);
}

static sepglow_status stage_group(struct scene *scene, struct store *store, struct box frame,
                                  struct size pixels, float resolution, sepglow_error *error)
{
    const struct surface *stage = &store->scratch[STAGE_TEXTURE];
    TRY(require_scratch(store, STAGE_TEXTURE, pixels, error));
    scene->view =
        stage_view(stage->size, (struct point){(float)frame.x0, (float)frame.y0}, resolution);
    scene->view.output = *stage;
    scene->clear = pixels;
    TRY(prepare_scene(scene, false, error));
    scene->runner->plan.passes++;
    return draw_scene(scene, error);
}

static sepglow_status bake_group(const struct batch *batch, struct scene *scene,
                                 sepglow_error *error)
{
    sepglow_context *context = batch->context;
    const struct gl *gl = &context->runner.gl;
    float resolution = batch->recipe.resolution;
    struct box frame;
    uint32_t filter;
    TRY(survey_group(&frame, &filter, &scene->reader, resolution, error));
    lower_recipe(&context->lowered, &batch->recipe, gl->highp);
    TRY(check_size(gl, &context->lowered.look, frame, error));
    struct size pixels = {(int)ceil((frame.x1 - frame.x0) * (double)resolution),
                          (int)ceil((frame.y1 - frame.y0) * (double)resolution)};
    if (!box_is_empty(frame))
        TRY(stage_group(scene, &context->store, frame, pixels, resolution, error));

    /* Only now may the mask change, since it can be one of the items. */
    sepglow_mask *mask = batch->masks[0];
    const struct surface *stage = &context->store.scratch[STAGE_TEXTURE];
    mask->recipe = batch->recipe;
    mask->frame = frame;
    mask->source = (struct mask_source){1, pixels, 0};
    mask->sprite = (sepglow_sprite){.texture = stage->texture,
                                    .texture_width = stage->size.width,
                                    .texture_height = stage->size.height,
                                    .width = pixels.width,
                                    .height = pixels.height,
                                    .premultiplied = true,
                                    .filter = filter};
    struct size size = fit_mask(mask, &context->lowered, gl);
    mask->wanted = mask->reserved ? size_max(size, mask->slot.size)
                                  : roomy(size, mask->slot.size, gl->max_size);
    TRY(place_batch(batch, error));
    return bake_batch(batch, error);
}

static sepglow_status run_group(struct batch *batch, const sepglow_recipe *recipe,
                                const sepglow_item *items, size_t count, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    TRY(read_recipe(&batch->recipe, recipe, error));
    if (batch->recipe.method == SEPGLOW_METHOD_SINGLE_PASS)
        return INVALID(error, "the single-pass method cannot bake a group");
    if (count > SEPGLOW_MAX_GROUP_ITEMS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the group has %zu items, past the limit of %d",
                    count, SEPGLOW_MAX_GROUP_ITEMS);
    if (count && !items)
        return INVALID(error, "items is NULL");
    batch->recipe.keep_sprite = true;

    struct scene scene = {.runner = &context->runner, .ramps = &context->ramps};
    start_reader(&scene.reader, context, items, count);
    /* As in color.frag: the stage's size must not decide how a half step rounds. */
    scene.reader.opacity = 1 - 1.0f / 2048;
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = bake_group(batch, &scene, error);
    end_scene(&scene);
    leave_context(context, &state);
    return status;
}

sepglow_status sepglow_bake_group(sepglow_context *context, const sepglow_recipe *recipe,
                                  const sepglow_item *items, size_t count, sepglow_mask *mask,
                                  sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    if (!mask || mask->context != context)
        return INVALID(error, "mask is not a mask of this context");
    struct batch batch = {.context = context, .masks = &mask, .count = 1};
    sepglow_status status = run_group(&batch, recipe, items, count, error);
    mask->baked = status == SEPGLOW_OK;
    return status;
}
