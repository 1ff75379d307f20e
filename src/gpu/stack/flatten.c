/* Bakes a style: stacks its layers in masks that last for the call, and keeps their picture. */
#include "gpu/drawings.h"
#include "gpu/light.h"
#include "gpu/pack/mask.h"
#include "gpu/stack/stack.h"
#include "style/params.h"
#include "style/reach.h"

#include <stdlib.h>

struct flattening {
    const sepglow_style *style;
    struct stack stack;
    sepglow_mask *const *masks;
    /* One of each for each piece. The stack points to the first three. */
    sepglow_sprite *sprites;
    sepglow_drawing *drawings;
    struct stack_piece *pieces;
    sepglow_rect *bounds;
};

static float style_resolution(const sepglow_style *style)
{
    return style->layers[0].recipe.resolution;
}

static uint32_t styled_filter(const sepglow_style *style, uint32_t filter)
{
    return is_blocky(style) ? SEPGLOW_FILTER_NEAREST : filter;
}

/* ---- Reading what is to be styled ---- */

static sepglow_status read_styled_sprite(struct flattening *f, size_t index, const void *theirs,
                                         sepglow_error *error)
{
    sepglow_sprite *sprite = &f->sprites[index];
    TRY(blame(read_sprite(sprite, theirs, error), "sprites", index, error));
    uint32_t filter = styled_filter(f->style, sprite->filter);
    float resolution = style_resolution(f->style);
    f->pieces[index] = (struct stack_piece){
        .bounds = spilled_frame(sprite->width, sprite->height, filter, resolution),
        .span = {0, 0, sprite->width, sprite->height},
        .filter = filter};
    sprite->filter = filter == SEPGLOW_FILTER_MIPMAP ? SEPGLOW_FILTER_LINEAR : filter;
    return SEPGLOW_OK;
}

static sepglow_status read_styled_drawing(struct flattening *f, size_t index, const void *theirs,
                                          sepglow_error *error)
{
    sepglow_drawing *drawing = &f->drawings[index];
    TRY(blame(read_drawing(drawing, theirs, error), "drawings", index, error));
    uint32_t filter = styled_filter(f->style, drawing->filter);
    f->pieces[index] = (struct stack_piece){.bounds = drawing->bounds,
                                            .span = drawing->bounds,
                                            .filter = filter,
                                            .linear_light = drawing->linear_light};
    drawing->filter = filter == SEPGLOW_FILTER_MIPMAP ? SEPGLOW_FILTER_LINEAR : filter;
    return SEPGLOW_OK;
}

static sepglow_status ask_about_light(sepglow_context *context, const sepglow_sprite *sprite,
                                      bool *is_srgb, sepglow_error *error)
{
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = ask_if_srgb(&context->runner.gl, sprite, is_srgb, error);
    leave_context(context, &state);
    return status;
}

/* Which sprites read as linear light. The masks remember that, as light.h explains. */
static sepglow_status find_light_of_pieces(struct flattening *f, sepglow_error *error)
{
    sepglow_context *context = f->stack.context;
    for (size_t i = 0; i < f->stack.count && context->runner.gl.srgb_format; i++) {
        sepglow_mask *mask = f->masks[i];
        uint64_t digest = digest_texture(0, &f->sprites[i]);
        if (digest != mask->textures_asked) {
            mask->textures_asked = 0;
            if (i > 0 && f->masks[i - 1]->textures_asked == digest)
                mask->any_srgb = f->masks[i - 1]->any_srgb;
            else
                TRY(ask_about_light(context, &f->sprites[i], &mask->any_srgb, error));
            mask->textures_asked = digest;
        }
        f->pieces[i].linear_light = mask->any_srgb;
    }
    return SEPGLOW_OK;
}

/* The frame's corner falls on a pixel's where it can, so that the layers are not resampled. */
static sepglow_rect styled_bounds(const struct stack_piece *piece, struct box reach,
                                  float resolution)
{
    sepglow_rect frame = piece->span;
    if (frame.width == 0 || frame.height == 0)
        return (sepglow_rect){0};
    int spill = frame.x - piece->bounds.x;
    int left = whole_pixel_margin(MAX(-reach.x0, spill), resolution);
    int top = whole_pixel_margin(MAX(-reach.y0, spill), resolution);
    return (sepglow_rect){frame.x - left, frame.y - top, frame.width + left + MAX(reach.x1, spill),
                          frame.height + top + MAX(reach.y1, spill)};
}

/* ---- Flattening ---- */

/* Most styles are baked once, so their masks take no room to grow into. */
static sepglow_status bake_drawings_snugly(sepglow_context *context, const sepglow_recipe *recipe,
                                           const sepglow_drawing *drawings,
                                           sepglow_mask *const *masks, size_t count,
                                           sepglow_error *error)
{
    struct drawings all = {.batch = {.context = context, .masks = masks, .count = count},
                           .array = drawings,
                           .snug = true};
    TRY(read_keeping_recipe(&all.batch, recipe, error));
    return bake_drawings(&all, error);
}

static sepglow_status paint_layers(const struct stack_job *job, size_t piece,
                                   const sepglow_target *target)
{
    const struct flattening *f = job->user;
    sepglow_item place;
    sepglow_item_init(&place, sizeof place);
    if (stack_is_one_draw(&f->stack))
        place.tint = f->style->picture.tint;
    return draw_stack(&f->stack, piece, target, &place, job->error);
}

/* Layers that were faded one by one would show through each other. */
static sepglow_status paint_tinted(const struct stack_job *job, size_t piece,
                                   const sepglow_target *target)
{
    const struct flattening *f = job->user;
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = f->masks[piece];
    item.tint = f->style->picture.tint;
    return draw_off_screen(f->stack.context, target, &item, 1, job->error);
}

static sepglow_status flatten_stack(struct flattening *f, sepglow_error *error)
{
    struct box reach = style_reach(f->style, (struct box){0, 0, 1, 1});
    reach.x1--;
    reach.y1--;
    sepglow_recipe plain;
    sepglow_recipe_init(&plain, sizeof plain);
    plain.resolution = style_resolution(f->style);
    for (size_t i = 0; i < f->stack.count; i++)
        f->bounds[i] = styled_bounds(&f->pieces[i], reach, plain.resolution);

    sepglow_color tint = f->style->picture.tint;
    bool tints_last = !stack_is_one_draw(&f->stack) && tint.r * tint.g * tint.b * tint.a < 1;
    struct stack_job job = {&f->stack, paint_layers, f, error, f->bounds, !tints_last};
    TRY(bake_stack(&f->stack, error));
    TRY(bake_stack_job(&job, &plain, f->masks));
    job.paint_piece = paint_tinted;
    job.is_final = true;
    return tints_last ? bake_stack_job(&job, &plain, f->masks) : SEPGLOW_OK;
}

static sepglow_status flatten_pieces(struct flattening *f, const void *array, bool of_sprites,
                                     sepglow_error *error)
{
    size_t count = f->stack.count;
    if (of_sprites)
        f->stack.sprites = f->sprites = calloc(count, sizeof *f->sprites);
    else
        f->stack.drawings = f->drawings = calloc(count, sizeof *f->drawings);
    f->stack.pieces = f->pieces = calloc(count, sizeof *f->pieces);
    f->bounds = calloc(count, sizeof *f->bounds);
    if ((!f->sprites && !f->drawings) || !f->pieces || !f->bounds)
        return NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        TRY(f->sprites ? read_styled_sprite(f, i, array_element(array, i), error)
                       : read_styled_drawing(f, i, array_element(array, i), error));
    if (f->sprites)
        TRY(find_light_of_pieces(f, error));
    f->stack.draw = draw_off_screen;
    f->stack.bake_drawings = bake_drawings_snugly;
    f->stack.layers = f->style->layers;
    f->stack.layer_count = f->style->layer_count;
    return flatten_stack(f, error);
}

static sepglow_status check_flattening(const struct flattening *f, const void *array,
                                       const char *name, sepglow_error *error)
{
    size_t count = f->stack.count;
    TRY(check_style(f->style, error));
    if (count > SEPGLOW_MAX_DRAWINGS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "there are %zu %s, past the limit of %d", count,
                    name, SEPGLOW_MAX_DRAWINGS);
    if (count && (!array || !f->masks))
        return INVALID(error, "%s is NULL", array ? "masks" : name);
    for (size_t i = 0; i < count; i++)
        if (!f->masks[i] || f->masks[i]->context != f->stack.context)
            return INVALID(error, "masks[%zu] is not a mask of this context", i);
    return SEPGLOW_OK;
}

static sepglow_status flatten_style(struct flattening f, const void *array, bool of_sprites,
                                    sepglow_error *error)
{
    sepglow_context *context = f.stack.context;
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_status status = check_flattening(&f, array, of_sprites ? "sprites" : "drawings", error);
    if (status == SEPGLOW_OK && f.stack.count > 0)
        status = flatten_pieces(&f, array, of_sprites, error);
    free_stack(&f.stack);
    free(f.sprites);
    free(f.drawings);
    free(f.pieces);
    free(f.bounds);
    for (size_t i = 0; status != SEPGLOW_OK && f.masks && i < f.stack.count; i++)
        if (f.masks[i] && f.masks[i]->context == context)
            f.masks[i]->baked = false;
    return status;
}

sepglow_status sepglow_bake_style(sepglow_context *context, const sepglow_style *style,
                                  const sepglow_sprite *sprites, sepglow_mask *const *masks,
                                  size_t count, sepglow_error *error)
{
    struct flattening f = {
        .style = style, .stack = {.context = context, .count = count}, .masks = masks};
    return flatten_style(f, sprites, true, error);
}

sepglow_status sepglow_bake_style_drawings(sepglow_context *context, const sepglow_style *style,
                                           const sepglow_drawing *drawings,
                                           sepglow_mask *const *masks, size_t count,
                                           sepglow_error *error)
{
    struct flattening f = {
        .style = style, .stack = {.context = context, .count = count}, .masks = masks};
    return flatten_style(f, drawings, false, error);
}
