/* A key names one program. Keys have no padding, so memcmp() compares two. */
#ifndef SEPGLOW_PROGRAM_KEY_H
#define SEPGLOW_PROGRAM_KEY_H

#include "gpu/program/dialect.h"

#include <string.h>

/* How a sprite is read. Each has its snippet, shaders/sprite_*.glsl. */
enum sampling {
    SAMPLE_NONE,
    SAMPLE_ALIGNED,     /* each texel lands on one pixel */
    SAMPLE_NEAREST,     /* one texel, or none outside the frame */
    SAMPLE_CLAMPED,     /* by the texture's filter, stopping at the frame's last texels */
    SAMPLE_FOUR_TAPS,   /* bilinear by hand, for straight alpha */
    SAMPLE_VARYING_TAPS /* the same with no computed coordinate, for mediump */
};

struct sprite_key {
    uint8_t sampling;
    uint8_t channels; /* SEPGLOW_CHANNELS_* */
    uint8_t straight, nearest, solid;
};

static inline int sprite_samples(struct sprite_key key)
{
    bool by_hand = key.sampling == SAMPLE_FOUR_TAPS || key.sampling == SAMPLE_VARYING_TAPS;
    return by_hand ? 4 : key.sampling != SAMPLE_NONE;
}

/* The same key for a sprite whose texels each land on one pixel. */
static inline struct sprite_key aligned_key(struct sprite_key key)
{
    return (struct sprite_key){SAMPLE_ALIGNED, key.channels, key.straight, false, false};
}

/* How a mask's own copy of its sprite is read. All 0 if there is none. */
struct kept_key {
    uint8_t in_use, nearest, solid, mipmapped;
};

/* How a baked field is stored. See shaders/encoding.glsl. */
enum encoding {
    ENCODING_NONE,
    ENCODING_STRIPS, /* at full size, cut into four upright strips, one in each channel */
    ENCODING_GAINS,  /* reduced, and at four gains */
    ENCODING_EITHER, /* for a program: strips or gains, as each item says */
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
    COVERAGE_NONE, /* the effect is not in use */
    COVERAGE_AS_IS,
    COVERAGE_STRENGTH, /* scaled, and held at 1 */
    COVERAGE_LIGHT,    /* the same, once for its light and once for its cover */
    COVERAGE_EDGES,    /* the field is a distance, and this is the ribbon between two */
    COVERAGE_SLOPES    /* the field is a slope, which faces the light or is in shade */
};

/* The stroke and the glow lie under the sprite, and the others are painted on it. */
enum { GLOW_EFFECT, STROKE_EFFECT, INNER_EFFECT, INSIDE_EFFECT, BEVEL_EFFECT, EFFECT_COUNT };

struct effect_key {
    uint8_t coverage;
    uint8_t hollow; /* its ribbon stops under the sprite's edge */
    /* For reading baked fields. */
    uint8_t encoding;
    uint8_t second; /* that of a further field: ROOTS for its hue, PARTS for far distances */
    uint8_t beside; /* of an inside stroke: its field is laid out as the outside one's */
    /* For reading and writing a kept mask. Image 0 is the sprite. */
    uint8_t packing, image, channel;
    uint8_t hue_image;
};

enum { MAX_IMAGES = 6 };

/* A blocky sprite is moved by this part of a texel. That decides for one texel when a pixel lies
 * exactly between two. */
enum { TIE_PARTS = 128 };

/* Empty texels around each image of a kept mask. */
enum { GUTTER = 2 };

/* Of the texture that holds ramps, one to a row. */
enum { RAMP_SIDE = 256 };

/* How much of a paint a program draws. Each has all of the one before. */
enum tier {
    TIER_LEAN, /* what the mask stores, in plain colours, tinted */
    TIER_RICH, /* a flash, a kept glow's offset, a nine-slice and so on */
    TIER_FULL  /* ramps and a fill too */
};

enum purpose {
    FOR_ANY_TARGET,
    FOR_DEPTH,     /* it writes nothing but the depth of opaque pixels */
    FOR_FLATTENING /* it takes no linear light, straight output or lengths in screen pixels */
};

struct program_key {
    const struct shader *shader;
    uint32_t inputs; /* beyond the shader's own */
    uint16_t taps;
    uint8_t options; /* a bit for each that the shader names */
    struct sprite_key sprite;
    /* The rest is for reading masks. */
    struct kept_key kept;
    uint8_t tier;
    uint8_t shortcut; /* the sprite is aligned, or one mipmap level is read in place of two */
    uint8_t purpose;
    struct effect_key effects[EFFECT_COUNT];
};

ASSERT_ENDS_WITH(struct program_key, effects);

static inline bool same_key(const struct program_key *a, const struct program_key *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline struct sprite_key sprite_read(const struct program_key *key)
{
    return key->shortcut && !key->kept.in_use ? aligned_key(key->sprite) : key->sprite;
}

/* The encoding with which a program reads an effect whatever its radius. */
static inline uint8_t any_radius(uint8_t encoding, int effect)
{
    bool blurred = effect == GLOW_EFFECT || effect == INNER_EFFECT;
    bool by_radius = encoding == ENCODING_STRIPS || encoding == ENCODING_GAINS;
    return blurred && by_radius ? ENCODING_EITHER : encoding;
}

static inline bool has_effect(const struct program_key *key, int effect)
{
    return key->effects[effect].coverage != COVERAGE_NONE;
}

static inline bool is_live(const struct program_key *key)
{
    return key->effects[STROKE_EFFECT].coverage == COVERAGE_EDGES;
}

#endif
