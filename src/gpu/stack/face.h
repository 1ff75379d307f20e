/*
 * The passes of a flatten that items cannot do. One item paints the face with one effect of each
 * kind, in the normal blend mode. Anything more is painted here, one paint to a pass, going back
 * and forth between two scratch textures. Each pass serves all the pictures on the stage.
 */
#ifndef SEPGLOW_STACK_FACE_H
#define SEPGLOW_STACK_FACE_H

#include "gpu/context.h"
#include "gpu/stack/painting.h"

/* A painting's place on the stage, and in the scratch textures. */
struct easel {
    const struct stack_painting *painting;
    struct box cell;
};

/* How many passes paint its face, if any do. */
INTERNAL size_t count_face_passes(const struct stack_painting *p);

struct face_pass {
    sepglow_context *context;
    size_t to_come; /* passes after it; the last adds the faces to the stage */
    const struct surface *stage;
    struct ramp_state ramp_state; /* entered until the plan has run */
};

INTERNAL sepglow_status plan_face(struct face_pass *pass, struct easel easel, sepglow_error *error);

/* Multiplies the cell by 1 less the sprite's alpha, or else by the painting's tint. */
INTERNAL sepglow_status plan_veil(sepglow_context *context, struct easel easel, bool cuts,
                                  const struct surface *stage, sepglow_error *error);

INTERNAL sepglow_status require_veil_program(struct programs *programs,
                                             const struct program **program, sepglow_error *error);

/* `live` is for a live inside stroke, and `linear` for a sprite in linear light. */
INTERNAL sepglow_status require_face_program(struct programs *programs, bool live, bool linear,
                                             const struct program **program, sepglow_error *error);

#endif
