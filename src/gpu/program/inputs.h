/*
 * What a program is told of each quad. It declares its inputs by name, and they are packed into as
 * few attributes and varyings as will hold them. INPUT_AT is a_at as the vertex shader gets it, and
 * v_at as the fragment shader does.
 */
#ifndef SEPGLOW_PROGRAM_INPUTS_H
#define SEPGLOW_PROGRAM_INPUTS_H

#include "gpu/program/key.h"

/* clang-format off */
#define INPUTS(X) \
    X(POSITION, position, 3) \
    /* Passes. */ \
    X(AT, at, 2)               /* the matching point of the image that it reads */ \
    X(SECOND_AT, second_at, 2) /* and of a second one */ \
    X(STRIP, strip, 4)         /* to unpack, the strip's channel; to pack, x is its width */ \
    X(UV01, uv01, 4)           /* four places in the sprite's texture */ \
    X(UV23, uv23, 4) \
    X(COLUMNS, columns, 4)     /* their x, in texels from the frame's centre */ \
    X(ROW, row, 3)             /* their y, then half the frame's size plus half a texel */ \
    X(LIMITS, limits, 4)       /* the centres of the first and last texels that may be read */ \
    /* Sprites. */ \
    X(UV, uv, 2) \
    X(EDGE, edge, 4)           /* texels from the frame's low edges, and to its high ones */ \
    X(FRAME, frame, 2)         /* from -1 to 1 across the frame */ \
    X(UPPER, upper, 4)         /* four taps, worked out from uv */ \
    X(LOWER, lower, 4) \
    /* An item's record: see src/gpu/draw/record.c. POSITION is where its frame's corner goes. */ \
    X(TURN, turn, 4) \
    X(CORNER, corner, 1)       /* 0 to 3: the only input that differs within a quad */ \
    X(COLORS, colors, 4) \
    X(SETTINGS, settings, 4) \
    X(STRENGTH, strength, 1) \
    X(RESOLUTION, resolution, 1) \
    X(OFFSET, offset, 2) \
    X(WIDTH, width, 1)         /* of a live stroke; negated if it is in screen pixels */ \
    X(RANGE, range, 2)         /* of its field: outside, then inside */ \
    X(FRAME_BOX, frame_box, 4) /* these are as in src/gpu/pack/subject.h */ \
    X(IMAGES, images, 4) \
    X(GLOW_FIELD, glow_field, 4) \
    X(STROKE_FIELD, stroke_field, 4) \
    X(HUE_FIELD, hue_field, 4) \
    X(FAR_FIELD, far_field, 4) \
    X(INNER_FIELD, inner_field, 4) \
    X(INSIDE_FIELD, inside_field, 4) \
    X(BEVEL_FIELD, bevel_field, 4) \
    X(PIECE, piece, 4)         /* these three are as in src/gpu/draw/slices.h */ \
    X(STRETCH, stretch, 4) \
    X(GLOW_STRETCH, glow_stretch, 2) \
    X(FILL_SLOPE, fill_slope, 3) /* from a texel to its place along a linear ramp */ \
    X(GLOW_SLOPE, glow_slope, 3) \
    X(STROKE_SLOPE, stroke_slope, 3) \
    X(INNER_SLOPE, inner_slope, 3) \
    /* Places in a kept mask. */ \
    X(IMAGE0, image0, 2) X(IMAGE1, image1, 2) X(IMAGE2, image2, 2) \
    X(IMAGE3, image3, 2) X(IMAGE4, image4, 2) X(IMAGE5, image5, 2) \
    X(BOX, box, 2)             /* from -1 to 1 across its images */ \
    X(GLOW_BOX, glow_box, 2)   /* the same for a moved glow */ \
    X(SOLID_BOX, solid_box, 2) /* and across its frame */ \
    X(LEVEL_MIX, level_mix, 1) /* how much of the smaller level shows */ \
    X(SHRUNK, shrunk, 1) \
    X(LEAK, leak, 1) \
    /* Places in baked fields: see shaders/encoding.glsl. */ \
    X(GLOW_PLACE, glow_place, 4) \
    X(GLOW_DOWN, glow_down, 1) \
    X(HUE_PLACE, hue_place, 2) \
    X(STROKE_PLACE, stroke_place, 4) \
    X(STROKE_DOWN, stroke_down, 1) \
    X(FAR_PLACE, far_place, 4) \
    X(JOIN, join, 4) \
    X(INNER_PLACE, inner_place, 4) \
    X(INSIDE_PLACE, inside_place, 4) \
    X(BESIDE, beside, 1)       /* how far right of the outside stroke's field the inside one's is */ \
    X(BEVEL_PLACE, bevel_place, 2) \
    /* The paint: see shaders/composite.frag. */ \
    X(FOREGROUND, foreground, 4) \
    X(GLOW_COLOR, glow_color, 4) \
    X(STRENGTHS, strengths, 2) \
    X(STROKE_COLOR, stroke_color, 4) \
    X(TINT, tint, 4) \
    X(INTENSITY, intensity, 1) \
    X(PAINT_TINT, paint_tint, 3) \
    X(STROKE_EDGE, stroke_edge, 2) \
    X(INSIDE_EDGE, inside_edge, 2) \
    X(HOLLOW, hollow, 2) \
    X(PIXEL, pixel, 1) \
    X(RIBBON, ribbon, 4)           /* softness, gap, 1 if they are in screen pixels, and the margin */ \
    X(INNER_COLOR, inner_color, 4) \
    X(INNER_STRENGTH, inner_strength, 1) \
    X(INSIDE_COLOR, inside_color, 4) \
    X(LIGHT, light, 2)         /* towards it, times the bevel's depth */ \
    X(LIGHT_COLOR, light_color, 4) \
    X(SHADE_COLOR, shade_color, 4) \
    X(FLASH, flash, 4) \
    X(FLOOR, floor, 1) \
    X(EMISSION, emission, 1) \
    X(KNOCKOUT, knockout, 1)   /* 1 / the paint's, less 1 */ \
    X(OVERLAY, overlay, 1) \
    X(LINEAR, linear, 1)       /* the kept sprite is as in shaders/light.glsl */ \
    X(STRAIGHT, straight, 1) \
    X(FILL_RAMP, fill_ramp, 2) /* these are as in shaders/ramp.glsl */ \
    X(GLOW_RAMP, glow_ramp, 2) \
    X(STROKE_RAMP, stroke_ramp, 2) \
    X(INNER_RAMP, inner_ramp, 2) \
    X(FILL_ALONG, fill_along, 1) \
    X(GLOW_ALONG, glow_along, 1) \
    X(STROKE_ALONG, stroke_along, 1) \
    X(INNER_ALONG, inner_along, 1)
/* clang-format on */

#define INPUT_ENUMERATOR(id, name, size) INPUT_##id,
enum input { INPUTS(INPUT_ENUMERATOR) INPUT_COUNT };
#define INPUT_BIT(id) (1u << INPUT_##id) /* only for those of passes and sprites */

/* How an input travels. Another value in a uniform needs another draw call. */
enum route {
    ROUTE_VARYING,       /* from an attribute to the fragment shader */
    ROUTE_ATTRIBUTE,     /* only as far as the vertex shader */
    ROUTE_SHORTS,        /* the same, as four 16-bit whole numbers */
    ROUTE_DERIVED,       /* from the vertex shader on */
    ROUTE_UNIFORM,       /* in the fragment shader's u_paint */
    ROUTE_VERTEX_UNIFORM /* in the vertex shader's u_record */
};

enum {
    MAX_DECLARED = 80,
    MAX_PAINT_VECTORS = 14,
    MAX_RECORD_VECTORS = 12,
    /* Inputs are assembled in an array of floats: the attributes, then the two uniforms, then a
     * place for values that the program does not take. */
    PAINT_OFFSET = 4 * MAX_ATTRIBUTES,
    RECORD_OFFSET = PAINT_OFFSET + 4 * MAX_PAINT_VECTORS,
    SPARE_OFFSET = RECORD_OFFSET + 4 * MAX_RECORD_VECTORS,
    VERTEX_FLOATS = SPARE_OFFSET + 4
};

struct declared {
    uint8_t input, size, route;
    uint8_t varying; /* its first float among the varyings */
};

struct input_layout {
    uint8_t offsets[INPUT_COUNT];
    int attributes;       /* of four floats */
    int short_attributes; /* which follow them */
    int floats;           /* the room that all those take */
    int varyings, paint_vectors, record_vectors;
    bool instanced; /* one set of attributes serves a quad, and one more has its corners */
    bool tint_last; /* the colours are uniforms, so the fragment shader tints its result */
    int count;
    struct declared declared[MAX_DECLARED];
};

/* A size of 0 stands for the input's usual one. */
INTERNAL void declare_input(struct input_layout *layout, enum input input, int size,
                            enum route route);

/* Declares what sprite() reads. Passes give it as ROUTE_VARYING, and items as ROUTE_DERIVED. */
INTERNAL void declare_sprite(struct input_layout *layout, enum sampling sampling, enum route route);

/* Places what has been declared. False if the GPU has no room for it. */
INTERNAL bool pack_inputs(struct input_layout *layout, const struct gpu *gpu);

INTERNAL const char *input_name(enum input input);

static inline bool has_input(const struct input_layout *layout, enum input input)
{
    return layout->offsets[input] != SPARE_OFFSET;
}

#endif
