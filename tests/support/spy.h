/* A GL loader that counts what sepglow does, and can make it fail. */
#ifndef TEST_SPY_H
#define TEST_SPY_H

#include "rig.h"

enum { SHADER_ROOM = 1 << 16 };

typedef struct spy_record {
    int draws, framebuffer_binds, compiles, allocations, queries, deletions;
    int base_levels; /* that were set */
    int objects;     /* made less deleted */

    /* Counts down at every call that can fail; the one that takes it to 0 fails. */
    int fail_in;
    bool no_extensions;   /* so ES 2.0 has no vertex array objects */
    int max_texture_size; /* 0: the GL's own */
    int max_vectors;      /* of attributes and of varyings; 0: the GL's own */
    /* If set, may change each shader's text, which has room for SHADER_ROOM bytes. */
    void (*rewrite)(char *text, bool fragment);
    /* If set, the loader gives `replacement`, which may be NULL, for the function of this name. */
    const char *replaced;
    sepglow_proc replacement;
} spy_record;

extern _Thread_local spy_record spy;

sepglow_proc spy_loader(void *user, const char *name);

/* For spy.rewrite: replaces every `old` in the text. */
void replace_all(char *text, const char *old, const char *with);

/* Counts down spy.fail_in. */
bool spy_fails(void);

#endif
