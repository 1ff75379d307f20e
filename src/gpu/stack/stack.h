/*
 * Stacks layers. Both libraries compile this file, which uses only the public API.
 *
 * The outer effects are drawn from the last layer to the first, and then the sprite. If only the
 * first layer paints the sprite, its own mask does that. Otherwise the paints go on in "coats".
 * Blending a coat over the sprite would be wrong wherever that is translucent. But painting keeps
 * alpha, so the sprite with one coat can be baked as the sprite for the next.
 */
#ifndef SEPGLOW_STYLE_STACK_H
#define SEPGLOW_STYLE_STACK_H

#include "gpu/stack/coats.h"

#include <sepglow/style.h>

/* Where one sprite or drawing lies, in its own texels. */
struct stack_piece {
    sepglow_rect bounds; /* of its picture without effects, with what its filter spills */
    sepglow_rect span;   /* what linear ramps run over; a ramp's own frame counts from its corner */
    sepglow_rect fill_frame; /* what fills run over instead, unless it is empty */
    uint32_t filter, linear_light;
};

/* Set the first group of fields, and zero the rest. What they point to must outlast the stack. */
struct stack {
    sepglow_context *context;
    /* sepglow_draw() and sepglow_bake_drawings(), or the core's own forms of them. */
    sepglow_status (*draw)(sepglow_context *context, const sepglow_target *target,
                           const sepglow_item *items, size_t count, sepglow_error *error);
    sepglow_status (*bake_drawings)(sepglow_context *context, const sepglow_recipe *recipe,
                                    const sepglow_drawing *drawings, sepglow_mask *const *masks,
                                    size_t count, sepglow_error *error);
    const struct style_layer *layers; /* their intensities are read at each draw */
    size_t layer_count;
    const sepglow_sprite *sprites;   /* one for each piece, or else NULL, */
    const sepglow_drawing *drawings; /* and one of these for each */
    const struct stack_piece *pieces;
    size_t count;

    /* For each layer, a mask for each piece. Then a row of "faces": the sprites, with their coats.
     */
    sepglow_mask **masks;
    struct coat coat; /* the last, which the faces are still to be drawn with */
};

/* Whether one draw does it all, so that any target mode and tint is right for the whole. */
INTERNAL bool stack_is_one_draw(const struct stack *stack);

/* Call free_stack() whatever it returns. */
INTERNAL sepglow_status bake_stack(struct stack *stack, sepglow_error *error);

/* Draws a piece on a clear picture. `place` has the transform and the tint. */
INTERNAL sepglow_status draw_stack(const struct stack *stack, size_t piece,
                                   const sepglow_target *target, const sepglow_item *place,
                                   sepglow_error *error);

INTERNAL void free_stack(struct stack *stack);

/*
 * Bakes a recipe on what `paint_piece` draws for each piece, within `bounds` if that is not NULL.
 * The masks get the pieces' filters, but no mipmaps unless `is_final`.
 */
struct stack_job {
    const struct stack *stack;
    sepglow_status (*paint_piece)(const struct stack_job *job, size_t piece,
                                  const sepglow_target *target);
    const void *user;
    sepglow_error *error;
    const sepglow_rect *bounds;
    bool is_final;
};
INTERNAL sepglow_status bake_stack_job(const struct stack_job *job, const sepglow_recipe *recipe,
                                       sepglow_mask *const *masks);

/* A piece's bounds for a frame that is drawn with this filter and resolution. */
INTERNAL sepglow_rect spilled_frame(int width, int height, uint32_t filter, float resolution);

/* A margin of at least this many texels that is a whole number of pixels, if there is one near. */
INTERNAL int whole_pixel_margin(int margin, float resolution);

#endif
