/* Finds the files that a data file names. Nothing here prints. */
#ifndef ATLAS_FIND_H
#define ATLAS_FIND_H

#include "cli/atlas/atlas.h"

/* With its final slash, or empty. */
const char *folder_of(atlas *a, const char *path);

/* The paths of what is in a folder that has its final slash: sorted, with NULL after the last. */
const char **list_folder(atlas *a, const char *folder);

/* The file that `name` means in the data file at `path`. If several fit, the atlas fails. */
named_file find_named(atlas *a, const char *path, const char *name);

/* Sets the page's file, or else the atlas fails. */
bool find_page(atlas *a, const char *path, atlas_page *page);

/* How a data file must spell `name`, a file beside it, to mean it in the way that it meant `old`.
 */
const char *spell_name(atlas *a, named_file old, const char *name);

#endif
