/* A key names one program. Keys have no padding, so memcmp() compares two. */
#ifndef SEPGLOW_PROGRAM_KEY_H
#define SEPGLOW_PROGRAM_KEY_H

#include "program/dialect.h"

#include <string.h>

/* How a sprite is read. Each has its snippet, shaders/sprite_*.glsl. */
enum sampling {
    SAMPLE_NONE,
    SAMPLE_ALIGNED,      /* each texel lands on one pixel */
    SAMPLE_NEAREST,      /* one texel, or none outside the frame */
    SAMPLE_CLAMPED,      /* by the texture's filter, stopping at the frame's last texels */
    SAMPLE_FOUR_TAPS,    /* bilinear by hand, for straight alpha */
    SAMPLE_VARYING_TAPS, /* the same with no computed coordinate, for mediump */
    SAMPLE_KEPT          /* from the mask's own copy */
};

struct sprite_key {
    uint8_t sampling;
    uint8_t channels; /* SEPGLOW_CHANNELS_* */
    uint8_t straight, nearest, solid;
};

static inline int sprite_samples(struct sprite_key key)
{
    return key.sampling == SAMPLE_FOUR_TAPS || key.sampling == SAMPLE_VARYING_TAPS ? 4 : 1;
}

/* How a baked field is stored. See shaders/encoding.glsl. */
enum encoding {
    ENCODING_NONE,
    ENCODING_STRIPS, /* at full size, cut into four upright strips, one in each channel */
    ENCODING_GAINS,  /* reduced, and at four gains */
    ENCODING_ROOTS,  /* a premultiplied colour, as square roots */
    ENCODING_PARTS,  /* as four parts that add up to it */
    ENCODING_SLOPES  /* a vector: rg less ba */
};

/* How a kept mask stores a field in the channels of an image. See shaders/packing.glsl. */
enum packing {
    PACKING_NONE,
    PACKING_FINE,   /* one channel resolves faint values */
    PACKING_HALVES, /* two equal parts */
    PACKING_PARTS,  /* four equal parts, which take a whole image */
    PACKING_SPLIT   /* what shows beside the sprite, and what lies under it */
};

/* How a field becomes coverage. */
enum coverage {
    COVERAGE_NONE, /* the layer is not in use */
    COVERAGE_AS_IS,
    COVERAGE_STRENGTH, /* scaled, and held at 1 */
    COVERAGE_LIGHT,    /* the same, once for its light and once for its cover */
    COVERAGE_EDGES,    /* the field is a distance, and this is the band between two */
    COVERAGE_SLOPES    /* the field is a slope, which faces the light or is in shade */
};

struct layer_key {
    uint8_t coverage;
    uint8_t painted; /* on the sprite; otherwise it lies under it */
    uint8_t blocky;  /* it is not filtered if the sprite is not */
    uint8_t hollow;  /* its band stops under the sprite's edge */
    /* For reading baked fields. */
    uint8_t encoding;
    uint8_t second; /* that of a further field: ROOTS for its hue, PARTS for far distances */
    uint8_t beside; /* 1 + a layer whose field has the same layout, or 0 */
    /* For reading and writing a kept mask. Image 0 is the sprite. */
    uint8_t packing, image, channel;
    uint8_t hue_image;
    /* What a paint asks for. */
    uint8_t moved, ramp, floored;
};

/* Those under the sprite count upwards, and so do those painted on it. */
enum { MAX_LAYERS = 4, MAX_IMAGES = 4 };

/* Of the texture that holds ramps, one to a row. */
enum { RAMP_SIDE = 256 };

enum output {
    OUTPUT_PREMULTIPLIED,
    OUTPUT_STRAIGHT,
    OUTPUT_DEPTH, /* nothing but the depth of opaque pixels */
    OUTPUT_KEPT   /* plus n: image n of a kept mask */
};

struct program_key {
    const struct shader *shader;
    uint32_t inputs; /* beyond the shader's own */
    uint16_t taps;
    uint8_t options; /* a bit for each that the shader names */
    struct sprite_key sprite;
    uint8_t output;
    uint8_t flash;
    uint8_t levels;  /* how many of a shrunk kept mask's are read, 1 or 2; otherwise 0 */
    uint8_t clipped; /* quads pass the edges of a kept mask's images */
    struct layer_key layers[MAX_LAYERS];
};

ASSERT_ENDS_WITH(struct program_key, layers);

static inline bool same_key(const struct program_key *a, const struct program_key *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

#endif
