/*
 * A plan is data: draw calls and their vertices. Its storage is fixed, so planning allocates
 * nothing; whenever it fills up, it is handed to `run` and starts again.
 */
#ifndef SEPGLOW_PLAN_H
#define SEPGLOW_PLAN_H

#include "plan/geometry.h"
#include "plan/variant.h"

enum { SG_PLAN_CALLS = 64, SG_PLAN_VECTORS = 1 << 16, SG_CALL_QUADS = 4096 };

/* A texture of ours that can be drawn to. */
typedef struct sg_surface {
    uint32_t texture, framebuffer;
    sg_size size;
} sg_surface;

typedef enum sg_filter { SG_FILTER_NEAREST, SG_FILTER_LINEAR, SG_FILTER_MIPMAP } sg_filter;
typedef enum sg_blend { SG_BLEND_NONE, SG_BLEND_OVER, SG_BLEND_MULTIPLY } sg_blend;

typedef struct sg_input {
    uint32_t texture; /* 0 for none */
    sg_filter filter;
    uint32_t borrowed; /* it is the host's, whose parameters must be put back */
} sg_input;

/* All that one draw call needs but its vertices. It has no padding, so memcmp() compares two. */
typedef struct sg_setup {
    sg_variant variant;
    sg_input inputs[2];
    sg_surface output; /* all 0 for the host's framebuffer */
    sg_blend blend;
    sg_vec4 args[SG_MAX_ARGS];
} sg_setup;

typedef struct sg_call {
    sg_setup setup;
    sg_size clear; /* this corner of the output is cleared first */
    size_t first_vector;
    int quads;
} sg_call;

typedef struct sg_plan {
    void (*run)(void *user, const struct sg_plan *plan);
    void *user;
    uint64_t passes, draw_calls, samples; /* totals */
    int call_count;
    size_t vector_count;
    sg_call calls[SG_PLAN_CALLS];
    sg_vec4 vectors[SG_PLAN_VECTORS];
} sg_plan;

/* The size of a texel in texture coordinates, then the size of the texture. */
static inline sg_vec4 sg_texel_size(sg_size size)
{
    float width = (float)size.width, height = (float)size.height;
    return (sg_vec4){1 / width, 1 / height, width, height};
}

/* Starts a draw call, unless the current one has the same setup and nothing is to be cleared. */
INTERNAL void sg_plan_call(sg_plan *plan, const sg_setup *setup, sg_size clear);

/* Room for the next quad's four vertices: top left, top right, bottom left, bottom right. */
INTERNAL sg_vec4 *sg_plan_quad(sg_plan *plan);

/* Runs what is left. */
INTERNAL void sg_plan_finish(sg_plan *plan);

#endif
