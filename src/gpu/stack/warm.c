/* Compiles all that a style needs, before it is needed. */
#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/callback.h"
#include "gpu/draw/runs.h"
#include "gpu/drawings.h"
#include "gpu/layers.h"
#include "gpu/stack/bake.h"
#include "gpu/stack/face.h"
#include "gpu/stack/flatten.h"
#include "gpu/stack/ink.h"
#include "style/order.h"
#include "style/params.h"
#include "style/reach.h"

#include <stdlib.h>

/* A layer is stored in one or two ways, by its lengths. Neighbours then mix these. */
enum { MOST_KEYS = 16 };

struct key_set {
    size_t count;
    struct program_key keys[MOST_KEYS];
};

static void add_key_to_set(struct key_set *set, const struct program_key *key)
{
    for (size_t i = 0; i < set->count; i++)
        if (same_key(&set->keys[i], key))
            return;
    if (set->count < MOST_KEYS)
        set->keys[set->count++] = *key;
}

struct warming {
    sepglow_context *context;
    struct stack_recipe recipe;
    struct key_set layers[SEPGLOW_MAX_LAYERS], picture;
    sepglow_mask trial;
};

static sepglow_status note_layer_key(void *user, size_t row, const sepglow_mask *trial,
                                     sepglow_error *error)
{
    struct warming *w = user;
    (void)error;
    struct program_key key = key_for_items(&w->recipe, row, trial->key);
    if (w->recipe.numbers[row] < SEPGLOW_MAX_LAYERS)
        add_key_to_set(&w->layers[w->recipe.numbers[row]], &key);
    return SEPGLOW_OK;
}

static sepglow_status note_picture_key(void *user, size_t row, const sepglow_mask *trial,
                                       sepglow_error *error)
{
    (void)row;
    (void)error;
    add_key_to_set(&((struct warming *)user)->picture, &trial->key);
    return SEPGLOW_OK;
}

/* ---- The programs that draw items ---- */

/* What this GPU cannot draw is refused only if it is drawn. */
static sepglow_status require_if_drawable(struct programs *programs, const struct program_key *key,
                                          int variant, enum compiling compiling,
                                          sepglow_error *error)
{
    const struct program *program;
    sepglow_error why;
    sepglow_status status = choose_variant(programs, key, variant, compiling, &program, &why);
    return status == SEPGLOW_OK || status == SEPGLOW_ERROR_LIMIT
               ? SEPGLOW_OK
               : FAIL(error, status, "%s", why.message);
}

/* For a straight draw. */
static sepglow_status require_run(struct programs *programs, const struct program_key *key,
                                  enum tier tier, sepglow_error *error)
{
    return require_if_drawable(programs, key, variant_index(tier, false), COMPILE_PLAIN, error);
}

/* A flatten draws each layer by itself, and one in linear light as on any target. */
static sepglow_status require_flattening(struct runner *runner, const struct key_set *layer,
                                         enum tier tier, sepglow_error *error)
{
    for (size_t i = 0; i < layer->count; i++) {
        for (int linear = 0; linear <= (runner->gl.srgb_format != 0); linear++) {
            struct program_key key = layer->keys[i];
            key.purpose = linear ? FOR_ANY_TARGET : FOR_FLATTENING;
            TRY(require_if_drawable(&runner->programs, &key, variant_index(tier, true),
                                    COMPILE_USED, error));
        }
    }
    return SEPGLOW_OK;
}

/* From the runs that may be open before an item of one of these keys, to those open after it. */
static sepglow_status extend_runs(struct warming *w, struct key_set *open,
                                  const struct key_set *item, enum tier tier, sepglow_error *error)
{
    struct programs *programs = &w->context->runner.programs;
    const struct drawable next = {.mask = &w->trial, .subject = &(struct subject){0}};
    struct key_set after = open->count ? (struct key_set){0} : *item;
    for (size_t i = 0; i < open->count * item->count; i++) {
        struct run run = {.stored = open->keys[i / item->count], .tier = tier};
        w->trial.key = item->keys[i % item->count];
        bool is_apart = join_run(&run, &next, tier, &programs->gpu) == STAYS_APART;
        if (is_apart)
            TRY(require_run(programs, &run.stored, tier, error));
        add_key_to_set(&after, is_apart ? &w->trial.key : &run.stored);
    }
    *open = after;
    return SEPGLOW_OK;
}

/* Neighbouring items share a program, so this follows two stacks that show these layers. */
static sepglow_status require_runs(struct warming *w, unsigned layers, enum tier tier,
                                   sepglow_error *error)
{
    struct key_set open = {0};
    for (int stack = 0; stack < 2; stack++) {
        for (size_t i = SEPGLOW_MAX_LAYERS; i-- > 0;)
            if (layers >> i & 1)
                TRY(extend_runs(w, &open, &w->layers[i], tier, error));
        for (size_t i = 0; i < open.count; i++)
            TRY(require_run(&w->context->runner.programs, &open.keys[i], tier, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status require_stack_draws(struct warming *w, const sepglow_style *style,
                                          sepglow_error *error)
{
    unsigned outer = 0;
    struct runner *runner = &w->context->runner;
    bool has_ramps = false;
    for (size_t i = 0; i < style->layer_count; i++) {
        const struct style_layer *layer = &style->layers[i];
        outer |= (unsigned)(layer->recipe.glow || has_outside_stroke(&layer->recipe)) << i;
        bool has_own_ramps = paint_wants(&layer->paint) & WANTS_RAMPS;
        has_ramps |= has_own_ramps;
        for (int tier = TIER_RICH; tier <= TIER_RICH + has_own_ramps; tier++)
            TRY(require_flattening(runner, &w->layers[i], (enum tier)tier, error));
    }
    const unsigned parts[] = {outer | 1, outer, 1};
    for (int tier = TIER_LEAN; tier <= (has_ramps ? TIER_FULL : TIER_RICH); tier++)
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            TRY(require_runs(w, parts[i], (enum tier)tier, error));
    return require_run(&runner->programs, w->picture.keys, TIER_LEAN, error);
}

/* ---- The passes ---- */

static sepglow_status require_face_programs(struct runner *runner,
                                            const struct stack_recipe *recipe, sepglow_error *error)
{
    bool has_live = false;
    for (const struct style_layer *row = recipe->layers; row < recipe->layers + recipe->count;
         row++)
        has_live |= row->recipe.stroke_live && paints_face(row, FACE_STROKE);
    for (int live = 0; live <= has_live; live++)
        for (int linear = 0; linear <= (runner->gl.srgb_format != 0); linear++)
            TRY(require_face_program(&runner->programs, live, linear, NULL, error));
    return require_veil_program(&runner->programs, NULL, error);
}

static void frame_as_drawing(sepglow_mask *mask, uint32_t filter)
{
    mask->drawing = (sepglow_drawing){.bounds = {0, 0, 1, 1}, .filter = filter};
    frame_drawing(mask, 1);
    mask->sprite.peak_alpha = 1;
}

static sepglow_status warm_up_style(struct warming *w, const sepglow_style *style,
                                    const sepglow_sprite *sprite, sepglow_error *error)
{
    struct runner *runner = &w->context->runner;
    sepglow_mask *like = &w->trial;
    uint32_t filter = is_blocky(style) ? SEPGLOW_FILTER_NEAREST
                      : sprite         ? sprite->filter
                                       : SEPGLOW_FILTER_LINEAR;
    like->context = w->context;
    frame_as_drawing(like, filter);
    const struct style_layer plain = {.recipe = plain_recipe(1)};
    TRY(warm_up_layers(w->context, &plain, 1, like, note_picture_key, w, error));
    if (sprite) {
        like->sprite = *sprite;
        like->sprite.filter = filter;
        like->sprite.width = like->sprite.height = 1; /* no program depends on the size */
        frame_sprite(like, style->layers->recipe.resolution);
    }
    if (sprite && style->picture.ramp_box == RAMP_BOX_INK)
        TRY(require_ink_program(runner, &like->sprite, NULL, error));
    read_stack_recipe(&w->recipe, style);
    TRY(warm_up_layers(w->context, w->recipe.layers, w->recipe.count, like, note_layer_key, w,
                       error));
    TRY(require_face_programs(runner, &w->recipe, error));
    return require_stack_draws(w, style, error);
}

sepglow_status sepglow_style_warm_up(sepglow_context *context, const sepglow_style *largest,
                                     const sepglow_sprite *sprite, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    TRY(check_style(largest, error));
    sepglow_sprite read;
    if (sprite)
        TRY(read_sprite(&read, sprite, error));
    struct warming *w = calloc(1, sizeof *w);
    if (!w)
        return NO_MEMORY(error);
    w->context = context;
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = warm_up_style(w, largest, sprite ? &read : NULL, error);
    leave_context(context, &state);
    free(w);
    return status;
}
