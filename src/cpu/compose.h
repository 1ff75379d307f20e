/* Puts the sprite and all its effects together. */
#ifndef SEPGLOW_CPU_COMPOSE_H
#define SEPGLOW_CPU_COMPOSE_H

#include "cpu/window.h"

/* One painting of a sprite. */
struct painting {
    const sepglow_style *style;
    const struct styled_art *sprite;
    float breath;
    const sepglow_pixels *result; /* for its kind of alpha and its background */
};

/* Overwrites all of `canvas`, which lies within the window that the planes were made for. */
INTERNAL void compose_window(const struct painting *painting, const struct window_planes *planes,
                             struct canvas canvas);

#endif
