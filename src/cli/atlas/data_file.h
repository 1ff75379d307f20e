/* A data file of a run, from reading it to telling what became of it. */
#ifndef ATLAS_DATA_FILE_H
#define ATLAS_DATA_FILE_H

#include "cli/atlas/atlas.h"
#include "cli/options.h"
#include "cli/survey.h"

typedef struct data_file {
    struct data_file *next;
    const char *path, *name;
    size_t pack; /* the same for the files that an engine loads together */
    atlas atlas;
    float threshold; /* that suits a thin font; otherwise 0 */
    survey art;
} data_file;

/* Reports the failure of the file's atlas, and returns false. */
static inline bool report_failure(const data_file *file)
{
    report(0, "%s: %s", file->path, file->atlas.error.message);
    return false;
}

#endif
