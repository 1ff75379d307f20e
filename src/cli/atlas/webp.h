/* WebP pages. Nothing here prints. */
#ifndef ATLAS_WEBP_H
#define ATLAS_WEBP_H

#include "cli/cli.h"

/* By its first bytes. */
bool is_webp_file(const char *path);

/* Fills an initialised `image`. */
bool load_webp(const char *path, sepglow_image *image, sepglow_error *error);

/* Writes every pixel as it is, with the colour profile and credits of the WebP file at `like`. */
bool write_webp(FILE *out, const sepglow_image *image, const char *like, sepglow_error *error);

#endif
