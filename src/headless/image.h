#ifndef SG_IMAGE_H
#define SG_IMAGE_H

#include "common.h"

#include <sepglow/headless.h>

/* The PNG chunks that are carried over, as they were read. */
enum { SG_CHUNK_KINDS = 6 };
extern const char sg_chunk_names[SG_CHUNK_KINDS][5];

typedef struct sepglow_metadata {
    size_t sizes[SG_CHUNK_KINDS]; /* 0 where there is none */
    uint8_t data[];               /* one after another */
} sg_metadata;

/* Refuses a size past the limits. `what` names the image in the message. */
sepglow_status sg_check_image_size(int64_t width, int64_t height, const char *what,
                                   sepglow_error *error);

/* Checks that the caller's image can be filled. */
sepglow_status sg_check_output_image(const sepglow_image *theirs, sepglow_error *error);

/* Reads a caller's image, which must have pixels. */
sepglow_status sg_read_image(sepglow_image *out, const sepglow_image *theirs, sepglow_error *error);

/* An image with unset pixels, and the metadata of `like` as it applies after scaling. */
sepglow_status sg_image_derive(sepglow_image *image, int width, int height,
                               const sepglow_image *like, float scale, sepglow_error *error);

#endif
