/* A GL that accepts everything and draws nothing, for tests of what is asked of one. */
#ifndef SEPGLOW_TEST_NULL_GL_H
#define SEPGLOW_TEST_NULL_GL_H

#include <sepglow/sepglow.h>
#include <stdbool.h>

typedef struct null_gl_settings {
    int vectors; /* of attributes and of varyings */
    int max_size;
    /* May be NULL. */
    void (*on_source)(bool fragment, int count, const char *const *pieces);
    const char *version, *extensions;
} null_gl_settings;

extern null_gl_settings null_gl;

/* NULL on failure. */
sepglow_context *null_context(uint32_t flags);

#endif
