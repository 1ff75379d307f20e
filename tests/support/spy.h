/* A GL loader that counts what sepglow does, and can make it fail. */
#ifndef TEST_SPY_H
#define TEST_SPY_H

#include "rig.h"

typedef struct spy_record {
    int draws, framebuffer_binds, compiles, allocations, queries, deletions;
    int objects; /* made less deleted */

    /* Counts down at every call that can fail; the one that takes it to 0 fails. */
    int fail_in;
    bool no_extensions;   /* so ES 2.0 has no vertex array objects */
    int max_texture_size; /* 0: the GL's own */
} spy_record;

extern _Thread_local spy_record spy;

sepglow_proc spy_loader(void *user, const char *name);

/* Counts down spy.fail_in. */
bool spy_fails(void);

#endif
