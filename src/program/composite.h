/* The composite: shaders/composite.frag, with a few statements for each layer in the key. */
#ifndef SEPGLOW_PROGRAM_COMPOSITE_H
#define SEPGLOW_PROGRAM_COMPOSITE_H

#include "program/source.h"

INTERNAL const struct shader *composite_shader(void);

/* A bit for each image of a kept mask that the layers read where the sprite is read. */
INTERNAL unsigned unmoved_images(const struct program_key *key);

/* Texture reads for each pixel. */
INTERNAL int composite_samples(const struct program_key *key);

#endif
