/*
 * The one rule for layers. A painting is a stack with a style, and comes to a few ordinary items:
 * the layers' outer effects from the last to the first, and then the face, which is the sprite with
 * all that is painted on it. Drawing straight and flattening both draw these.
 */
#ifndef SEPGLOW_STACK_PAINTING_H
#define SEPGLOW_STACK_PAINTING_H

#include "gpu/pack/stack.h"

enum { SHOWS_SPRITE = 1, SHOWS_PAINT = 2 };

/* What a style shows of a stack, in one part and at one strength. */
struct showing {
    unsigned outer; /* a bit for each layer whose outer effects show */
    unsigned face;  /* SHOWS_* */
    bool cuts;      /* the sprite's shape is cut out of the outer effects, even if it is faded */
    bool has_face_passes; /* the first layer's item cannot paint the face: see face.h */
    bool has_ramps;
    bool blurs_blocks;  /* on a blocky sprite, an item would filter what must be blocky too */
    sepglow_color tint; /* the style's */
};

struct stack_painting {
    sepglow_stack *stack;
    const sepglow_style *style;
    sepglow_item place; /* the transform, tint, z and slices */
    float breath, strength;
    struct showing shows;

    /* Only for flattening. */
    float resolution;  /* of the picture */
    float zoom;        /* screen pixels to a texel */
    struct box pixels; /* that the picture covers, from the frame's corner */
};

/* Checks the stack and the style, and sets p->shows. `part` is a SEPGLOW_PART_*. */
INTERNAL sepglow_status start_painting(struct stack_painting *p, uint32_t part,
                                       sepglow_error *error);

/* Whether a flatten needs no pass that reads the sprite, so that the layers need not keep it. */
INTERNAL bool items_paint_all(const sepglow_style *style);

/* The face's own alpha, under its paints. */
static inline float painted_opacity(const struct stack_painting *p)
{
    return 1 - p->strength * (1 - p->style->picture.sprite_opacity);
}

/* Whether its outer effects are one item, which can then have the sprite cut out by itself. */
static inline bool cuts_in_one_item(const struct stack_painting *p)
{
    return p->shows.cuts && !p->shows.face && (p->shows.outer & (p->shows.outer - 1)) == 0;
}

/* Bit 0 is set if the first layer has an item, and so on. */
static inline unsigned layers_with_items(const struct stack_painting *p)
{
    return p->shows.outer | (p->shows.face && !p->shows.has_face_passes);
}

/* The number of the mask that a layer is painted from. One with only a fill has none of its own. */
static inline size_t mask_of_layer(const struct stack_painting *p, size_t layer)
{
    return layer > 0 && p->stack->masks[layer] ? layer : 0;
}

/* A picture is drawn upright, so what is fixed on the screen is turned into the item's space. */
INTERNAL void unfix_paint(sepglow_paint *paint, const struct stack_painting *p);

/* A layer's paint for this painting, in the arena. NULL if there is no memory. */
INTERNAL sepglow_paint *paint_of_layer(struct arena *arena, const struct stack_painting *p,
                                       size_t layer, bool in_picture);

/* The same with the sprite mode of that layer's item. */
INTERNAL const sepglow_paint *paint_of_item(struct arena *arena, const struct stack_painting *p,
                                            size_t layer, bool in_picture);

/* The texels that it covers, from the frame's corner. An enlarged sprite `spills` a texel. */
INTERNAL struct box painting_reach(const struct stack_painting *p, bool spills);

static inline void empty_quads(struct quads *quads)
{
    quads->count = 0;
    empty_arena(&quads->paints);
}

INTERNAL sepglow_status add_stack_quad(struct quads *quads, const sepglow_item *item,
                                       sepglow_error *error);

/* `place` leads from the frame's corner to the target. */
INTERNAL sepglow_item layer_item(const struct stack_painting *p, size_t index,
                                 const sepglow_item *place, const sepglow_paint *paint);

#endif
