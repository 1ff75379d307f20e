/* Something to time through the public API, beside a plain draw of the same padded quads. */
#ifndef CLI_WORKLOAD_H
#define CLI_WORKLOAD_H

#include "cli/bench/host.h"

enum { RUNS = 21, GAME_PAINTS = 100 };

typedef enum routine {
    BAKE_AND_DRAW,
    CACHED,      /* baked beforehand; each frame breathes */
    MOVING,      /* CACHED, a fraction of a pixel off the grid */
    UNSAVED,     /* BAKE_AND_DRAW with SEPGLOW_SKIP_STATE_RESTORE */
    CPU_ONLY,    /* CACHED with the GL's draw call doing nothing */
    FIRST_FRAME, /* BAKE_AND_DRAW in a new context, which has to compile */
    FLATTENED,   /* CACHED, with each frame's finished look baked as a group */
    NAIVE,       /* not sepglow, but the usual glow shader */
} routine;

typedef struct spread {
    double median, low, high; /* in milliseconds; the quartiles bound the middle half */
} spread;

typedef struct workload {
    /* Set these, then call workload_prepare(). */
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_sprite sheet; /* frames of its width and height follow from its x and y, in rows */
    size_t frames, item_count;
    routine routine;
    float game_zoom; /* 0 for items in rows; otherwise they are scattered as in a game */

    /* What a frame takes, on any machine. */
    double samples_per_pixel;
    uint64_t passes, draw_calls, gpu_bytes;

    host *host;
    sepglow_context *context;
    sepglow_sprite *sprites;
    sepglow_mask **masks;
    sepglow_item *items;
    sepglow_paint game_paints[GAME_PAINTS];
    sepglow_target target;
    GLuint framebuffer, plain_buffer;
    double texels; /* in all the items' bounds */
    int runs;
    double times[RUNS], plain_times[RUNS];
} workload;

/* Warms up and counts. Free the workload after a failure too. */
bool workload_prepare(workload *w, host *h, sepglow_error *error);

/* Adds one timing of each kind, up to RUNS. */
bool workload_run(workload *w, sepglow_error *error);

spread spread_of(const double *times, int count);
void workload_free(workload *w);

#endif
