/* Names the files of the output folder. */
#ifndef ATLAS_NAMES_H
#define ATLAS_NAMES_H

#include "cli/atlas/data_file.h"

/*
 * Gives every new page a file of its own in `folder`, which has its final slash. It reports a
 * failure: two pages that need one name, or a file that must not be replaced.
 */
bool name_pages(data_file *files, const char *folder);

#endif
