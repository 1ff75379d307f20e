/* A stack is a kept mask for each layer of a style that has fields. */
#ifndef SEPGLOW_PACK_STACK_H
#define SEPGLOW_PACK_STACK_H

#include "gpu/pack/mask.h"
#include "gpu/pack/room.h"
#include "style/repaint.h"

/* A picture that sepglow_stack_prepare() has flattened. */
struct prepared {
    struct prepared *next;
    sepglow_mask *mask;
    uint64_t digest; /* of what it shows; 0 for nothing */
    uint64_t round;  /* in which it was last asked for */
    bool was_drawn;  /* since then */
};

/* An extruded layer's live stroke follows the swept shape, so its inside half needs a mask apart.
 * That comes SEPGLOW_MAX_LAYERS after the layer's own. */
enum { STACK_MASKS = 2 * SEPGLOW_MAX_LAYERS };

struct sepglow_stack {
    sepglow_context *context;
    sepglow_stack *previous, *next; /* the context's live stacks */
    bool baked;
    bool marked;    /* meaningful only within a check */
    bool temporary; /* it lasts for one call, and is only flattened */

    /* The masks' frames start at 0, 0, which keeps coordinates exact however far off a drawing
     * lies. The first layer always has a mask, since that holds the sprite. */
    sepglow_mask *masks[STACK_MASKS];
    /* Where each keeps its fields. Its own key leaves out those that no item of it shows. */
    struct effect_key packings[STACK_MASKS][EFFECT_COUNT];
    struct box frame; /* in the caller's space */
    struct box span;  /* of fills and linear ramps, from the frame's corner */
    uint32_t filter;
    struct prepared *pictures;

    struct picture_shape shape;
    struct layer_shape layers[SEPGLOW_MAX_LAYERS];
    uint64_t shape_digest; /* of those two */
};

/* The items that paintings come to, and their paints. */
struct quads {
    struct list_room items;
    size_t count;
    struct arena paints;
};

/* What a context holds for its stacks. */
struct stacks {
    sepglow_stack *first;
    /* A round ends at the first sepglow_stack_prepare() after a draw. It is usually a frame. */
    uint64_t round;
    bool has_drawn;

    /* A callback may draw stacks, so nothing but the quads serves both a bake and a draw. */
    struct quads quads;
    struct list_room memos; /* see stack/items.c */
    uint64_t call;          /* counts those that read items */
    struct list_room stack_list, mask_list, layer_masks, paintings, ink;
    struct list_room baked_layers, surveys, searches; /* of bake_layers() */
};

/* The frame, from its own corner. */
static inline struct box own_frame(const sepglow_stack *stack)
{
    return box_at(0, 0, box_size(stack->frame));
}

static inline float stack_resolution(const sepglow_stack *stack)
{
    return stack->layers[0].recipe.resolution;
}

/* One that keeps a picture and adds nothing. */
static inline sepglow_recipe plain_recipe(float resolution)
{
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.resolution = resolution;
    recipe.keep_sprite = true;
    return recipe;
}

/* Sets *stack, to NULL on failure. */
INTERNAL sepglow_status create_stack(sepglow_context *context, bool temporary,
                                     sepglow_stack **stack, sepglow_error *error);

/* The mask of a temporary stack, or any other that lasts for one call, is `temporary`. */
INTERNAL sepglow_status create_inner_mask(sepglow_context *context, bool temporary,
                                          sepglow_mask **mask, sepglow_error *error);

/* Refuses a stack that is NULL or of another context, or with `once` one that is listed twice. */
INTERNAL sepglow_status check_stacks(const sepglow_context *context, sepglow_stack *const *stacks,
                                     size_t count, bool once, sepglow_error *error);

/* Frees the pictures that are no longer drawn, and the memory that calls work in. */
INTERNAL void trim_stacks(struct stacks *stacks);

/* Makes no GL call. */
INTERNAL void free_stacks(struct stacks *stacks);

#endif
