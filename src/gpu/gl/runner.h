/* The one loop that turns a plan into GL calls. It knows no effects. */
#ifndef SEPGLOW_GL_RUNNER_H
#define SEPGLOW_GL_RUNNER_H

#include "gpu/gl/plan.h"

enum {
    VERTEX_BYTES = sizeof(float) * PLAN_FLOATS, /* at the most */
    INDEX_BYTES = sizeof(uint16_t) * CALL_QUADS * 6
};

struct runner {
    struct gl gl;
    bool saves_state; /* in the call that is under way */
    struct programs programs;
    unsigned vertex_array, buffers[3]; /* of vertices, indices, and an instance's corners */
    /* How the attributes are set now, if that is known: a vertex array of ours keeps them. */
    const struct input_layout *pointed;
    size_t pointed_at;
    struct binding last_source; /* if it is ours, it still has this filter */
    struct plan plan;
};

/* Makes the buffers, once `gl` is loaded. Like running a plan, it needs enter_state(). */
INTERNAL sepglow_status start_runner(struct runner *runner, sepglow_error *error);
INTERNAL void delete_buffers(struct runner *runner);

#endif
