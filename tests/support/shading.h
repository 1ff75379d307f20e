/* The float model's formulas for what a paint decides: a live stroke's band, and ramps. */
#ifndef TEST_SHADING_H
#define TEST_SHADING_H

#include "rig.h"

/* A live stroke on one side of the contour, in texels, narrowed to fit its recipe. */
typedef struct band {
    float gap, width, fade;
} band;

/* `pixel_size` is that of a screen pixel, in texels. */
band band_of(const look *l, float pixel_size);

/* The coverage at distance `d`. A `doubt` moves both edges outwards from the band's middle. */
float band_cover(band b, float d, float doubt);

/* Where a linear ramp is read at a point, over `frame` grown by the effect's reach. */
float linear_place_in(const sepglow_ramp *ramp, sepglow_rect frame, int reach, float x, float y);

/* The premultiplied colour at `u`, before the ramp's shift is added. */
void ramp_color(float out[4], const sepglow_ramp *ramp, float u);

/* Evenly spaced stops, each 0xRRGGBBAA. */
sepglow_ramp ramp_through(const uint32_t *colors, int count);

/* Three stops, one of them translucent. */
sepglow_ramp fire_ramp(void);

/* A white live stroke, which the paint leaves at its widest. */
look live_look(uint32_t position, float widest);

#endif
