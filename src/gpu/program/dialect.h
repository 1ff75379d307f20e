/* What a GL asks of the shaders that it is given. */
#ifndef SEPGLOW_PROGRAM_DIALECT_H
#define SEPGLOW_PROGRAM_DIALECT_H

#include "common.h"

enum dialect { GLSL_ES_100, GLSL_ES_300, GLSL_120, GLSL_130, GLSL_150 };

/* Every GL has the fewer of vec4 attributes and varyings; programs use up to the more. */
enum { FEWEST_VECTORS = 8, MAX_ATTRIBUTES = 16, MAX_VARYINGS = 16 };

/* How a fragment shader gets dFdx() and dFdy(). WebGL 2 gives GLSL ES 1.00 no way. */
enum derivatives { DERIVATIVES_NONE, DERIVATIVES_CORE, DERIVATIVES_EXTENSION, DERIVATIVES_ES_300 };

struct gpu {
    enum dialect dialect;
    enum derivatives derivatives;
    bool highp, instancing;
    int attributes, varyings; /* how many vec4s a program may use */
};

#endif
