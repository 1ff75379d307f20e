/* A window's planes: all that takes long to compute, and that a change of paint leaves alone. */
#ifndef SEPGLOW_CPU_WINDOW_H
#define SEPGLOW_CPU_WINDOW_H

#include "cpu/effects.h"
#include "style/style.h"

/* A sprite as a style sees it. */
struct styled_art {
    struct art art;
    int zoom;            /* pixel art is drawn at one pixel to a texel, and then enlarged by this */
    float peak;          /* its greatest alpha */
    struct box ramp_box; /* in texels */
};

struct window_planes {
    struct box area; /* in the pixels that are drawn, before the zoom */
    struct shared_distance *distances;
    struct layer_planes layers[SEPGLOW_MAX_LAYERS];
};

/* Measures the sprite, if the style needs that and the caller has not. */
INTERNAL struct styled_art styled_art_of(const sepglow_style *style, const sepglow_pixels *sprite);

/* The drawn pixels that a box of the finished picture shows. */
INTERNAL struct box box_unzoomed(struct box box, int zoom);

/* `window` is in the finished picture's pixels. Free the planes even if this fails. */
INTERNAL sepglow_status make_window_planes(struct workspace *work, struct window_planes *planes,
                                           const sepglow_style *style,
                                           const struct styled_art *sprite, struct box window,
                                           sepglow_error *error);
INTERNAL void free_window_planes(struct workspace *work, struct window_planes *planes);

#endif
