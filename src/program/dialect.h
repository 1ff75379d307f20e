/* What a GL asks of the shaders that it is given. */
#ifndef SEPGLOW_PROGRAM_DIALECT_H
#define SEPGLOW_PROGRAM_DIALECT_H

#include "common.h"

enum dialect { GLSL_ES_100, GLSL_120, GLSL_130, GLSL_150 };

/* Every GL has the fewer of vec4 attributes and varyings; programs use up to the more. */
enum { FEWEST_VECTORS = 8, MAX_ATTRIBUTES = 12, MAX_VARYINGS = 15 };

struct gpu {
    enum dialect dialect;
    bool highp;
    int attributes, varyings; /* how many vec4s a program may use */
};

#endif
