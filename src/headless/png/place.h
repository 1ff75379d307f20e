/* Finds where a path leads, even if no file is there yet. */
#ifndef SEPGLOW_PNG_PLACE_H
#define SEPGLOW_PNG_PLACE_H

#include "headless/png/io.h"

enum { MAX_PATH_BYTES = 4096 };

typedef struct file_place {
    char path[MAX_PATH_BYTES]; /* its last part is no symbolic link */
    int descriptor;            /* of this process, if the path stands for one; else -1 */
} file_place;

INTERNAL sepglow_status find_place(const char *path, file_place *place, sepglow_error *error);

#endif
