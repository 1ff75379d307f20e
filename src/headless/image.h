#ifndef SEPGLOW_IMAGE_H
#define SEPGLOW_IMAGE_H

#include "common.h"

#include <sepglow/headless.h>

typedef struct raw_chunk {
    char name[5];
    const uint8_t *data;
    size_t size;
} raw_chunk;

INTERNAL raw_chunk make_chunk(const uint8_t name[4], const uint8_t *data, size_t size);

/* Whether the chunk has one of `names`, which have spaces between them. */
INTERNAL bool is_chunk(raw_chunk chunk, const char *names);

enum { KEPT_HEADER = 8 };

typedef struct sepglow_metadata {
    char warning[256];
    size_t size;
    uint8_t chunks[]; /* those that are carried over, as in a PNG file but for their CRCs */
} image_metadata;

/* Walks through the chunks of `metadata`, which may be NULL. Start with *at at 0. */
INTERNAL bool next_kept_chunk(const image_metadata *metadata, size_t *at, raw_chunk *chunk);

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
