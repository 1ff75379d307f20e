/* Draws one sprite with its effects: on all idle cores, or with --gl as a game would. */
#ifndef CLI_DRAW_H
#define CLI_DRAW_H

#include "cli/gl/gl.h"
#include "cli/options.h"

/* The blurs and distances of a sprite that is drawn at many breaths. Start it zeroed. */
typedef struct kept_fields {
    sepglow_fields **strips;
    size_t count;
} kept_fields;

typedef struct sprite_job {
    gl_renderer *gl; /* NULL for the CPU */
    const look *look;
    sepglow_pixels sprite;
    sepglow_pixels result; /* of the look's padded size */
    float breath;
    /* Or NULL. The first draw fills it, and then several threads may draw from it at once. */
    kept_fields *kept;
} sprite_job;

bool draw_sprite(const sprite_job *job, sepglow_error *error);
void free_kept_fields(kept_fields *kept);

/* Sets the number of threads, and *gl: to NULL unless the options need GL. Reports a failure. */
bool start_drawing(const options *o, gl_renderer **gl);

#endif
