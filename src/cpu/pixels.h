/* A caller's sepglow_pixels: its checks, and what can be measured in it. */
#ifndef SEPGLOW_CPU_PIXELS_H
#define SEPGLOW_CPU_PIXELS_H

#include "geometry.h"

#include <sepglow/style.h>

/* Copies and checks it, and works out the stride. `name` is what messages call it. */
INTERNAL sepglow_status import_pixels(sepglow_pixels *out, const void *in, const char *name,
                                      sepglow_error *error);

INTERNAL sepglow_status check_pixels_size(int32_t width, int32_t height, const char *name,
                                          sepglow_error *error);

INTERNAL float greatest_alpha(const sepglow_pixels *sprite);

/* The smallest box that holds every pixel that is not clear, or all 0. */
INTERNAL struct box ink_box(const sepglow_pixels *sprite);

#endif
