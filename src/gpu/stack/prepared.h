/*
 * What cannot be drawn as a few items is flattened before the pass. Such a picture is found by a
 * digest of what it shows, so that items which look alike share it, in this frame and the next.
 */
#ifndef SEPGLOW_STACK_PREPARED_H
#define SEPGLOW_STACK_PREPARED_H

#include "gpu/context.h"
#include "gpu/stack/painting.h"

/* Whether even its outer effects must come from a picture. */
INTERNAL bool needs_whole_picture(const struct stack_painting *p);

static inline bool needs_picture(const struct stack_painting *p)
{
    return p->shows.has_face_passes || needs_whole_picture(p);
}

/* Sets *part to the part of a painting that needs a picture, and returns its digest. */
INTERNAL uint64_t describe_picture(struct stack_painting *part, const struct stack_painting *p);

/* NULL if there is none. */
INTERNAL struct prepared *find_picture(const sepglow_stack *stack, uint64_t digest);

/* One that no item is waiting for, or else a new one. */
INTERNAL sepglow_status take_picture(sepglow_stack *stack, struct prepared **picture,
                                     sepglow_error *error);

#endif
