/* Names the files of the output folder. These report their failures. */
#ifndef ATLAS_NAMES_H
#define ATLAS_NAMES_H

#include "cli/atlas/atlas.h"
#include "cli/survey.h"

/* A data file of the run. */
typedef struct data_file {
    struct data_file *next;
    const char *path, *name;
    atlas atlas;
    const char *text; /* the new one */
    survey art;
} data_file;

/* Gives every new page a name of its own, with no folder in it. */
bool name_pages(data_file *files);

/* `folder` has its final slash. */
bool check_inputs_are_kept(data_file *files, const char *folder);

#endif
