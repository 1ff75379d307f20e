/* Something to time through the public API, beside a plain draw of the same padded quads. */
#ifndef CLI_WORKLOAD_H
#define CLI_WORKLOAD_H

#include "cli/bench/plain.h"
#include "cli/bench/timing.h"

enum { GAME_PAINTS = 100 };

typedef struct workload workload;

/* What a workload does. Only `frame` is required. */
typedef struct routine {
    /* Once, when the context, the unbaked masks and the items are there. */
    bool (*prepare)(workload *w, sepglow_error *error);
    /* Before each burst of frames, and not timed. */
    void (*between)(workload *w);
    bool (*frame)(workload *w, sepglow_error *error);
    /* Frees `own`. It is called after a failure too. */
    void (*release)(workload *w);
    bool first_frame; /* it cannot be repeated without `between` */
} routine;

typedef struct results {
    /* What a frame takes, on any machine. */
    double samples_per_pixel;
    uint64_t items, passes, draw_calls, programs, gpu_bytes;
    uint64_t uploaded_bytes;       /* known only with an idle GL */
    uint64_t pixels, plain_pixels; /* of the results, for a case on the CPU; otherwise 0 */
    timings ours, plain;
} results;

struct workload {
    /* Set these, then call workload_prepare(). */
    const routine *routine;
    sepglow_recipe recipe;
    sepglow_paint paint;
    const char
        *style; /* the text that a routine with styles takes; it sets the size of the quads */
    sepglow_sprite sheet; /* frames of its width and height follow from its x and y, in rows */
    size_t frames, item_count;
    float game_zoom; /* 0 for items in rows; otherwise they are scattered as in a game */
    float nudge;     /* moves the rows off the pixel grid */
    uint32_t flags;  /* of the context */
    bool singly;     /* each item has a call of its own, in the plain draw too */
    bool idle;       /* the GL neither draws nor takes vertices, in the plain draw too */

    results results;

    host *host;
    sepglow_context *context;
    sepglow_sprite *sprites;
    sepglow_mask **masks;
    sepglow_item *items;
    sepglow_paint game_paints[GAME_PAINTS];
    sepglow_target target;
    GLuint framebuffer;
    plain_quads plain;
    void *own; /* the routine's */
};

/* Counts what the first frame takes. Free the workload after a failure too. */
bool workload_prepare(workload *w, host *h, sepglow_error *error);

/* Adds one timing of each kind, up to RUNS. */
bool workload_run(workload *w, sepglow_error *error);

void workload_free(workload *w);

/* For routines: makes a context and its masks, and gives those to the items. */
bool start_context(workload *w, sepglow_error *error);

/* For routines: destroys them. */
void end_context(workload *w);

/* For routines: draws the items on the screen. */
bool draw_items(workload *w, sepglow_error *error);

/* For routines: binds the workload's framebuffer, and sets the viewport. */
void bind_screen(const workload *w);

#endif
