/*
 * A plan is data: draw calls and their vertices. Its storage is fixed, so planning allocates
 * nothing; whenever it fills up, it is handed to `run` and starts again.
 */
#ifndef SEPGLOW_GL_PLAN_H
#define SEPGLOW_GL_PLAN_H

#include "gpu/gl/programs.h"
#include "gpu/gl/surface.h"
#include "gpu/program/arguments.h"
#include "gpu/program/lanes.h"

enum {
    /* These two trade a context's memory against how often a plan fills up. Each must hold one
     * nine-slice, which may take 25 calls. */
    PLAN_CALLS = 128,
    PLAN_FLOATS = 1 << 19,
    /* The largest power of two whose 16-bit indices stay under 65535, which restarts primitives.
     * It serves instances too, of which twice as many can crash PowerVR Rogue. */
    CALL_QUADS = 8192,
    TEXTURE_UNITS = 3
};

enum filter { FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP };
enum blend { BLEND_NONE, BLEND_OVER, BLEND_MULTIPLY, BLEND_ERASE, BLEND_ADD };

struct binding {
    uint32_t texture; /* 0 for none */
    struct size size;
    enum filter filter;
    uint32_t borrowed; /* it is the host's, whose parameters must be put back */
};

/* All that one draw call needs but its vertices. It has no padding, so memcmp() compares two. */
struct setup {
    const struct program *program;
    const struct camera *camera; /* NULL if positions are in the output's texels */
    struct arguments arguments;
    struct binding sources[TEXTURE_UNITS]; /* only the first may be borrowed */
    struct surface output;                 /* all 0 for the host's framebuffer */
    enum blend blend;
};

ASSERT_ENDS_WITH(struct setup, blend);

struct call {
    struct setup setup;
    struct size clear; /* this corner of the output is cleared first */
    size_t first_float;
    int quads;
};

struct plan {
    void (*run)(void *user, const struct plan *plan);
    void *user;
    uint64_t passes, draw_calls, samples; /* totals */
    int call_count;
    size_t float_count;
    struct call calls[PLAN_CALLS];
    float floats[PLAN_FLOATS + VERTEX_FLOATS]; /* a record is assembled in place */
};

static inline struct binding surface_binding(const struct surface *surface, bool linear)
{
    return (struct binding){surface->texture, surface->size,
                            linear ? FILTER_LINEAR : FILTER_NEAREST, false};
}

/* Starts a draw call, unless the current one has the same setup and nothing is to be cleared. */
INTERNAL void plan_call(struct plan *plan, const struct setup *setup, struct size clear);

/* Adds a quad to the current call: a box of texels, each of which takes so many samples. */
INTERNAL void plan_box(struct plan *plan, const struct lanes *lanes, struct box box, int samples);

/* Runs what is left. */
INTERNAL void finish_plan(struct plan *plan);

static inline void drop_plan(struct plan *plan)
{
    plan->call_count = 0;
    plan->float_count = 0;
}

#endif
