/* Checks a render against the float model, within the tolerances of doc/effects.md. */
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include "field.h"
#include "rig.h"

/* Any look. `got` is premultiplied and covers the look's bounds. */
void check_look(picture sprite, const look *l, picture got);

/* These render one effect alone, and also hold it to its average error. */
void check_gaussian(picture sprite, float radius, float strength);
void check_round(picture sprite, float width, float threshold);

/* The largest and RMS errors of a white Gaussian glow, in 8-bit steps. */
void measure_gaussian(picture sprite, float radius, float strength, double *worst, double *rms);

/* The mean error of a round stroke on its rim. Everywhere else it must be exact. */
double measure_round(picture sprite, float width, float threshold);

#endif
