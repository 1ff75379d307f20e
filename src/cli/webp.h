/* WebP files. Nothing here prints. */
#ifndef CLI_WEBP_H
#define CLI_WEBP_H

#include "cli/cli.h"

/* The name of the chunk that marks a variant, in WebP and in PNG. */
#define VARIANT_CHUNK "sgVR"

/* By its first bytes. */
bool is_webp_file(const char *path);

/* Fills an initialised `image`. */
bool read_webp(FILE *stream, sepglow_image *image, sepglow_error *error);

/* Writes every pixel as it is, with the colour profile and credits of the WebP file at `like`. */
bool write_webp(FILE *out, const sepglow_image *image, const char *like, bool is_marked,
                sepglow_error *error);

#endif
