/* Finds and reads the files that a data file names. These report their failures. */
#ifndef ATLAS_SOURCES_H
#define ATLAS_SOURCES_H

#include "cli/atlas/atlas.h"

/* One old page at a time is in memory, with straight alpha. */
typedef struct source_picture {
    const atlas_page *page;
    sepglow_image image;
} source_picture;

/* The file that `name` means in the data file at `path`, or NULL. It reports nothing. */
const char *find_named(atlas *a, const char *path, const char *name);

/* Sets the path of each page, and checks that its frames lie within its picture. */
bool check_pages(atlas *a, const char *path, source_picture *picture);

/* Does nothing if the picture is that page's already. */
bool load_page(source_picture *picture, const atlas_page *page);

#endif
