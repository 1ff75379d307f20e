/*
 * Replaces a set of files in a folder, all or none. They are written to a hidden folder within it,
 * and moved out once all are whole. These report their failures.
 */
#ifndef ATLAS_STAGE_H
#define ATLAS_STAGE_H

#include "cli/cli.h"

#include <limits.h>
#include <signal.h>

typedef struct stage {
    const char *folder; /* with its final slash */
    char hidden[PATH_MAX];
    const char **names;
    size_t count;
    sigset_t signals_before;
} stage;

/* Until it is closed, a signal to stop waits: see stop_requested(). */
bool open_stage(stage *s, const char *folder);

/* Files appear in the order in which they are staged. A name has no slash, and must last. */
bool stage_image(stage *s, const char *name, const sepglow_image *image);
bool stage_text(stage *s, const char *name, const char *text);

/* Puts the files in place if `keep`, and otherwise drops them. Returns whether they are. */
bool close_stage(stage *s, bool keep);

#endif
