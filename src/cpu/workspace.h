/* The memory of one call. */
#ifndef SEPGLOW_CPU_WORKSPACE_H
#define SEPGLOW_CPU_WORKSPACE_H

#include "common.h"

/*
 * It starts as all 0. Once an allocation has failed, so do all later ones: every new plane is then
 * empty, and the steps that follow have nothing to do. The caller looks at `failed` after the last.
 */
struct workspace {
    bool failed;
    union array_header *spare;
};

/* Its elements are not set. It may outlive the workspace, and be given back to another. */
INTERNAL void *new_array(struct workspace *work, uint64_t count, size_t size);

/* NULL is ignored. */
INTERNAL void free_array(struct workspace *work, void *array);

INTERNAL void close_workspace(struct workspace *work);

#endif
