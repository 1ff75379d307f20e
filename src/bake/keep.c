#include "bake/keep.h"

#include "pack/copy.h"
#include "pack/sprite.h"
#include "program/composite.h"

void measure_keeping(void *user, const sepglow_mask *mask, struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    for (int i = 0; i < MIN(mask->kept.levels, 2); i++) /* levels take turns in two textures */
        cells[i] = size_max(cells[i], mask->kept.slot);
}

static struct program_key image_key(const sepglow_mask *mask, int image, bool highp)
{
    struct program_key key = {.shader = composite_shader(),
                              .sprite =
                                  key_for_sprite(&mask->sprite, highp, mask->source.scale == 1),
                              .output = (uint8_t)(OUTPUT_KEPT + image)};
    for (int i = 0; i < MAX_LAYERS && image > 0; i++) {
        const struct layer_key *layer = &mask->look.layers[i].key;
        bool repeats = layer->beside && layer->coverage == COVERAGE_EDGES;
        if (!repeats && (layer->image == image || layer->hue_image == image)) {
            key.layers[i] = *layer;
            key.layers[i].beside = key.layers[i].blocky = 0;
        }
    }
    return key;
}

static sepglow_status plan_image(const struct round *round, const sepglow_mask *mask, int image,
                                 struct size clear, sepglow_error *error)
{
    struct runner *runner = round->store->runner;
    struct program_key key = image_key(mask, image, runner->gl.highp);
    struct setup setup = {.sources = {sprite_binding(&mask->sprite, filter_for_key(key.sprite)),
                                      surface_binding(&mask->slot.page->surface, true)},
                          .output = round->store->scratch[0]};
    TRY(require_program(&runner->programs, &key, &setup.program, error));

    const struct kept *kept = &mask->kept;
    struct box place = kept_box(kept, 0, image);
    struct lanes lanes;
    begin_lanes(&lanes, &setup.program->layout);
    put_origin(&lanes, mask->cell_x + place.x0 - kept->x, mask->cell_y + place.y0 - kept->y);
    put_sprite(&lanes, &mask->sprite, pixels_to_sprite(mask));
    for (int i = 0; i < MAX_LAYERS; i++)
        if (key.layers[i].coverage != COVERAGE_NONE)
            put_fields(&lanes, &mask->look, i, mask->fields, &mask->slot,
                       (struct mapping){.scale = 1});
    take_paint(&setup, &lanes);
    plan_call(&runner->plan, &setup, clear);
    plan_box(&runner->plan, &lanes, box_at(kept->x, kept->y, kept->sizes[0]),
             composite_samples(&key));
    return SEPGLOW_OK;
}

/* An image with its gutter, in a cell or slot at x, y. */
static struct box gutter_box(const sepglow_mask *mask, int level, int image, int x, int y)
{
    struct box box = box_grown(kept_box(&mask->kept, level, image), GUTTER);
    return box_at(x + box.x0, y + box.y0, box_size(box));
}

/* What may be read of an image in scratch. A solid sprite's edge runs on into its gutter. */
static struct box readable_box(const sepglow_mask *mask, int level, int image)
{
    struct box box = gutter_box(mask, level, image, mask->cell_x, mask->cell_y);
    if (level > 0 || image > 0 || !mask->key.sprite.solid)
        return box;
    float scale = mask->source.scale;
    int corner = GUTTER + mask->source.margin;
    return box_at(box.x0 + corner - mask->kept.x, box.y0 + corner - mask->kept.y,
                  (struct size){floor_int((float)mask->sprite.width * scale + 0.5f),
                                floor_int((float)mask->sprite.height * scale + 0.5f)});
}

/* Copies a level of each image from its work texture, or halves it into the next level's. */
static void plan_level(const struct round *round, const struct program *program, int level,
                       bool halving)
{
    const struct surface *scratch = round->store->scratch;
    for (size_t i = 0; i < round->count; i++) {
        const sepglow_mask *mask = round->masks[i];
        if (!has_pixels(mask) || level + halving >= mask->kept.levels)
            continue;
        for (int image = 0; image < mask->kept.images; image++) {
            struct box from = gutter_box(mask, level, image, mask->cell_x, mask->cell_y);
            struct box to = halving ? gutter_box(mask, level + 1, image, mask->cell_x, mask->cell_y)
                                    : gutter_box(mask, level, image, mask->slot.x, mask->slot.y);
            int scale = 1 + halving;
            struct point origin = {(float)(from.x0 + GUTTER - scale * (to.x0 + GUTTER)),
                                   (float)(from.y0 + GUTTER - scale * (to.y0 + GUTTER))};
            plan_copy(&round->store->runner->plan, program, &scratch[level % 2],
                      halving ? &scratch[(level + 1) % 2] : &mask->slot.page->surface,
                      (struct copy){to, {(float)scale, origin}, readable_box(mask, level, image)});
        }
    }
}

static sepglow_status plan_kept_round(const struct round *round, sepglow_error *error)
{
    struct size clear = round->extents[0];
    int levels = 0;
    for (int image = 0; image < MAX_IMAGES; image++) {
        for (size_t i = 0; i < round->count; i++) {
            const sepglow_mask *mask = round->masks[i];
            if (!has_pixels(mask) || image >= mask->kept.images)
                continue;
            TRY(plan_image(round, mask, image, clear, error));
            clear.width = 0;
            levels = MAX(levels, mask->kept.levels);
        }
    }
    if (levels == 0)
        return SEPGLOW_OK;
    const struct program *program;
    TRY(require_copy_program(round->store->runner, &program, error));
    for (int level = 0; level + 1 < levels; level++)
        plan_level(round, program, level, true);
    for (int texture = 0; texture < 2; texture++)
        for (int level = texture; level < levels; level += 2)
            plan_level(round, program, level, false);
    round->store->runner->plan.passes += (uint64_t)levels + 1;
    return SEPGLOW_OK;
}

sepglow_status plan_keeping(struct store *store, sepglow_mask *const *masks, size_t count,
                            sepglow_error *error)
{
    struct round round;
    for (size_t done = 0; done < count; done += round.count) {
        TRY(start_round(&round, store, masks + done, count - done, measure_keeping, NULL, error));
        TRY(plan_kept_round(&round, error));
    }
    return SEPGLOW_OK;
}

sepglow_status require_keeping_programs(struct runner *runner, const sepglow_mask *mask,
                                        sepglow_error *error)
{
    for (int image = 0; image < mask->kept.images; image++) {
        struct program_key key = image_key(mask, image, runner->gl.highp);
        TRY(require_program(&runner->programs, &key, NULL, error));
    }
    return require_copy_program(runner, NULL, error);
}
