/* Draws a new page: cuts each frame from its old page, gives it its effects, and puts it in place.
 */
#ifndef ATLAS_PAINT_H
#define ATLAS_PAINT_H

#include "cli/atlas/data_file.h"
#include "cli/draw.h"

typedef struct painter {
    const options *o;
    gl_renderer *gl;    /* NULL for the CPU */
    size_t done, total; /* cells, for the progress bar */
} painter;

/* Fills `result`, which needs sepglow_image_free() even after a failure. Adds to file->art. */
bool paint_page(painter *p, data_file *file, const new_page *page, const sepglow_image *source,
                sepglow_image *result, sepglow_error *error);

#endif
