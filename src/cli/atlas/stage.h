/*
 * Replaces a set of files in a folder, all or none. Each is written to a hidden folder beside its
 * place, and moved there once all are whole. These report their failures.
 */
#ifndef ATLAS_STAGE_H
#define ATLAS_STAGE_H

#include "cli/cli.h"

#include <signal.h>

typedef struct stage {
    const char *folder; /* with its final slash */
    struct staged_file *first, *last;
    sigset_t signals_before;
} stage;

/* Until it is closed, a signal to stop waits: see stop_requested(). */
void open_stage(stage *s, const char *folder);

/* Files appear in the order in which they are staged. A name has no slash. */
bool stage_file(stage *s, const char *name, const char *bytes, size_t size);

/* Puts the files in place if `keep`, and otherwise drops them. Returns whether they are. */
bool close_stage(stage *s, bool keep);

#endif
