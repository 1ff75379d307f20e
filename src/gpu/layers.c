#include "gpu/layers.h"

#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/bake/passes.h"
#include "gpu/bake/peak.h"
#include "gpu/bake/survey.h"
#include "gpu/batch.h"
#include "gpu/pack/place.h"
#include "style/reach.h"

/* One call's work. */
struct layer_bake {
    sepglow_context *context;
    struct style_layer *layers; /* as they are baked */
    size_t layer_count;
    sepglow_mask *const *masks;
    size_t count;
    struct survey_plan plan;
    struct survey *surveys; /* these two have one for each piece, if the plan needs them */
    sepglow_mask **searches;
};

/* Without what would change nothing. If all the pieces are `opaque`, there is no peak to find. */
static struct style_layer layer_as_baked(const struct style_layer *given, bool opaque)
{
    struct style_layer layer = *given;
    if (!layer.recipe.glow && !has_outside_stroke(&layer.recipe))
        layer.extras.extrude = (struct point){0, 0};
    /* A borrowed mask's frame is its sprite's. */
    layer.recipe.keep_sprite |= is_extruded(&layer);
    if (layer.follows_peak)
        layer.recipe.threshold = peak_threshold(1);
    layer.follows_peak &= !opaque && has_contour(&layer);
    return layer;
}

static void lower_row(const struct layer_bake *b, size_t l)
{
    lower_layer(&b->context->lowered, &b->layers[l], b->plan.searches ? &b->plan.search : NULL,
                b->context->runner.gl.highp);
}

static sepglow_status fit_row(const struct layer_bake *b, size_t l, bool snug, sepglow_error *error)
{
    const struct gl *gl = &b->context->runner.gl;
    const struct lowered *lowered = &b->context->lowered;
    lower_row(b, l);
    for (size_t i = 0; i < b->count; i++) {
        sepglow_mask *mask = b->masks[l * b->count + i];
        mask->baked = false;
        mask->recipe = b->layers[l].recipe;
        if (is_extruded(&b->layers[l]) && has_pixels(mask))
            frame_sweep(mask, &b->layers[l]);
        TRY(check_size(gl, mask, error));
        TRY(check_keeping(mask, lowered, gl, error));
        mask->wanted = roomy_slot(mask, fit_mask(mask, lowered, gl), snug, gl->max_size);
    }
    return SEPGLOW_OK;
}

/* All the layers of some pieces, whose surveys are ready. */
static sepglow_status bake_rows(const struct layer_bake *b, size_t first, size_t count,
                                sepglow_error *error)
{
    sepglow_status status = SEPGLOW_OK;
    for (size_t l = 0; l < b->layer_count && status == SEPGLOW_OK; l++) {
        struct batch row = {
            .context = b->context, .masks = b->masks + l * b->count + first, .count = count};
        for (size_t i = 0; i < count && b->surveys; i++)
            row.masks[i]->survey = &b->surveys[first + i];
        lower_row(b, l);
        status = bake_batch(&row, error);
        for (size_t i = 0; i < count; i++)
            row.masks[i]->survey = NULL;
    }
    return status;
}

static sepglow_status start_surveys(struct layer_bake *b, sepglow_error *error)
{
    struct stacks *rooms = &b->context->stacks;
    TRY(make_list_room(&rooms->surveys, b->count, sizeof *b->surveys, error));
    TRY(make_list_room(&rooms->searches, b->count, sizeof(sepglow_mask *), error));
    b->surveys = memset(rooms->surveys.data, 0, b->count * sizeof *b->surveys);
    b->searches = rooms->searches.data;
    for (size_t i = 0; i < b->count; i++) {
        start_survey(&b->surveys[i], b->masks[i]);
        b->searches[i] = &b->surveys[i].search;
    }
    return SEPGLOW_OK;
}

static sepglow_status run_layer_bake(struct layer_bake *b, bool snug, sepglow_error *error)
{
    sepglow_context *context = b->context;
    b->plan = plan_survey(&context->lowered, b->layers, b->layer_count, context->runner.gl.highp);
    if (b->plan.finds_peak || b->plan.searches)
        TRY(start_surveys(b, error));
    for (size_t l = 0; l < b->layer_count; l++)
        TRY(fit_row(b, l, snug, error));
    TRY(place_masks(&context->store, b->masks, b->layer_count * b->count, error));
    for (size_t done = 0, count; done < b->count; done += count) {
        count = b->count - done;
        if (b->surveys)
            TRY(make_surveys(&context->store, &context->lowered, &b->plan, b->searches + done,
                             &count, error));
        TRY(bake_rows(b, done, count, error));
    }
    return SEPGLOW_OK;
}

sepglow_status bake_layers(sepglow_context *context, const struct style_layer *layers,
                           size_t layer_count, sepglow_mask *const *masks, size_t count, bool snug,
                           sepglow_error *error)
{
    if (layer_count == 0 || count == 0)
        return SEPGLOW_OK;
    TRY(make_list_room(&context->stacks.baked_layers, layer_count, sizeof *layers, error));
    struct layer_bake b = {.context = context,
                           .layers = context->stacks.baked_layers.data,
                           .layer_count = layer_count,
                           .masks = masks,
                           .count = count};
    bool opaque = true;
    for (size_t i = 0; i < count; i++)
        opaque &= masks[i]->sprite.peak_alpha == 1;
    for (size_t l = 0; l < layer_count; l++)
        b.layers[l] = layer_as_baked(&layers[l], opaque);
    return run_layer_bake(&b, snug, error);
}

/* ---- Warming up ---- */

struct layer_warming {
    sepglow_context *context;
    sepglow_mask trial;
    bool may_share; /* a shorter style may, where this one does not */
    use_trial *use;
    void *user;
};

/* With its own searches, and then with all that it needs from a shared one. */
static sepglow_status warm_up_layer(struct layer_warming *w, size_t index,
                                    const struct style_layer *layer, sepglow_error *error)
{
    struct runner *runner = &w->context->runner;
    struct lowered *lowered = &w->context->lowered;
    w->trial.recipe = layer->recipe;
    lower_layer(lowered, layer, NULL, runner->gl.highp);
    fit_mask(&w->trial, lowered, &runner->gl);
    TRY(require_field_programs(&runner->programs, lowered, &w->trial, error));
    if (w->trial.look.kept)
        TRY(require_keeping_programs(runner, &w->trial, error));
    if (layer->follows_peak)
        TRY(require_peak_program(runner, &w->trial.sprite, NULL, error));
    TRY(w->use(w->user, index, &w->trial, error));
    if (!w->may_share || lowered->need_count == 0)
        return SEPGLOW_OK;

    struct search all = {lowered->needs[0].silhouette, {0, 0, 0}, false};
    for (int i = 0; i < lowered->need_count; i++) {
        struct distance need = lowered->needs[i].range;
        all.range.outside = all.range.inside =
            fmaxf(all.range.inside, fmaxf(need.outside, need.inside));
    }
    lower_layer(lowered, layer, &all, runner->gl.highp);
    TRY(require_field_programs(&runner->programs, lowered, &w->trial, error));
    lower_search(lowered, &all, runner->gl.highp);
    return require_field_programs(&runner->programs, lowered, &w->trial, error);
}

sepglow_status warm_up_layers(sepglow_context *context, const struct style_layer *layers,
                              size_t layer_count, const sepglow_mask *like, use_trial *use,
                              void *user, sepglow_error *error)
{
    struct layer_warming w = {.context = context, .trial = *like, .use = use, .user = user};
    for (size_t l = 0; l < layer_count && layer_count > 1; l++) {
        const sepglow_recipe *r = &layers[l].recipe;
        w.may_share |=
            (r->stroke && r->stroke_live) || (r->bevel && r->bevel_shape == SEPGLOW_BEVEL_CHISEL);
    }
    for (size_t l = 0; l < layer_count; l++) {
        struct style_layer shorter,
            largest = layer_as_baked(&layers[l], like->sprite.peak_alpha == 1);
        for (int n = 0; shorter_layer(&shorter, &largest, n); n++)
            TRY(warm_up_layer(&w, l, &shorter, error));
    }
    return SEPGLOW_OK;
}
