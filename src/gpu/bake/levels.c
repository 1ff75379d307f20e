#include "gpu/bake/levels.h"

#include "gpu/pack/copy.h"

struct box gutter_box(const sepglow_mask *mask, int level, int image)
{
    return box_moved(box_grown(kept_box(&mask->kept, level, image), GUTTER), mask->slot.x,
                     mask->slot.y);
}

/* The part of the page that holds the smaller levels. A cell is laid out as this is. */
static struct box levels_box(const sepglow_mask *mask)
{
    struct box box = gutter_box(mask, 1, 0);
    for (int level = 1; level < mask->kept.levels; level++)
        for (int image = 0; image < mask->kept.images; image++)
            box = box_union(box, gutter_box(mask, level, image));
    return box;
}

/* Levels take turns in the first two scratch textures. */
void measure_levels(void *user, const sepglow_mask *mask, struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    for (int i = 0; i < MIN(mask->kept.levels - 1, 2); i++)
        cells[i] = size_max(cells[i], box_size(levels_box(mask)));
}

/* Where a level of an image lies, with its gutter. */
struct spot {
    const struct surface *surface;
    struct box box;
};

static struct spot in_page(const sepglow_mask *mask, int level, int image)
{
    return (struct spot){&mask->slot.page->surface, gutter_box(mask, level, image)};
}

static struct spot in_scratch(const struct store *store, const sepglow_mask *mask, struct box all,
                              int level, int image)
{
    return (struct spot){
        &store->scratch[(level - 1) % 2],
        box_moved(gutter_box(mask, level, image), mask->cell_x - all.x0, mask->cell_y - all.y0)};
}

/* Makes a level of each image by halving the one before, or else copies it to the page. */
static void plan_level(const struct chunk *chunk, const struct program *program, int level,
                       bool halving)
{
    for (size_t i = 0; i < chunk->count; i++) {
        const sepglow_mask *mask = chunk->masks[i];
        if (level >= mask->kept.levels)
            continue;
        struct box all = levels_box(mask);
        for (int image = 0; image < mask->kept.images; image++) {
            struct spot own = in_scratch(chunk->store, mask, all, level, image);
            struct spot to = halving ? own : in_page(mask, level, image);
            struct spot from = !halving     ? own
                               : level == 1 ? in_page(mask, 0, image)
                                            : in_scratch(chunk->store, mask, all, level - 1, image);
            int scale = 1 + halving;
            struct point origin = {(float)(from.box.x0 + GUTTER - scale * (to.box.x0 + GUTTER)),
                                   (float)(from.box.y0 + GUTTER - scale * (to.box.y0 + GUTTER))};
            plan_copy(&chunk->store->runner->plan, program, from.surface, to.surface,
                      (struct copy){to.box, {(float)scale, origin}, from.box});
        }
    }
}

sepglow_status plan_levels(const struct chunk *chunk, sepglow_error *error)
{
    int levels = 0;
    for (size_t i = 0; i < chunk->count; i++)
        levels = MAX(levels, chunk->masks[i]->kept.levels);
    if (levels < 2)
        return SEPGLOW_OK;
    const struct program *program;
    TRY(require_copy_program(chunk->store->runner, &program, error));
    for (int level = 1; level < levels; level++)
        plan_level(chunk, program, level, true);
    for (int first = 1; first <= 2; first++) /* one call for each scratch texture */
        for (int level = first; level < levels; level += 2)
            plan_level(chunk, program, level, false);
    chunk->store->runner->plan.passes += (uint64_t)levels;
    return SEPGLOW_OK;
}
