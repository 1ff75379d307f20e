/* An effect's colour at each pixel: a plain one, or a ramp. */
#ifndef SEPGLOW_CPU_GRADIENT_H
#define SEPGLOW_CPU_GRADIENT_H

#include "cpu/art.h"

/* Premultiplied R, G, B and A, for a run. */
typedef float run_colors[4][RUN_LENGTH];

/* An effect's colours along a run. */
struct run_tones {
    bool is_plain;
    sepglow_color plain; /* premultiplied; if they are all the same, the rows are not set */
    run_colors rows;
};

/* Sets the rows of plain tones. */
INTERNAL void spell_out_tones(struct run_tones *tones, int count);

struct gradient {
    sepglow_color color;      /* premultiplied */
    const sepglow_ramp *ramp; /* takes its place, unless NULL */
    bool across;              /* the effect says where each pixel lies in the ramp */
    struct point middle,
        step; /* otherwise: the pixel at 0.5, and what a pixel to the right or down adds */
};

/* A linear ramp spans `over`, in pixels. */
INTERNAL struct gradient lay_gradient(sepglow_color color, const sepglow_ramp *ramp,
                                      struct region over);

/* The same for a fill, where a ramp of kind ACROSS runs downwards. */
INTERNAL struct gradient lay_fill(const sepglow_ramp *ramp, struct region over);

/* The caller has set `places` if the gradient runs across. This overwrites them. */
INTERNAL void read_gradient(struct run_tones *tones, const struct gradient *gradient, float *places,
                            struct pixel_run run);

#endif
