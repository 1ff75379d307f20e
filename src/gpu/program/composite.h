/* The programs that draw items: shaders/item.vert and composite.frag, set up for a key. */
#ifndef SEPGLOW_PROGRAM_COMPOSITE_H
#define SEPGLOW_PROGRAM_COMPOSITE_H

#include "gpu/program/source.h"

/* A record holds colours as 12-bit numbers. With this for 1, those of 8 bits stay exact. */
enum { FULL_COLOR = 255 * 16 };

/*
 * Mixing two mipmap levels doubles the samples, so each serves alone for a while on both sides of
 * its own scale. These are in hundredths of an octave, and keep a line's ink within 0.75 to 1.3 of
 * its true amount.
 */
enum { ALONE_BEFORE = 15, ALONE_AFTER = 20, FIRST_ALONE_AFTER = 48 };

INTERNAL const struct shader *composite_shader(void);

/* The `extend` of a shader that takes an item's record, and brings its own fragment files. */
INTERNAL void extend_for_items(struct source *source, const struct program_key *key,
                               const struct input_layout *layout, bool fragment);

/* Says how the key's effects are stored, for shaders/fields.glsl and images.glsl. */
INTERNAL void define_effects(struct source *source, const struct program_key *key);

/* Texture reads for each pixel: of baked fields, and of a whole composite. */
INTERNAL int field_samples(const struct program_key *key);
INTERNAL int composite_samples(const struct program_key *key);

#endif
