#ifndef SEPGLOW_IMAGE_H
#define SEPGLOW_IMAGE_H

#include "common.h"

#include <sepglow/headless.h>

/* The PNG chunks that are carried over, as they were read. */
enum { CHUNK_KINDS = 6 };
static const char chunk_names[CHUNK_KINDS][5] = {"pHYs", "gAMA", "cHRM", "sRGB", "iCCP", "cICP"};

typedef struct sepglow_metadata {
    size_t sizes[CHUNK_KINDS]; /* 0 where there is none */
    uint8_t data[];            /* one after another */
} image_metadata;

/* Refuses a size past the limits. `what` names the image in the message. */
INTERNAL sepglow_status check_image_size(int64_t width, int64_t height, const char *what,
                                         sepglow_error *error);

/* Checks that the caller's image can be filled. */
INTERNAL sepglow_status check_output_image(const sepglow_image *theirs, sepglow_error *error);

/* Reads a caller's image, which must have pixels. */
INTERNAL sepglow_status read_image(sepglow_image *out, const sepglow_image *theirs,
                                   sepglow_error *error);

/* An image with clear pixels, and the metadata of `like` as it applies after scaling. */
INTERNAL sepglow_status derive_image(sepglow_image *image, int width, int height,
                                     const sepglow_image *like, float scale, sepglow_error *error);

#endif
