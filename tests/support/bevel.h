/* The float model of a bevel. */
#ifndef TEST_BEVEL_H
#define TEST_BEVEL_H

#include "field.h"

/* The vector n of doc/effects.md, over the sprite's frame and a pixel more. */
typedef struct slopes {
    field x, y;
} slopes;

slopes bevel_slopes(picture sprite, const sepglow_recipe *r);
void free_slopes(slopes n);

/* How much the paint's light falls on a point, where whole numbers are pixel centres. Below 0 it
 * is in shade. */
float bevel_light(slopes n, const sepglow_paint *p, double x, double y);

#endif
