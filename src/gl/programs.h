/* Compiles each program when it is first needed, and keeps it. */
#ifndef SEPGLOW_GL_PROGRAMS_H
#define SEPGLOW_GL_PROGRAMS_H

#include "gl/api.h"
#include "program/source.h"

struct program {
    struct program *next;
    struct program_key key;
    struct input_layout layout;
    unsigned name;
    /* Locations. */
    int matrix, texel, page, spread;
    int uniforms[MAX_UNIFORMS]; /* as the key's shader lists them */
};

struct programs {
    const struct gl *gl;
    struct gpu gpu;
    struct program *list;
};

INTERNAL void start_programs(struct programs *programs, const struct gl *gl);

/* Sets *program unless that is NULL. May change the GL's current program. */
INTERNAL sepglow_status require_program(struct programs *programs, const struct program_key *key,
                                        const struct program **program, sepglow_error *error);

/* Unless `in_gl`, the GL objects are left alone. */
INTERNAL void free_programs(struct programs *programs, bool in_gl);

#endif
