/* Compiles each program when it is first needed, and keeps it. */
#ifndef SEPGLOW_GL_PROGRAMS_H
#define SEPGLOW_GL_PROGRAMS_H

#include "geometry.h"
#include "gpu/gl/api.h"
#include "gpu/program/source.h"

/* u_matrix, and u_view of shaders/zoom.glsl. */
struct camera {
    float matrix[16], view[4];
};

/* A way of storing a mask has at most so many programs: see src/gpu/draw/variants.h. */
enum { MAX_VARIANTS = 6 };

struct program {
    struct program *next;
    struct program_key key;
    struct input_layout layout;
    unsigned name;
    /* Locations. */
    int matrix, view, sizes, texel, page;
    int uniforms[MAX_UNIFORMS]; /* as the key's shader lists them */
    /* What its uniforms hold now, so that they need not be set again. */
    struct held {
        struct camera camera;
        struct size sizes[2];
    } * held, holding;
};

struct variants {
    struct variants *next;
    struct program_key key; /* of the first */
    unsigned settled;       /* a bit for each that has been compiled, or found no room on the GPU */
    const struct program *programs[MAX_VARIANTS];
};

struct programs {
    const struct gl *gl;
    struct gpu gpu;
    struct program *list;
    struct variants *variants;
};

INTERNAL void start_programs(struct programs *programs, const struct gl *gl);

/* The error for a key that lay_out_inputs() finds no room for. */
INTERNAL sepglow_status refuse_inputs(const struct gpu *gpu, sepglow_error *error);

/* Sets *program unless that is NULL. May change the GL's current program. */
INTERNAL sepglow_status require_program(struct programs *programs, const struct program_key *key,
                                        const struct program **program, sepglow_error *error);

/* Unless `in_gl`, the GL objects are left alone. */
INTERNAL void free_programs(struct programs *programs, bool in_gl);

#endif
