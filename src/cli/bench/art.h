#ifndef CLI_BENCH_ART_H
#define CLI_BENCH_ART_H

#include "cli/cli.h"

/* Makes a square sheet of `columns` x `columns` different anti-aliased shapes, each `side` texels
 * across and about 20% opaque. The caller passes its pixels to free(). */
bool make_bench_art(sepglow_image *image, int side, int columns, sepglow_error *error);

#endif
