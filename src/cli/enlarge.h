/* The second half of --pixel-art, after effects have been made at the source's size. */
#ifndef CLI_ENLARGE_H
#define CLI_ENLARGE_H

#include "cli/cli.h"

/* Fills `large` with each pixel as a square of `factor`. Free it with sepglow_image_free(). */
bool enlarge_image(const sepglow_image *small, int factor, sepglow_image *large,
                   sepglow_error *error);

#endif
