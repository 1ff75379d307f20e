/* Copies pictures between our textures, or halves them. */
#ifndef SEPGLOW_PACK_COPY_H
#define SEPGLOW_PACK_COPY_H

#include "gpu/gl/runner.h"

struct copy {
    struct box to;       /* in the output */
    struct mapping from; /* from the output's texels to the source's */
    struct box limits;   /* of the source; its edge texels run on beyond */
};

INTERNAL sepglow_status require_copy_program(struct runner *runner, const struct program **program,
                                             sepglow_error *error);

/* Adds to the current call, or starts one. A scale of 2 halves. */
INTERNAL void plan_copy(struct plan *plan, const struct program *program,
                        const struct surface *from, const struct surface *to, struct copy copy);

#endif
