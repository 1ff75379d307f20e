/* Checks a render against the float model, within the tolerances of doc/effects.md. */
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include "field.h"
#include "rig.h"

/*
 * Any look. `got` is premultiplied and covers the look's bounds. Returns how many steps it needed
 * beyond the tolerances of the fields: at most 1, 2 if kept, 3 with a ramp, or 9 with a glow in the
 * sprite's colours.
 */
float check_look(picture sprite, const look *l, picture got);

/* These render one effect alone, and also hold it to its average error. */
void check_gaussian(picture sprite, float radius, float strength);
void check_round(picture sprite, float width, float threshold);

/* The largest and RMS errors of a white Gaussian glow, in 8-bit steps. */
void measure_gaussian(picture sprite, float radius, float strength, double *worst, double *rms);

/* A round stroke's edges: the outer one, the one on the sprite, and that of its hollow. */
enum { RIM_OUTSIDE, RIM_INSIDE, RIM_HOLLOW };

/* In parts of full coverage, which are also pixels of width. The bias is the signed mean. */
typedef struct rim_error {
    double mean, bias;
} rim_error;

/* The error of a look's round stroke on one rim. Away from it, the stroke must be exact. */
rim_error measure_rim(picture sprite, look l, int side);

/* The mean error of a plain outside stroke. */
double measure_round(picture sprite, float width, float threshold);

#endif
