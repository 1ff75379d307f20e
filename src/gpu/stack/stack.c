#include "gpu/stack/stack.h"

#include <math.h>
#include <stdlib.h>

/* ---- Measures ---- */

int whole_pixel_margin(int margin, float resolution)
{
    enum { MOST_ADDED = 3 }; /* enough for halves and quarters */
    for (int wider = margin; wider <= margin + MOST_ADDED; wider++)
        if (fmodf((float)wider * resolution, 1) == 0)
            return wider;
    return margin;
}

sepglow_rect spilled_frame(int width, int height, uint32_t filter, float resolution)
{
    bool spills = resolution > 1 && filter != SEPGLOW_FILTER_NEAREST && width > 0 && height > 0;
    int margin = whole_pixel_margin(spills, resolution);
    return (sepglow_rect){-margin, -margin, width + 2 * margin, height + 2 * margin};
}

/* ---- What is drawn ---- */

static sepglow_mask **row_of_masks(const struct stack *stack, size_t row)
{
    return stack->masks + row * stack->count;
}

static sepglow_mask **stack_faces(const struct stack *stack)
{
    return row_of_masks(stack, stack->layer_count);
}

static bool has_coats(const struct stack *stack)
{
    return needs_coats(stack->layers, stack->layer_count);
}

bool stack_is_one_draw(const struct stack *stack)
{
    return stack->layer_count == 1;
}

/* With several layers, they are all drawn before the sprite's shape is cut out. */
static bool knocks_out_last(const struct stack *stack)
{
    return stack->layer_count > 1 && stack->layers[0].paint.sprite_mode == SEPGLOW_SPRITE_KNOCKOUT;
}

/* Sets *drawn to what the layer's own mask is baked and drawn with. False if it needs none. */
static bool layer_as_drawn(const struct stack *stack, size_t index, struct style_layer *drawn)
{
    *drawn = stack->layers[index];
    if (index == 0 && !has_coats(stack) && !knocks_out_last(stack))
        return true;
    sepglow_recipe *r = &drawn->recipe;
    r->inner_glow = r->bevel = false;
    r->stroke = r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE;
    drawn->paint.fill_ramp = NULL;
    drawn->paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return r->glow || r->stroke;
}

/* Points *ramp, unless that is NULL, at a copy whose frame lies in the piece's texels. */
static void span_ramp(const sepglow_ramp **ramp, sepglow_ramp *copy, sepglow_rect span, int margin)
{
    if (!*ramp)
        return;
    *copy = **ramp;
    *ramp = copy;
    sepglow_rect own = copy->frame;
    if (own.width && own.height)
        span = (sepglow_rect){span.x + own.x, span.y + own.y, own.width, own.height};
    copy->frame = (sepglow_rect){span.x - margin, span.y - margin, span.width + 2 * margin,
                                 span.height + 2 * margin};
}

static sepglow_status draw_coat(const struct stack *stack, const struct coat *coat,
                                sepglow_item item, size_t piece, const sepglow_target *target,
                                sepglow_error *error)
{
    sepglow_paint paint = coat->layer.paint;
    sepglow_rect span = stack->pieces[piece].span;
    sepglow_ramp ramps[4];
    span_ramp(&paint.glow_ramp, &ramps[0], span, 0);
    span_ramp(&paint.stroke_ramp, &ramps[1], span, coat->stroke_margin);
    span_ramp(&paint.inner_glow_ramp, &ramps[2], span, 0);
    span_ramp(&paint.fill_ramp, &ramps[3], span, 0);
    sepglow_rect fill_frame = stack->pieces[piece].fill_frame;
    if (fill_frame.width && fill_frame.height)
        ramps[3].frame = fill_frame;
    item.paint = &paint;
    item.intensity = coat->layer.intensity;
    return stack->draw(stack->context, target, &item, 1, error);
}

/* Draws a piece as it was given. A drawing's face is that until it gets its first coat. */
static sepglow_status draw_bare_piece(const struct stack *stack, sepglow_item item, size_t piece,
                                      const sepglow_target *target, sepglow_error *error)
{
    if (stack->sprites)
        item.sprite = &stack->sprites[piece];
    else
        item.mask = stack_faces(stack)[piece];
    return stack->draw(stack->context, target, &item, 1, error);
}

sepglow_status draw_stack(const struct stack *stack, size_t piece, const sepglow_target *target,
                          const sepglow_item *place, sepglow_error *error)
{
    sepglow_item item = *place;
    for (size_t i = stack->layer_count; i-- > 0;) {
        struct coat drawn = {0};
        item.mask = row_of_masks(stack, i)[piece];
        if (layer_as_drawn(stack, i, &drawn.layer))
            TRY(draw_coat(stack, &drawn, item, piece, target, error));
    }
    item.mask = stack_faces(stack)[piece];
    if (has_coats(stack))
        return draw_coat(stack, &stack->coat, item, piece, target, error);
    sepglow_target eraser = *target;
    eraser.mode = SEPGLOW_MODE_ERASE;
    return knocks_out_last(stack) ? draw_bare_piece(stack, *place, piece, &eraser, error)
                                  : SEPGLOW_OK;
}

/* ---- Baking ---- */

struct stack_call {
    const struct stack_job *job;
    size_t piece;
};

static sepglow_status call_stack_job(void *user, const sepglow_target *target)
{
    const struct stack_call *call = user;
    return call->job->paint_piece(call->job, call->piece, target);
}

sepglow_status bake_stack_job(const struct stack_job *job, const sepglow_recipe *recipe,
                              sepglow_mask *const *masks)
{
    const struct stack *stack = job->stack;
    sepglow_drawing *drawings = calloc(stack->count, sizeof *drawings);
    struct stack_call *calls = calloc(stack->count, sizeof *calls);
    sepglow_status status = drawings && calls ? SEPGLOW_OK : NO_MEMORY(job->error);
    for (size_t i = 0; i < stack->count && status == SEPGLOW_OK; i++) {
        const struct stack_piece *piece = &stack->pieces[i];
        calls[i] = (struct stack_call){job, i};
        sepglow_drawing_init(&drawings[i], sizeof drawings[i]);
        drawings[i].bounds = job->bounds ? job->bounds[i] : piece->bounds;
        if (job->is_final || piece->filter != SEPGLOW_FILTER_MIPMAP)
            drawings[i].filter = piece->filter;
        drawings[i].linear_light = piece->linear_light;
        drawings[i].draw = call_stack_job;
        drawings[i].user = &calls[i];
    }
    /* The cells of a sheet, cut into tiles, may be more than one call takes. */
    for (size_t at = 0; at < stack->count && status == SEPGLOW_OK; at += SEPGLOW_MAX_DRAWINGS)
        status = stack->bake_drawings(stack->context, recipe, drawings + at, masks + at,
                                      MIN(stack->count - at, SEPGLOW_MAX_DRAWINGS), job->error);
    free(drawings);
    free(calls);
    return status;
}

/* The job's `user` is the coat to draw the face with, or NULL for the bare piece. */
static sepglow_status paint_face(const struct stack_job *job, size_t piece,
                                 const sepglow_target *target)
{
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    if (!job->user)
        return draw_bare_piece(job->stack, item, piece, target, job->error);
    item.mask = stack_faces(job->stack)[piece];
    return draw_coat(job->stack, job->user, item, piece, target, job->error);
}

/* Bakes a recipe on the pieces: bare if `under` is NULL, or else with their coats up to that. */
static sepglow_status bake_on_pieces(const struct stack *stack, sepglow_recipe recipe,
                                     const struct coat *under, sepglow_mask *const *masks,
                                     sepglow_error *error)
{
    if (stack->sprites && !under)
        return sepglow_bake(stack->context, &recipe, stack->sprites, masks, stack->count, error);
    recipe.method = SEPGLOW_METHOD_TWO_PASS; /* the same picture, and it can keep a sprite */
    if (stack_is_one_draw(stack))
        return stack->bake_drawings(stack->context, &recipe, stack->drawings, masks, stack->count,
                                    error);
    struct stack_job job = {stack, paint_face, under, error, NULL, false};
    return bake_stack_job(&job, &recipe, masks);
}

static sepglow_status bake_coats(struct stack *stack, sepglow_error *error)
{
    struct coat_cursor cursor = {stack->layers, stack->layer_count, 0};
    const struct coat *under = NULL;
    for (bool more = true; more; under = &stack->coat) {
        struct coat coat;
        more = next_coat(&cursor, &coat);
        TRY(bake_on_pieces(stack, coat.layer.recipe, under, stack_faces(stack), error));
        stack->coat = coat;
    }
    return SEPGLOW_OK;
}

static sepglow_status create_row(const struct stack *stack, size_t row, sepglow_error *error)
{
    for (size_t i = 0; i < stack->count; i++)
        TRY(sepglow_mask_create(stack->context, &row_of_masks(stack, row)[i], error));
    return SEPGLOW_OK;
}

/* Each callback is to be called once, so several layers are baked on a copy of what it drew. */
static sepglow_status copy_drawings(const struct stack *stack, sepglow_error *error)
{
    sepglow_recipe plain;
    sepglow_recipe_init(&plain, sizeof plain);
    plain.resolution = stack->layers[0].recipe.resolution;
    return stack->bake_drawings(stack->context, &plain, stack->drawings, stack_faces(stack),
                                stack->count, error);
}

sepglow_status bake_stack(struct stack *stack, sepglow_error *error)
{
    stack->masks = calloc(stack->count * (stack->layer_count + 1), sizeof(sepglow_mask *));
    if (!stack->masks)
        return NO_MEMORY(error);
    bool copies = !stack->sprites && !stack_is_one_draw(stack);
    if (copies || has_coats(stack))
        TRY(create_row(stack, stack->layer_count, error));
    if (copies)
        TRY(copy_drawings(stack, error));
    for (size_t i = 0; i < stack->layer_count; i++) {
        struct style_layer drawn;
        if (!layer_as_drawn(stack, i, &drawn))
            continue;
        TRY(create_row(stack, i, error));
        TRY(bake_on_pieces(stack, drawn.recipe, NULL, row_of_masks(stack, i), error));
    }
    return has_coats(stack) ? bake_coats(stack, error) : SEPGLOW_OK;
}

void free_stack(struct stack *stack)
{
    for (size_t i = 0; stack->masks && i < stack->count * (stack->layer_count + 1); i++)
        sepglow_mask_destroy(stack->masks[i]);
    free(stack->masks);
    stack->masks = NULL;
}
