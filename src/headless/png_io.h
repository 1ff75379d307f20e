/* Connects libpng to a stream and to our errors. */
#ifndef SG_PNG_IO_H
#define SG_PNG_IO_H

#include "headless/image.h"

#include <png.h>

typedef struct sg_png {
    png_structp png;
    png_infop info;
    FILE *stream;
    bool writing;
    sepglow_status status; /* of the failure that jumped out of libpng */
    sepglow_error *error;
} sg_png;

/* Runs `work`, and returns its status or that of a failure inside libpng. */
sepglow_status sg_png_run(FILE *stream, bool writing, sepglow_status (*work)(sg_png *, void *),
                          void *user, sepglow_error *error);

/* A failed system call, with the cause from errno. */
sepglow_status sg_fail_errno(sepglow_error *error, const char *action);

#endif
