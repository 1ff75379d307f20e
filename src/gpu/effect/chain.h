/*
 * A chain of steps bakes a field. It starts at the sprite, and each step reads the picture of an
 * earlier one and writes a scratch texture or a field of the mask. Nothing here depends on a
 * sprite.
 *
 * Lengths are in mask pixels: texels times the resolution. Most pictures are packed: each
 * is cut into four upright strips, one in each channel, so one sample serves four pixels.
 */
#ifndef SEPGLOW_EFFECT_CHAIN_H
#define SEPGLOW_EFFECT_CHAIN_H

#include "gpu/program/arguments.h"

/* The longest chain has 24 steps: a wide glow that a wide diamond stroke casts, and a negative
 * spread shrinks. */
enum { MAX_STEPS = 28, WORK_TEXTURES = 3, NO_STEP = -1 };

/* Effect n reads field 2n, and perhaps a second one, 2n + 1. */
enum { FIELD_COUNT = 2 * EFFECT_COUNT, NO_FIELD = -1 };

/* What a step has on its first texture unit. */
enum reading { READS_STEP, READS_ALPHA, READS_COLOR };

struct step {
    struct program_key key; /* less what the sprite decides */
    struct arguments arguments;
    enum reading reads;
    int input;              /* for READS_STEP, the step that wrote it */
    int second;             /* a step whose picture it reads texel for texel, or NO_STEP */
    int field;              /* that it writes; NO_FIELD for a work texture */
    int texture;            /* which work texture */
    int pitch_x, pitch_y;   /* pixels per texel of the picture that it writes */
    float reach_x, reach_y; /* it reads the texels whose centres lie this close to its own */
    int samples;            /* per texel written */
    bool packed;            /* it writes four strips */
    bool linear;            /* it samples between texels */
    bool inverts;           /* it turns emptiness into 1, so no area can be skipped */
};

struct chain {
    bool highp;
    int field;            /* whose strips its pictures have */
    bool multiplies;      /* it scales what an earlier chain left in the field */
    int shift_x, shift_y; /* it sees the sprite moved by this much */
    int count;
    struct step steps[MAX_STEPS];
};

/* Where the silhouette starts in a picture of alpha. */
struct contour {
    float level;
    float cutoff;  /* the same, between two 8-bit steps */
    bool inverted; /* the picture holds the complement */
};

/* A shader that reads the previous picture through shaders/filter.glsl. */
#define FILTER_SHADER(id) .name = #id, .files = {filter_glsl, id##_frag}, .inputs = INPUT_BIT(AT)

/* Appends a step that reads the last one, and keeps its pitch and packing. */
INTERNAL struct step *add_step(struct chain *chain, const struct shader *shader, int taps,
                               int samples);

/* The same for a step that reads up to `reach` texels away along one axis. Its shader has the
 * uniform u_along: see shaders/filter.glsl. */
INTERNAL struct step *add_axis_step(struct chain *chain, const struct shader *shader, int taps,
                                    int samples, bool vertical, int reach);

/* A shader is compiled for a few numbers of taps, so that a growing length needs few programs.
 * Returns the first of `sizes` that holds `taps`, as the last one must. */
INTERNAL int padded_taps(int taps, const int *sizes);

/* Appends a step that reads the sprite's alpha, or with `invert` its complement. If there are
 * steps already, alpha is first raised to their result. */
INTERNAL struct step *add_gather(struct chain *chain, bool invert);

/* Starts afresh from the sprite's alpha or its complement, and says where its contour lies. */
INTERNAL struct contour add_silhouette(struct chain *chain, float threshold, bool invert);

INTERNAL struct contour contour_at(float threshold, bool inverted);

/* Gives each picture a work texture that nothing still to be read is in. */
INTERNAL void assign_textures(struct chain *chain);

#endif
