/* Reads the pages of a data file. These report their failures. */
#ifndef ATLAS_SOURCES_H
#define ATLAS_SOURCES_H

#include "cli/atlas/data_file.h"

/* One old page at a time is in memory. */
typedef struct source_picture {
    const atlas_page *page;
    sepglow_image image;
} source_picture;

/*
 * Finds each page, checks that its frames lie within it, and takes from its pixels what the data
 * file leaves open: the kind of alpha, each frame's peak alpha and ink, a font's threshold, and the
 * borders of nine-patches.
 */
bool study_pages(data_file *file, const options *o, source_picture *picture);

/* Does nothing if the picture is that page's already. */
bool load_page(source_picture *picture, const atlas_page *page);

/* A pixel of the upright frame. */
const uint8_t *frame_pixel(const sepglow_image *page, const atlas_frame *f, int x, int y);

#endif
