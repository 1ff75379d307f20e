/* Two passes serve any size: one over blocks of the frame, and one over their results. */
#include "gpu/bake/peak.h"

#include "gpu/bake/survey.h"
#include "gpu/pack/sprite.h"
#include "shader_text.h"

sepglow_status require_peak_program(struct runner *runner, const sepglow_sprite *sprite,
                                    const struct program **program, sepglow_error *error)
{
    static const struct shader peak = {.name = "peak",
                                       .files = {peak_frag},
                                       .inputs =
                                           INPUT_BIT(AT) | INPUT_BIT(STRIP) | INPUT_BIT(LIMITS)};
    struct program_key key = {.shader = &peak};
    if (sprite->channels == SEPGLOW_CHANNELS_RED)
        key.sprite.channels = SEPGLOW_CHANNELS_RED;
    return require_program(&runner->programs, &key, program, error);
}

/* The frame, as its texture holds it. */
static struct box stored_frame(const sepglow_sprite *s)
{
    return box_at(s->x, s->y,
                  s->rotation ? (struct size){s->height, s->width}
                              : (struct size){s->width, s->height});
}

/* Both the size of a block, and how many there are. Neither is wanted if the peak is given. */
static struct size peak_blocks(const sepglow_mask *mask)
{
    struct size size = box_size(stored_frame(&mask->sprite));
    if (mask->sprite.peak_alpha > 0)
        return (struct size){0, 0};
    return (struct size){ceil_int(sqrtf((float)size.width)), ceil_int(sqrtf((float)size.height))};
}

static void measure_blocks(void *user, const sepglow_mask *mask,
                           struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    cells[0] = peak_blocks(mask);
}

/* Each texel of `to` gets the greatest of a block of `from`. */
static sepglow_status plan_blocks(struct runner *runner, const sepglow_mask *mask,
                                  struct setup setup, struct box from, struct box to,
                                  sepglow_error *error)
{
    TRY(require_peak_program(runner, &mask->sprite, &setup.program, error));
    struct size block = peak_blocks(mask), texture = setup.sources[0].size;
    float x = 1 / (float)texture.width, y = 1 / (float)texture.height;
    float width = (float)block.width, height = (float)block.height;
    struct region limits = region_grown(box_region(from), -0.5f);
    struct lanes lanes;
    begin_lanes(&lanes, &setup.program->layout);
    put_origin(&lanes, to.x0, to.y0);
    put_pair(&lanes, lane_of(&lanes, INPUT_AT),
             (struct slope){(limits.x0 - width / 2) * x, width * x, 0},
             (struct slope){(limits.y0 - height / 2) * y, 0, height * y});
    put_values(&lanes, lane_of(&lanes, INPUT_LIMITS),
               (const float[]){limits.x0 * x, limits.y0 * y, limits.x1 * x, limits.y1 * y}, 4);
    put_values(
        &lanes, lane_of(&lanes, INPUT_STRIP),
        (const float[]){width - 0.5f, height - 0.5f, 2 * peak_threshold(mask->sprite.peak_alpha)},
        3);
    plan_call(&runner->plan, &setup, (struct size){0, 0});
    plan_box(&runner->plan, &lanes, box_at(0, 0, box_size(to)), (int)size_area(block));
    return SEPGLOW_OK;
}

static sepglow_status plan_peak_chunk(const struct chunk *chunk, sepglow_error *error)
{
    struct runner *runner = chunk->store->runner;
    const struct surface *work = &chunk->store->scratch[0];
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < chunk->count; i++) {
            const sepglow_mask *mask = chunk->masks[i];
            struct box cell = box_at(mask->cell_x, mask->cell_y, peak_blocks(mask));
            struct box peak = peak_texel(mask->survey);
            if (!has_pixels(mask) || (pass == 0 && box_is_empty(cell)))
                continue;
            /* A peak that is given reads nothing, but its program must have a texture. */
            struct setup setup = {.sources = {pass && chunk->extents[0].width
                                                  ? surface_binding(work, false)
                                                  : sprite_binding(&mask->sprite, FILTER_NEAREST)},
                                  .output = pass ? chunk->store->scratch[SURVEY_TEXTURE] : *work};
            TRY(plan_blocks(runner, mask, setup, pass ? cell : stored_frame(&mask->sprite),
                            pass ? peak : cell, error));
        }
    }
    runner->plan.passes += chunk->extents[0].width ? 2 : 1;
    return SEPGLOW_OK;
}

sepglow_status plan_peaks(struct store *store, sepglow_mask *const *masks, size_t count,
                          sepglow_error *error)
{
    struct chunk chunk;
    for (size_t done = 0; done < count; done += chunk.count) {
        TRY(start_chunk(&chunk, store, masks + done, count - done, measure_blocks, NULL, error));
        TRY(plan_peak_chunk(&chunk, error));
    }
    return SEPGLOW_OK;
}
