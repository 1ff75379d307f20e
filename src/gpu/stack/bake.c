#include "gpu/stack/bake.h"

#include "gpu/bake/fit.h"
#include "gpu/layers.h"
#include "gpu/light.h"
#include "gpu/stack/digest.h"
#include "gpu/stack/ink.h"
#include "gpu/stage.h"
#include "style/order.h"
#include "style/params.h"
#include "style/reach.h"

static bool has_fields(const sepglow_recipe *r)
{
    return r->glow || r->stroke || r->inner_glow || r->bevel;
}

/* Layers share a draw call only if their strokes are stored in one way. So if one is live, all that
 * can be are. */
static void match_strokes(struct stack_recipe *recipe)
{
    struct style_layer *first = recipe->layers, *end = first + recipe->count;
    bool any_live = false;
    for (const struct style_layer *row = first; row < end; row++)
        any_live |= has_outside_stroke(&row->recipe) && row->recipe.stroke_live;
    for (struct style_layer *row = first; row < end && any_live; row++)
        row->recipe.stroke_live |= row->recipe.stroke && !row->hard_stroke &&
                                   row->recipe.stroke_shape == SEPGLOW_SHAPE_ROUND;
}

static void add_stack_row(struct stack_recipe *recipe, struct style_layer layer, size_t number)
{
    const sepglow_recipe *r = &layer.recipe;
    layer.recipe.method = SEPGLOW_METHOD_TWO_PASS; /* the same picture, and it can keep a sprite */
    layer.recipe.keep_sprite = true;
    recipe->has_face_passes |=
        number > 0 && (r->inner_glow || r->bevel || paints_face(&layer, FACE_STROKE));
    recipe->numbers[recipe->count] = (uint8_t)number;
    recipe->layers[recipe->count++] = layer;
}

static uint64_t digest_shapes(const struct picture_shape *p, const struct layer_shape *layers)
{
    uint64_t digest =
        DIGEST(1, p->scale, (float)p->filter, (float)p->pixel_art, (float)p->ramp_box);
    for (const struct layer_shape *l = layers; l < layers + p->layer_count; l++)
        digest = DIGEST(digest_words(digest, &l->recipe, sizeof l->recipe), l->extrude.x,
                        l->extrude.y, l->inner_glow_spread, l->follows_peak, l->hard_stroke);
    return digest;
}

void read_stack_recipe(struct stack_recipe *recipe, const sepglow_style *style)
{
    recipe->shape = picture_shape_of(style);
    recipe->is_blocky = is_blocky(style);
    recipe->has_face_passes = false;
    recipe->count = 0;
    memset(recipe->shapes, 0, sizeof recipe->shapes);
    for (size_t i = 0; i < style->layer_count; i++) {
        recipe->shapes[i] = layer_shape_of(&style->layers[i]);
        if (i == 0 || has_fields(&style->layers[i].recipe))
            add_stack_row(recipe, style->layers[i], i);
    }
    recipe->shape_digest = digest_shapes(&recipe->shape, recipe->shapes);
    match_strokes(recipe);
    for (size_t row = 0, rows = recipe->count; row < rows; row++) {
        struct style_layer layer = recipe->layers[row];
        if (!is_extruded(&layer) || !layer.recipe.stroke_live || !paints_face(&layer, FACE_STROKE))
            continue;
        layer.extras.extrude = (struct point){0, 0};
        layer.recipe.glow = layer.recipe.inner_glow = layer.recipe.bevel = false;
        add_stack_row(recipe, layer, SEPGLOW_MAX_LAYERS + recipe->numbers[row]);
    }
}

struct program_key key_for_items(const struct stack_recipe *recipe, size_t row,
                                 struct program_key key)
{
    for (int i = INNER_EFFECT; i < EFFECT_COUNT && (row > 0 || recipe->has_face_passes); i++)
        key.effects[i] = (struct effect_key){0};
    return key;
}

struct stack_bake {
    sepglow_context *context;
    sepglow_stack *const *stacks;
    struct stack_recipe recipe;
};

/* ---- From a first mask that has its sprite, to a baked stack ---- */

/* `untrimmed` is from the frame's corner. */
static void frame_stack(sepglow_stack *stack, const struct stack_recipe *recipe, struct box frame,
                        struct box untrimmed)
{
    sepglow_mask *first = stack->masks[0];
    stack->baked = false;
    stack->shape = recipe->shape;
    memcpy(stack->layers, recipe->shapes, sizeof stack->layers);
    stack->shape_digest = recipe->shape_digest;
    stack->frame = frame;
    stack->span = box_is_empty(untrimmed) ? own_frame(stack) : untrimmed;
    stack->filter = recipe->is_blocky ? SEPGLOW_FILTER_NEAREST : first->sprite.filter;
    first->frame = own_frame(stack);
    /* A flatten reads no mipmaps. */
    bool is_flat = stack->temporary && stack->filter == SEPGLOW_FILTER_MIPMAP;
    first->sprite.filter = is_flat ? SEPGLOW_FILTER_LINEAR : stack->filter;
    for (struct prepared *picture = stack->pictures; picture; picture = picture->next)
        picture->digest = 0;
}

/* Gives the stack just the masks that the recipe needs, each with the first one's sprite. */
static sepglow_status fit_layer_masks(sepglow_stack *stack, const struct stack_recipe *recipe,
                                      sepglow_error *error)
{
    const sepglow_mask *first = stack->masks[0];
    for (size_t i = 1, next = 1; i < STACK_MASKS; i++) {
        sepglow_mask **mask = &stack->masks[i];
        if (next == recipe->count || recipe->numbers[next] != i) {
            sepglow_mask_destroy(*mask);
            *mask = NULL;
            continue;
        }
        next++;
        if (!*mask)
            TRY(create_inner_mask(stack->context, stack->temporary, mask, error));
        (*mask)->sprite = first->sprite;
        (*mask)->frame = first->frame;
        (*mask)->source = first->source;
        (*mask)->linear = first->linear;
    }
    return SEPGLOW_OK;
}

static void finish_stack(sepglow_stack *stack, const struct stack_recipe *recipe)
{
    for (size_t row = 0; row < recipe->count; row++) {
        sepglow_mask *mask = stack->masks[recipe->numbers[row]];
        float n = stack_resolution(stack);
        memcpy(stack->packings[recipe->numbers[row]], mask->key.effects, sizeof *stack->packings);
        mask->key = key_for_items(recipe, row, mask->key);
        describe_mask(mask);
        /* In an extruded layer the sprite starts on a whole pixel, and the frame only near one. */
        nudge_mask(mask, (struct point){(float)-mask->source.corner.x / n - (float)mask->frame.x0,
                                        (float)-mask->source.corner.y / n - (float)mask->frame.y0});
    }
    stack->baked = true;
}

/* A mask's own refusal would name the fields of a recipe. */
static sepglow_status refuse_largest(const struct stack_bake *b, size_t first, size_t count,
                                     sepglow_error *error)
{
    const struct gl *gl = &b->context->runner.gl;
    struct size largest = {0, 0};
    for (size_t i = first; i < first + count; i++) {
        struct size size = box_size(b->stacks[i]->frame);
        if (MAX(size.width, size.height) > MAX(largest.width, largest.height))
            largest = size;
    }
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "with this style's effects, frames of up to %d x %d are past the limit of this GL, "
                "which%s takes %d pixels one way and about half that the other: %suse a smaller "
                "frame or shorter effects, or draw on the CPU",
                largest.width, largest.height, gl->highp ? "" : " without highp",
                max_padded_size(gl),
                stack_resolution(b->stacks[first]) > 1 ? "lower the style's scale, " : "");
}

static sepglow_status bake_framed(const struct stack_bake *b, size_t first, size_t count, bool snug,
                                  sepglow_error *error)
{
    const struct stack_recipe *recipe = &b->recipe;
    sepglow_stack *const *stacks = b->stacks + first;
    struct list_room *room = &b->context->stacks.layer_masks;
    TRY(make_list_room(room, recipe->count * count, sizeof(sepglow_mask *), error));
    sepglow_mask **masks = room->data;
    for (size_t i = 0; i < count; i++) {
        TRY(fit_layer_masks(stacks[i], recipe, error));
        for (size_t row = 0; row < recipe->count; row++)
            masks[row * count + i] = stacks[i]->masks[recipe->numbers[row]];
    }
    sepglow_status status =
        bake_layers(b->context, recipe->layers, recipe->count, masks, count, snug, error);
    TRY(status == SEPGLOW_ERROR_LIMIT ? refuse_largest(b, first, count, error) : status);
    for (size_t i = 0; i < count; i++)
        finish_stack(stacks[i], recipe);
    return SEPGLOW_OK;
}

/* ---- Sprites ---- */

static sepglow_status adopt_stack_sprite(const struct stack_bake *b, size_t index,
                                         const void *theirs, sepglow_error *error)
{
    sepglow_stack *stack = b->stacks[index];
    sepglow_mask *mask = stack->masks[0];
    const sepglow_sprite *sprite = &mask->sprite;
    TRY(read_sprite(&mask->sprite, theirs, error));
    frame_stack(stack, &b->recipe, (struct box){0, 0, sprite->width, sprite->height},
                rect_box(sprite->untrimmed));
    frame_sprite(mask, stack_resolution(stack));
    mask->linear = false;
    if (box_is_empty(stack->frame))
        return SEPGLOW_OK;
    TRY(learn_light(&mask->light, index ? &b->stacks[index - 1]->masks[0]->light : NULL,
                    &b->context->runner.gl, sprite, error));
    mask->linear = mask->light.any_srgb;
    return SEPGLOW_OK;
}

sepglow_status frame_stacks(sepglow_context *context, const sepglow_style *style,
                            struct pieces sprites, sepglow_stack *const *stacks,
                            sepglow_error *error)
{
    struct stack_bake b = {.context = context, .stacks = stacks};
    read_stack_recipe(&b.recipe, style);
    for (size_t i = 0; i < sprites.count; i++)
        TRY(blame(adopt_stack_sprite(&b, i, array_element(sprites.array, i), error), "sprites", i,
                  error));
    return style->picture.ramp_box == RAMP_BOX_INK ? span_ink(context, stacks, sprites.count, error)
                                                   : SEPGLOW_OK;
}

sepglow_status bake_framed_stacks(sepglow_context *context, const sepglow_style *style,
                                  sepglow_stack *const *stacks, size_t count, bool borrows,
                                  sepglow_error *error)
{
    struct stack_bake b = {.context = context, .stacks = stacks};
    read_stack_recipe(&b.recipe, style);
    for (size_t row = 0; row < b.recipe.count && borrows; row++)
        b.recipe.layers[row].recipe.keep_sprite = !has_fields(&b.recipe.layers[row].recipe);
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = bake_framed(&b, 0, count, true, error);
    leave_context(context, &state);
    return status;
}

/* ---- Drawings ---- */

/* Only now may the stacks change, since a callback can draw the one that it is baked into. */
static sepglow_status bake_stack_act(const struct act *act, sepglow_error *error)
{
    const struct stack_bake *b = act->drawings->user;
    for (size_t i = act->first; i < act->end; i++) {
        sepglow_mask *mask = b->stacks[i]->masks[0];
        sepglow_rect bounds = mask->drawing.bounds;
        frame_drawing(mask, act->drawings->batch.recipe.resolution);
        mask->sprite.peak_alpha = 1; /* it may be fading */
        frame_stack(b->stacks[i], &b->recipe, rect_box(bounds),
                    box_moved(rect_box(mask->drawing.untrimmed), -bounds.x, -bounds.y));
    }
    return bake_framed(b, act->first, act->end - act->first, b->stacks[0]->temporary, error);
}

sepglow_status bake_drawn_stacks(sepglow_context *context, const sepglow_style *style,
                                 struct pieces drawings, sepglow_stack *const *stacks,
                                 sepglow_error *error)
{
    struct list_room *room = &context->stacks.mask_list;
    TRY(make_list_room(room, drawings.count, sizeof(sepglow_mask *), error));
    sepglow_mask **masks = room->data;
    for (size_t i = 0; i < drawings.count; i++)
        masks[i] = stacks[i]->masks[0];
    struct stack_bake b = {.context = context, .stacks = stacks};
    read_stack_recipe(&b.recipe, style);
    struct drawings all = {.batch = {.context = context,
                                     .recipe = plain_recipe(style->layers->recipe.resolution),
                                     .masks = masks,
                                     .count = drawings.count},
                           .array = drawings.array,
                           .bake = bake_stack_act,
                           .user = &b};
    return bake_drawings(&all, error);
}

/* ---- The calls ---- */

sepglow_status check_style_bake(const sepglow_style *style, struct pieces pieces,
                                sepglow_error *error)
{
    const char *name = pieces.are_drawings ? "drawings" : "sprites";
    TRY(check_style(style, error));
    if (pieces.count > SEPGLOW_MAX_DRAWINGS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "there are %zu %s, past the limit of %d",
                    pieces.count, name, SEPGLOW_MAX_DRAWINGS);
    return pieces.count && !pieces.array ? INVALID(error, "%s is NULL", name) : SEPGLOW_OK;
}

/* Points *stacks at a copy of the list, which a callback cannot change. */
static sepglow_status bake_stacks(sepglow_context *context, const sepglow_style *style,
                                  struct pieces pieces, sepglow_stack *const **stacks,
                                  sepglow_error *error)
{
    struct list_room *room = &context->stacks.stack_list;
    TRY(check_style_bake(style, pieces, error));
    TRY(check_stacks(context, *stacks, pieces.count, true, error));
    if (pieces.count == 0)
        return SEPGLOW_OK;
    TRY(make_list_room(room, pieces.count, sizeof(sepglow_stack *), error));
    *stacks = memcpy(room->data, *stacks, pieces.count * sizeof(sepglow_stack *));
    if (pieces.are_drawings)
        return bake_drawn_stacks(context, style, pieces, *stacks, error);
    TRY(frame_stacks(context, style, pieces, *stacks, error));
    return bake_framed_stacks(context, style, *stacks, pieces.count, false, error);
}

static sepglow_status bake_or_unbake(sepglow_context *context, const sepglow_style *style,
                                     struct pieces pieces, sepglow_stack *const *stacks,
                                     sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_status status = bake_stacks(context, style, pieces, &stacks, error);
    for (size_t i = 0; status != SEPGLOW_OK && stacks && i < pieces.count; i++)
        if (stacks[i] && stacks[i]->context == context)
            stacks[i]->baked = false;
    return status;
}

sepglow_status sepglow_stack_bake(sepglow_context *context, const sepglow_style *style,
                                  const sepglow_sprite *sprites, sepglow_stack *const *stacks,
                                  size_t count, sepglow_error *error)
{
    return bake_or_unbake(context, style, (struct pieces){sprites, false, count}, stacks, error);
}

sepglow_status sepglow_stack_bake_drawings(sepglow_context *context, const sepglow_style *style,
                                           const sepglow_drawing *drawings,
                                           sepglow_stack *const *stacks, size_t count,
                                           sepglow_error *error)
{
    return bake_or_unbake(context, style, (struct pieces){drawings, true, count}, stacks, error);
}
