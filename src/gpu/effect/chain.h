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

#include "geometry.h"
#include "gpu/program/arguments.h"

/* The longest chain has 29 steps: a wide glow that a wide diamond stroke of an extruded shape
 * casts, and a negative spread shrinks. */
enum { MAX_STEPS = 32, WORK_TEXTURES = 3, NO_STEP = -1 };

/* Effect n reads field 2n, and perhaps a second one, 2n + 1. */
enum { FIELD_COUNT = 2 * EFFECT_COUNT, NO_FIELD = -1 };

/* What a step has on its first texture unit. */
enum reading { READS_STEP, READS_ALPHA, READS_COLOR, READS_SURVEY };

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
    int move_x, move_y;     /* or to the point this far back from its own */
    int samples;            /* per texel written */
    bool packed;            /* it writes four strips */
    bool linear;            /* it samples between texels */
    bool inverts;           /* it turns emptiness into 1, so no area can be skipped */
    bool multiplies;        /* it scales what an earlier step left in its field */
    bool trims;             /* it does that only where the sprite is */
    bool reads_peak;        /* on its second texture unit: the sprite's greatest alpha */
};

/* What a chain sees of the sprite. */
struct silhouette {
    float threshold;
    bool follows_peak; /* the threshold is one of alpha divided by its greatest */
    struct point sweep;
};

/* How a picture holds the radii of discs. See shaders/seed.frag. */
struct discs {
    float radius; /* at depth 0 */
    float scale, bias;
    bool squared;
    bool of_complement; /* of the picture that it is made from */
};

struct seed {
    int step; /* 0 for none */
    struct discs discs;
};

struct chain {
    bool highp;
    int field; /* whose strips its pictures have */
    struct silhouette silhouette;
    int shift_x, shift_y; /* it sees the sprite moved by this much */
    struct seed seed;     /* the latest picture of discs, if that is in strips */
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

/* Where a texel's four pixels lie in the sprite's frame. */
#define FRAME_INPUTS (INPUT_BIT(COLUMNS) | INPUT_BIT(ROW))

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
INTERNAL void add_gather(struct chain *chain, bool invert);

/* Starts afresh from the sprite's alpha or its complement, and says where its contour lies. */
INTERNAL struct contour add_silhouette(struct chain *chain, bool invert);

/* Gives the first step, a plain gather, an apron. The steps that read it learn where the frame is.
 */
INTERNAL void add_apron(struct chain *chain);

/* Appends a step that takes the greater of the last picture and an earlier step's, or with `invert`
 * the complement of that. */
INTERNAL void add_merge(struct chain *chain, int other, bool invert);

INTERNAL struct contour contour_at(float threshold, bool inverted);

static inline struct step *last_step(struct chain *chain)
{
    return &chain->steps[chain->count - 1];
}

static inline bool is_swept(const struct chain *chain)
{
    return chain->silhouette.sweep.x != 0 || chain->silhouette.sweep.y != 0;
}

/* Gives each picture a work texture that nothing still to be read is in. */
INTERNAL void assign_textures(struct chain *chain);

#endif
