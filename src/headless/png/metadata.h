/* Chooses the chunks that are carried from reading to writing. */
#ifndef SEPGLOW_PNG_METADATA_H
#define SEPGLOW_PNG_METADATA_H

#include "headless/png/io.h"

/* Adds a chunk whose CRC is right to the image's metadata, if it is sound and would still apply. */
INTERNAL sepglow_status offer_chunk(libpng_job *p, sepglow_image *image, raw_chunk chunk);

/* Adds to what sepglow_image_warning() returns, unless it says that already. */
INTERNAL sepglow_status add_warning(sepglow_image *image, const char *text, sepglow_error *error);

INTERNAL sepglow_status warn_of_damage(sepglow_image *image, raw_chunk chunk, sepglow_error *error);

#endif
