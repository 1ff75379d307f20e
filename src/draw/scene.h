/* Draws a list of items: first all that can fail, and then the calls. */
#ifndef SEPGLOW_DRAW_SCENE_H
#define SEPGLOW_DRAW_SCENE_H

#include "draw/runs.h"
#include "gl/extras.h"
#include "pack/ramps.h"

struct scene {
    struct runner *runner;
    struct ramps *ramps;
    struct view view;
    struct reader reader;
    struct size clear; /* this corner of the output is cleared first */

    struct run first; /* often the only one, so it is found only once */
    bool uses_ramps;
    struct ramp_state ramp_state;
};

/* Checks the items and compiles their programs, with `depth` those of a depth pass too. */
INTERNAL sepglow_status prepare_scene(struct scene *scene, bool depth, sepglow_error *error);

/* Plans a prepared scene, and runs the plan. */
INTERNAL sepglow_status draw_scene(struct scene *scene, sepglow_error *error);

/* Call this whether or not preparing succeeded. */
INTERNAL void end_scene(struct scene *scene);

/* Compiles what drawing a mask needs with these WANTS_* or fewer, aligned or not, at any zoom. */
INTERNAL sepglow_status require_drawing_programs(struct programs *programs,
                                                 const sepglow_mask *mask, unsigned wants,
                                                 enum output output, sepglow_error *error);

#endif
