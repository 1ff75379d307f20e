/* Bakes a style's layers into stacks. */
#ifndef SEPGLOW_STACK_BAKE_H
#define SEPGLOW_STACK_BAKE_H

#include "gpu/context.h"

/* A caller's array of sprites, or else of drawings. */
struct pieces {
    const void *array;
    bool are_drawings;
    size_t count;
};

/* Refuses a style with a fault, and a missing or too long array. */
INTERNAL sepglow_status check_style_bake(const sepglow_style *style, struct pieces pieces,
                                         sepglow_error *error);

/* The next three are for arguments that have passed that. */
INTERNAL sepglow_status bake_drawn_stacks(sepglow_context *context, const sepglow_style *style,
                                          struct pieces drawings, sepglow_stack *const *stacks,
                                          sepglow_error *error);

/* Gives each stack its sprite, its frame and its span. */
INTERNAL sepglow_status frame_stacks(sepglow_context *context, const sepglow_style *style,
                                     struct pieces sprites, sepglow_stack *const *stacks,
                                     sepglow_error *error);

/* A stack that `borrows` its sprite takes less room, but needs items_paint_all() to hold. */
INTERNAL sepglow_status bake_framed_stacks(sepglow_context *context, const sepglow_style *style,
                                           sepglow_stack *const *stacks, size_t count, bool borrows,
                                           sepglow_error *error);

/* All that a bake takes from a style, which a callback may then change or destroy. */
struct stack_recipe {
    struct picture_shape shape;
    struct layer_shape shapes[SEPGLOW_MAX_LAYERS];
    uint64_t shape_digest;
    bool is_blocky;
    bool has_face_passes; /* whatever it is painted with */
    /* What each mask is baked from, and its number in the stack. Their ramps must not be read. */
    size_t count;
    struct style_layer layers[STACK_MASKS];
    uint8_t numbers[STACK_MASKS];
};

INTERNAL void read_stack_recipe(struct stack_recipe *recipe, const sepglow_style *style);

/* The key of a row's mask, without the effects that only face passes read. More items then share a
 * program, and it takes fewer samples. */
INTERNAL struct program_key key_for_items(const struct stack_recipe *recipe, size_t row,
                                          struct program_key key);

#endif
