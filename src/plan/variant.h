/* A variant names one program: a shader, a tap count, and the #defines that are set. */
#ifndef SEPGLOW_VARIANT_H
#define SEPGLOW_VARIANT_H

#include "program/dialect.h"

typedef uint32_t sg_variant;

typedef enum sg_shader {
    SG_GATHER,
    SG_GRID,
    SG_BLUR_FINE,
    SG_REDUCE,
    SG_BLUR,
    SG_RING,
    SG_DILATE,
    SG_SEED,
    SG_HAIRLINE,
    SG_ROUND,
    SG_ROWS,
    SG_COLUMNS,
    SG_REFINE,
    SG_RIM,
    SG_COMPOSITE,
    SG_SHADER_COUNT
} sg_shader;

/* Each is defined as 0 or 1 in every shader, under its name without the prefix. */
enum {
    /* How the sprite is read. */
    SG_RED = 1 << 0,
    SG_ALPHA = 1 << 1,
    SG_BGRA = 1 << 2,
    SG_STRAIGHT = 1 << 3,
    SG_ALIGNED = 1 << 4, /* each texel lands on one pixel */
    SG_NEAREST = 1 << 5,
    SG_FOUR_TAPS = 1 << 6,
    SG_UNTOUCHED = 1 << 7, /* the four taps come straight from varyings */
    /* What the composite draws. */
    SG_GLOW = 1 << 8,
    SG_GLOW_GAINS = 1 << 9,
    SG_STROKE = 1 << 10,
    SG_INSIDE = 1 << 11,
    SG_INNER = 1 << 12,
    SG_INNER_GAINS = 1 << 13,
    SG_SINGLE_PASS = 1 << 14,
    SG_UNPREMULTIPLY = 1 << 15,
    /* Off-screen passes. */
    SG_HALVE = 1 << 16,
    SG_MERGE = 1 << 17,
    SG_EXTRA = 1 << 18,
    SG_LAST = 1 << 19,
    SG_WIDE = 1 << 20,
    SG_VERTICAL = 1 << 21,
    SG_FLAG_COUNT = 22
};

static inline sg_variant sg_make_variant(sg_shader shader, int taps, uint32_t flags)
{
    return (uint32_t)shader << 28 | (uint32_t)taps << 23 | flags;
}

static inline sg_shader sg_shader_of(sg_variant variant)
{
    return (sg_shader)(variant >> 28);
}

static inline int sg_taps_of(sg_variant variant)
{
    return (int)(variant >> 23 & 31);
}

_Static_assert(SG_FLAG_COUNT <= 23 && SG_SHADER_COUNT <= 16, "a variant must fit in 32 bits");

enum { SG_MAX_UNIFORMS = 10, SG_MAX_ARGS = 14 };

/* Every uniform but the matrix and the samplers is a vec4, or an array of them. */
typedef struct sg_vec4 {
    float x, y, z, w;
} sg_vec4;

typedef struct sg_uniform {
    const char *name;
    int count;
} sg_uniform;

/* A shader's uniforms, in the order of a pass's arguments. Unused entries have no name. */
INTERNAL const sg_uniform *sg_uniforms(sg_shader shader);

/* Bit i is set if vertices carry the vec4 attribute a_i. They are stored in that order. */
INTERNAL unsigned sg_attributes(sg_variant variant);
INTERNAL size_t sg_vertex_vectors(sg_variant variant);

/* The text of one stage, in pieces. The first piece points into the struct. */
typedef struct sg_source {
    char preamble[1024];
    const char *pieces[5];
    int count;
} sg_source;

INTERNAL void sg_vertex_source(sg_source *source, sg_variant variant, enum dialect dialect);
INTERNAL void sg_fragment_source(sg_source *source, sg_variant variant, enum dialect dialect,
                                 bool highp);
INTERNAL const char *sg_shader_name(sg_shader shader);

#endif
