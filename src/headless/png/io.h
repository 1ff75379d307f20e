/* Connects libpng to a stream and to our errors. */
#ifndef SEPGLOW_PNG_IO_H
#define SEPGLOW_PNG_IO_H

#include "headless/image.h"
#include "headless/png/bytes.h"

#include <png.h>

/* Where a PNG is: in a stream, or else in memory. */
typedef struct png_file {
    FILE *stream;
    byte_list *memory;
    size_t position; /* of the next byte to read from memory */
} png_file;

typedef struct libpng_job {
    png_structp png;
    png_infop info;
    png_file file;
    bool writing;
    sepglow_status status; /* of the failure that jumped out of libpng */
    sepglow_error *error;
    bool chunk_is_damaged; /* libpng has warned of the one that it is reading */
    bool saw_transparency; /* a tRNS chunk has gone by, sound or not */
} libpng_job;

/* Runs `work`, and returns its status or that of a failure inside libpng. */
INTERNAL sepglow_status run_libpng(png_file file, bool writing,
                                   sepglow_status (*work)(libpng_job *, void *), void *user,
                                   sepglow_error *error);

/* Runs `work` to read a PNG made of these chunks, less the empty ones. */
INTERNAL sepglow_status run_libpng_on(const raw_chunk *chunks, size_t count,
                                      sepglow_status (*work)(libpng_job *, void *), void *user,
                                      sepglow_error *error);

/* A failed system call, with the cause from errno. */
INTERNAL sepglow_status fail_errno(sepglow_error *error, const char *action);

#endif
