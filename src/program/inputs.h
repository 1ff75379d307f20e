/*
 * What a vertex hands to a fragment shader. A program declares its inputs by name, and they are
 * packed into as few attributes and varyings as will hold them. In a shader, INPUT_AT is v_at,
 * and the INPUT_COLOR of layer 2 is v_color2.
 */
#ifndef SEPGLOW_PROGRAM_INPUTS_H
#define SEPGLOW_PROGRAM_INPUTS_H

#include "program/key.h"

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
    X(BOX, box, 2)             /* from -1 to 1 across a kept mask's images */ \
    X(LEVEL_MIX, level_mix, 1) /* how much of the smaller level shows */ \
    X(FOREGROUND, foreground, 4) \
    X(FLASH, flash, 3) \
    X(TINT, tint, 4) \
    /* From here on there is one for each image or layer. */ \
    X(IMAGE, image, 2) \
    X(PLACE, place, 4)         /* in its field: see shaders/encoding.glsl */ \
    X(DOWN, down, 1)           /* from -1 to 1 down a field of strips */ \
    X(BESIDE, beside, 1)       /* how far right of another layer's field its own lies */ \
    X(SECOND, second, 4)       /* in its second field */ \
    X(MOVED_BOX, moved_box, 2) \
    X(TIERS, tiers, 4) \
    X(STRENGTH, strength, 2) \
    X(FLOOR, floor, 1) \
    X(EDGES, edges, 4) \
    X(HOLLOW, hollow, 2) \
    X(SHRUNK, shrunk, 1) \
    X(LEAK, leak, 1) \
    X(COLOR, color, 4) \
    X(INTENSITY, intensity, 1) \
    X(RAMP, ramp, 3) \
    X(RAMP_AT, ramp_at, 1)
/* clang-format on */

#define INPUT_ENUMERATOR(id, name, size) INPUT_##id,
enum input { INPUTS(INPUT_ENUMERATOR) INPUT_COUNT, FIRST_INDEXED_INPUT = INPUT_IMAGE };
#define INPUT_BIT(id) (1u << INPUT_##id)

/* How an input travels. */
enum route {
    ROUTE_VARYING,
    ROUTE_COLOR,     /* the same, at 12 bits a part, so that it takes half the attribute room */
    ROUTE_ATTRIBUTE, /* only as far as the vertex shader */
    ROUTE_DERIVED,   /* from the vertex shader on */
    ROUTE_UNIFORM    /* in u_paint, so that another value needs another draw call */
};

enum {
    MAX_DECLARED = 56,
    MAX_PAINT_VECTORS = 14,
    /* A vertex is assembled in an array of floats: its attributes, then u_paint, then a place
     * for values that the program does not take. */
    PAINT_OFFSET = 4 * MAX_ATTRIBUTES,
    SPARE_OFFSET = PAINT_OFFSET + 4 * MAX_PAINT_VECTORS,
    VERTEX_FLOATS = SPARE_OFFSET + 4
};

struct declared {
    uint8_t input, index, size, route;
    uint8_t varying; /* its first float among the varyings */
};

struct input_layout {
    int count;
    struct declared declared[MAX_DECLARED];
    int attributes, varyings, paint_vectors;
    uint8_t offsets[INPUT_COUNT][MAX_LAYERS];
};

/* A size of 0 stands for the input's usual one. */
INTERNAL void declare_input(struct input_layout *layout, enum input input, int index, int size,
                            enum route route);

/* Places what has been declared. False if the GPU has no room for it. */
INTERNAL bool pack_inputs(struct input_layout *layout, const struct gpu *gpu);

INTERNAL const char *input_name(enum input input);

static inline bool has_input(const struct input_layout *layout, enum input input, int index)
{
    return layout->offsets[input][index] != SPARE_OFFSET;
}

#endif
