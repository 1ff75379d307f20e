/* The one loop that turns a plan into GL calls. It knows no effects. */
#ifndef SEPGLOW_RUNNER_H
#define SEPGLOW_RUNNER_H

#include "gl/programs.h"
#include "plan/plan.h"

/* Vertices go round a ring of two full plans, so that the GPU is seldom reading what we write. */
enum {
    SG_VERTEX_BYTES = sizeof(sg_vec4) * SG_PLAN_VECTORS * 2,
    SG_INDEX_BYTES = sizeof(uint16_t) * SG_CALL_QUADS * 6
};

typedef struct sg_runner {
    struct gl gl;
    bool saves_state;
    sg_program *programs;
    unsigned vertex_array, buffers[2];
    size_t ring_offset;
    float matrix[16]; /* for calls that draw into the host's framebuffer */
} sg_runner;

/* Makes the buffers. Like sg_runner_run(), it needs the state of enter_state(). */
INTERNAL sepglow_status sg_runner_create(sg_runner *runner, sepglow_error *error);
INTERNAL void sg_runner_delete(sg_runner *runner);

/* A plan's `run`, with the runner as its `user`. The plan's programs must be compiled. */
INTERNAL void sg_runner_run(void *user, const sg_plan *plan);

#endif
