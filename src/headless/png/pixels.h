#ifndef SEPGLOW_PNG_PIXELS_H
#define SEPGLOW_PNG_PIXELS_H

#include "headless/png/io.h"

/*
 * After png_read_info(), reads the image data as 8-bit RGBA into an empty image. The caller frees
 * that, after a failure too.
 */
INTERNAL sepglow_status decode_pixels(libpng_job *p, sepglow_image *image);

#endif
