/* Compiles each variant when it is first needed, and keeps it. */
#ifndef SEPGLOW_PROGRAMS_H
#define SEPGLOW_PROGRAMS_H

#include "gl/api.h"
#include "plan/variant.h"

typedef struct sg_program {
    struct sg_program *next;
    sg_variant variant;
    unsigned name;
    int matrix, uniforms[SG_MAX_UNIFORMS]; /* locations */
} sg_program;

/* NULL if it has not been compiled. */
INTERNAL const sg_program *sg_program_find(const sg_program *list, sg_variant variant);

/* May change the current program. */
INTERNAL sepglow_status sg_program_require(sg_program **list, const struct gl *gl,
                                           sg_variant variant, sepglow_error *error);

/* With no `gl`, the GL objects are left alone. */
INTERNAL void sg_programs_free(sg_program *list, const struct gl *gl);

#endif
