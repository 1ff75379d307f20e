/*
 * A recipe as chains of steps. A chain starts at the sprite, and each step reads the image of an
 * earlier one and writes a scratch texture or a field of the mask. Nothing here depends on a
 * sprite.
 *
 * Lengths are in mask pixels: texels times the resolution. Most images are packed: the picture
 * is cut into four upright strips, one in each channel, so one sample serves four pixels.
 */
#ifndef SEPGLOW_CHAIN_H
#define SEPGLOW_CHAIN_H

#include "plan/variant.h"

enum { SG_MAX_STEPS = 16, SG_MAX_CHAINS = 5, SG_STEP_ARGS = 6 };

typedef enum sg_field_id {
    SG_FIELD_GLOW,
    SG_FIELD_STROKE,
    SG_FIELD_INSIDE,
    SG_FIELD_INNER,
    SG_FIELD_COUNT,
    SG_NO_FIELD = SG_FIELD_COUNT
} sg_field_id;

typedef struct sg_step {
    sg_variant variant;
    int input;                  /* the step whose image it reads; nearly always the one before */
    sg_field_id field;          /* that it writes; SG_NO_FIELD for a scratch texture */
    int pitch_x, pitch_y;       /* pixels per texel of the image that it writes */
    float reach_x, reach_y;     /* it reads the texels whose centres lie this close to its own */
    int samples;                /* per texel written */
    bool packed;                /* it writes four strips */
    bool linear;                /* it samples between texels */
    bool inverts;               /* it turns emptiness into 1, so no area can be skipped */
    sg_vec4 args[SG_STEP_ARGS]; /* the shader's uniforms after u_texel */
} sg_step;

typedef struct sg_chain {
    sg_field_id field; /* whose strips its images have */
    bool multiplies;   /* it scales what an earlier chain left in the field */
    int count;
    sg_step steps[SG_MAX_STEPS];
} sg_chain;

/* What the chains that write a field ask of it. */
typedef struct sg_field_shape {
    bool used;
    int reach_x, reach_y; /* past the source */
    int align;            /* the coarsest pitch on the way; strips start at multiples of it */
    int pitch;            /* 1: packed at full size; more: reduced, and stored at four gains */
} sg_field_shape;

typedef struct sg_chains {
    float resolution;
    uint32_t effects; /* the composite's flags */
    sg_field_shape shapes[SG_FIELD_COUNT];
    int count;
    sg_chain chains[SG_MAX_CHAINS];
} sg_chains;

INTERNAL void sg_make_chains(sg_chains *chains, const sepglow_recipe *recipe, bool highp);

/* The lengths at or just below which a chain changes its form, in rising order. */
/* From reduction() in glow.c and the wide stroke in stroke.c, the latter at both positions. */
static const float sg_regime_tops[12] = {9.999f,  16,       29.999f,  31.999f,  32,       59.999f,
                                         63.999f, 119.999f, 127.999f, 239.999f, 255.999f, 479.999f};

/* ---- For the files that add steps ---- */

/* Appends a step that keeps the pitch and packing of the one before. */
INTERNAL sg_step *sg_add_step(sg_chain *chain, sg_variant variant, int samples);

/* The same for a step that reads up to `reach` texels away along one axis. */
INTERNAL sg_step *sg_add_axis_step(sg_chain *chain, sg_variant variant, int samples, bool vertical,
                                   int reach);

/* Appends a step that reads the sprite's alpha, or with `invert` its complement. */
INTERNAL sg_step *sg_add_gather(sg_chain *chain, uint32_t flags, bool invert);

/* The least that a tap of an outside ring must read. */
INTERNAL float sg_ring_cutoff(float threshold);

/* The grid kernel's offset for k = i - 5. */
INTERNAL float sg_grid_offset(float radius, int i);

INTERNAL void sg_add_grid(sg_chain *chain, float radius);

/* If the chain has steps already, it blurs the larger of their result and the alpha. */
INTERNAL void sg_add_gaussian(sg_chain *chain, float radius, bool invert, bool highp);

/* An outside ring12 stroke from the alpha that the chain's first step has gathered. */
INTERNAL void sg_add_ring_branch(sg_chain *chain, float width, float threshold);

/* The dilation of the silhouette, or with `invert` of its complement. */
INTERNAL void sg_add_dilation(sg_chain *chain, uint32_t shape, float width, float threshold,
                              bool invert);

#endif
