/* What WebGL needs beyond OpenGL ES. Outside WebAssembly, all of this is plain GL. */
#ifndef SEPGLOW_GL_WEBGL_H
#define SEPGLOW_GL_WEBGL_H

#include "gpu/gl/api.h"

#ifdef __wasm__
enum { IN_WEBGL = 1 };
#else
enum { IN_WEBGL = 0 };
#endif

enum { GL_UNPACK_FLIP_Y_WEBGL = 0x9240, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241 };

/* A name that binds the same object again, even if JavaScript made it. 0 if nothing is bound. */
INTERNAL int bound_object(const struct gl *gl, unsigned binding);

/* The same, for the buffer of a vertex attribute. */
INTERNAL int attribute_buffer(const struct gl *gl, unsigned attribute);

/* Makes a listed extension usable, and says whether it is. `name` starts with "GL_". */
INTERNAL bool enable_extension(const char *name);

#endif
