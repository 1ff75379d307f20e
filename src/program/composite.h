/* The composite: shaders/composite.frag, with a few statements for each layer in the key. */
#ifndef SEPGLOW_PROGRAM_COMPOSITE_H
#define SEPGLOW_PROGRAM_COMPOSITE_H

#include "program/source.h"

INTERNAL const struct shader *composite_shader(void);

/* In key.options: the tint and the foreground are white, and the sprite is shown. */
enum { COMPOSITE_UNTINTED = 1 };

static inline int levels_read(const struct program_key *key)
{
    return MAX(key->levels, 1);
}

/* Texture reads for each pixel. */
INTERNAL int composite_samples(const struct program_key *key);

#endif
