/* The frames of an animation's result, in turn. They are drawn a few at a time, one on each core.
 */
#ifndef CLI_REEL_H
#define CLI_REEL_H

#include "cli/picture.h"

typedef struct reel {
    picture *picture;
    sepglow_animation timing;
    double length, time; /* of a loop, and into it at the last frame drawn, in seconds */
    struct shot *shots;
    uint32_t room, first, count; /* of shots; which frame the first is; how many are drawn */
} reel;

/* The picture's result must hold frame 0. Close the reel whatever happens. */
bool open_reel(reel *r, picture *p, sepglow_error *error);
void close_reel(reel *r);

/* Overwrites the picture's result with frame 1, then 2, and so on. */
bool wind_reel(reel *r, uint32_t frame, sepglow_error *error);

/* In seconds. */
double delay_of(const sepglow_animation *timing, uint32_t frame);

#endif
