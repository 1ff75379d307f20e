/* Draws paintings on the stage, and keeps each as the sprite of a mask with no effect. */
#ifndef SEPGLOW_STACK_FLATTEN_H
#define SEPGLOW_STACK_FLATTEN_H

#include "gpu/draw.h"
#include "gpu/stack/painting.h"

/* Sets what a painting needs for flattening. */
INTERNAL void frame_painting(struct stack_painting *p, float resolution, float zoom);

enum picture_units {
    IN_TEXELS, /* the mask is drawn where the stack would be; all have one resolution */
    IN_PIXELS  /* its frame is the painting's `pixels` */
};

/* After a failure, it is for the caller to mark the masks as unbaked. */
INTERNAL sepglow_status flatten_paintings(sepglow_context *context,
                                          const struct stack_painting *paintings,
                                          sepglow_mask *const *masks, size_t count,
                                          enum picture_units units, sepglow_error *error);

/* The same for whole stacks, as sepglow_stack_flatten() paints them. They must be this context's.
 */
INTERNAL sepglow_status flatten_stacks(sepglow_context *context, const sepglow_style *style,
                                       sepglow_stack *const *stacks, sepglow_mask *const *masks,
                                       size_t count, enum picture_units units,
                                       sepglow_error *error);

#endif
