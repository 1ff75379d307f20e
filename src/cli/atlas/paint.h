/* Makes the pixels of a new page: cuts out each frame, renders it by itself, and puts it in place.
 */
#ifndef ATLAS_PAINT_H
#define ATLAS_PAINT_H

#include "cli/atlas/atlas.h"
#include "cli/survey.h"

typedef struct painter {
    const options *o;
    sepglow_headless *headless;
    survey *art;        /* takes in each cell */
    size_t done, total; /* cells, for the progress bar */
} painter;

/* Fills `result`, which needs sepglow_image_free() even after a failure. */
bool paint_page(painter *p, const atlas *a, const new_page *page, const sepglow_image *source,
                sepglow_image *result, sepglow_error *error);

#endif
