/* Times sepglow_style_render() and sepglow_fields_paint(), which need no GL. */
#ifndef SEPGLOW_CLI_BENCH_PIXELS_H
#define SEPGLOW_CLI_BENCH_PIXELS_H

#include "cli/bench/workload.h"

typedef struct pixel_case {
    const char *style;          /* its text */
    int side;                   /* of the sprite */
    const sepglow_image *input; /* in its place, or NULL */
    bool repaints;              /* its fields are made beforehand */
} pixel_case;

/* The unit, in r->plain, is a glow of 16 and a stroke of 3 on a sprite of 1024 x 1024. */
bool measure_pixels(results *r, const pixel_case *c, sepglow_error *error);

#endif
