/* The part of OpenGL that sepglow uses, declared here so that building needs no GL header. */
#ifndef SEPGLOW_GL_API_H
#define SEPGLOW_GL_API_H

#include "gpu/program/dialect.h"

#if defined(_WIN32) && !defined(_WIN64)
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

enum {
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_LESS = 0x0201,
    GL_LEQUAL = 0x0203,
    GL_GREATER = 0x0204,
    GL_GEQUAL = 0x0206,
    GL_SRC_COLOR = 0x0300,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_FRONT = 0x0404,
    GL_BACK = 0x0405,
    GL_FRONT_AND_BACK = 0x0408,
    GL_POLYGON_MODE = 0x0B40,
    GL_POLYGON_SMOOTH = 0x0B41,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_DEPTH_WRITEMASK = 0x0B72,
    GL_DEPTH_FUNC = 0x0B74,
    GL_STENCIL_TEST = 0x0B90,
    GL_VIEWPORT = 0x0BA2,
    GL_ALPHA_TEST = 0x0BC0,
    GL_DITHER = 0x0BD0,
    GL_BLEND = 0x0BE2,
    GL_COLOR_LOGIC_OP = 0x0BF2,
    GL_SCISSOR_BOX = 0x0C10,
    GL_SCISSOR_TEST = 0x0C11,
    GL_COLOR_CLEAR_VALUE = 0x0C22,
    GL_COLOR_WRITEMASK = 0x0C23,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_PACK_ROW_LENGTH = 0x0D02,
    GL_PACK_SKIP_ROWS = 0x0D03,
    GL_PACK_SKIP_PIXELS = 0x0D04,
    GL_PACK_ALIGNMENT = 0x0D05,
    GL_MAX_CLIP_DISTANCES = 0x0D32,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_MAX_VIEWPORT_DIMS = 0x0D3A,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_FLOAT = 0x1406,
    GL_RGBA = 0x1908,
    GL_FILL = 0x1B02,
    GL_RENDERER = 0x1F01,
    GL_VERSION = 0x1F02,
    GL_EXTENSIONS = 0x1F03,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_FUNC_ADD = 0x8006,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_RGBA8 = 0x8058,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809F,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_TEXTURE_MIN_LOD = 0x813A,
    GL_TEXTURE_MAX_LOD = 0x813B,
    GL_TEXTURE_BASE_LEVEL = 0x813C,
    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821A,
    GL_NUM_EXTENSIONS = 0x821D,
    GL_CONTEXT_FLAGS = 0x821E,
    GL_MAX_VIEWPORTS = 0x825B,
    GL_TEXTURE0 = 0x84C0,
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_TEXTURE_MAX_ANISOTROPY = 0x84FE,
    GL_TEXTURE_LOD_BIAS = 0x8501,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_VERTEX_ATTRIB_ARRAY_ENABLED = 0x8622,
    GL_VERTEX_ATTRIB_ARRAY_SIZE = 0x8623,
    GL_VERTEX_ATTRIB_ARRAY_STRIDE = 0x8624,
    GL_VERTEX_ATTRIB_ARRAY_TYPE = 0x8625,
    GL_VERTEX_ATTRIB_ARRAY_POINTER = 0x8645,
    GL_BUFFER_SIZE = 0x8764,
    GL_MAX_DRAW_BUFFERS = 0x8824,
    GL_DRAW_BUFFER0 = 0x8825,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_MAX_VERTEX_ATTRIBS = 0x8869,
    GL_VERTEX_ATTRIB_ARRAY_NORMALIZED = 0x886A,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_ELEMENT_ARRAY_BUFFER_BINDING = 0x8895,
    GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING = 0x889F,
    GL_STREAM_DRAW = 0x88E0,
    GL_STATIC_DRAW = 0x88E4,
    GL_PIXEL_PACK_BUFFER = 0x88EB,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_PACK_BUFFER_BINDING = 0x88ED,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_VERTEX_ATTRIB_ARRAY_DIVISOR = 0x88FE,
    GL_SAMPLER_BINDING = 0x8919,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_DELETE_STATUS = 0x8B80,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_SRGB = 0x8C40,
    GL_SRGB_ALPHA = 0x8C42,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_LOWER_LEFT = 0x8CA1,
    GL_UPPER_LEFT = 0x8CA2,
    GL_FRAMEBUFFER_BINDING = 0x8CA6,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_READ_FRAMEBUFFER_BINDING = 0x8CAA,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT = 0x8CD6,
    GL_FRAMEBUFFER_UNSUPPORTED = 0x8CDD,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_STENCIL_ATTACHMENT = 0x8D20,
    GL_FRAMEBUFFER = 0x8D40,
    GL_FRAMEBUFFER_SRGB = 0x8DB9,
    GL_HIGH_FLOAT = 0x8DF2,
    GL_MAX_VARYING_FLOATS = 0x8B4B,
    GL_MAX_VARYING_VECTORS = 0x8DFC,
    GL_SAMPLE_MASK = 0x8E51,
    GL_PRIMITIVE_RESTART = 0x8F9D,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CLIP_ORIGIN = 0x935C,
    GL_CLIP_DEPTH_MODE = 0x935D,
    GL_TEXTURE_REDUCTION_MODE = 0x9366,
    GL_WEIGHTED_AVERAGE = 0x9367,
    GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT = 1,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 2
};

/* clang-format off */
/* What every supported GL has. */
#define GL_FUNCTIONS(F) \
    F(void, ActiveTexture, (unsigned)) \
    F(void, AttachShader, (unsigned, unsigned)) \
    F(void, BindAttribLocation, (unsigned, unsigned, const char *)) \
    F(void, BindBuffer, (unsigned, unsigned)) \
    F(void, BindFramebuffer, (unsigned, unsigned)) \
    F(void, BindTexture, (unsigned, unsigned)) \
    F(void, BlendEquation, (unsigned)) \
    F(void, BlendEquationSeparate, (unsigned, unsigned)) \
    F(void, BlendFuncSeparate, (unsigned, unsigned, unsigned, unsigned)) \
    F(void, BufferData, (unsigned, ptrdiff_t, const void *, unsigned)) \
    F(unsigned, CheckFramebufferStatus, (unsigned)) \
    F(void, Clear, (unsigned)) \
    F(void, ClearColor, (float, float, float, float)) \
    F(void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t)) \
    F(void, CompileShader, (unsigned)) \
    F(unsigned, CreateProgram, (void)) \
    F(unsigned, CreateShader, (unsigned)) \
    F(void, DeleteBuffers, (int, const unsigned *)) \
    F(void, DeleteFramebuffers, (int, const unsigned *)) \
    F(void, DeleteProgram, (unsigned)) \
    F(void, DeleteShader, (unsigned)) \
    F(void, DeleteTextures, (int, const unsigned *)) \
    F(void, DepthFunc, (unsigned)) \
    F(void, DepthMask, (uint8_t)) \
    F(void, Disable, (unsigned)) \
    F(void, DisableVertexAttribArray, (unsigned)) \
    F(void, DrawElements, (unsigned, int, unsigned, const void *)) \
    F(void, Enable, (unsigned)) \
    F(void, EnableVertexAttribArray, (unsigned)) \
    F(void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int)) \
    F(void, GenBuffers, (int, unsigned *)) \
    F(void, GenFramebuffers, (int, unsigned *)) \
    F(void, GenTextures, (int, unsigned *)) \
    F(void, GetBooleanv, (unsigned, uint8_t *)) \
    F(void, GetBufferParameteriv, (unsigned, unsigned, int *)) \
    F(void, GetFloatv, (unsigned, float *)) \
    F(void, GetIntegerv, (unsigned, int *)) \
    F(void, GetProgramInfoLog, (unsigned, int, int *, char *)) \
    F(void, GetProgramiv, (unsigned, unsigned, int *)) \
    F(void, GetShaderInfoLog, (unsigned, int, int *, char *)) \
    F(void, GetShaderiv, (unsigned, unsigned, int *)) \
    F(const char *, GetString, (unsigned)) \
    F(void, GetTexParameterfv, (unsigned, unsigned, float *)) \
    F(int, GetUniformLocation, (unsigned, const char *)) \
    F(void, GetVertexAttribPointerv, (unsigned, unsigned, void **)) \
    F(void, GetVertexAttribiv, (unsigned, unsigned, int *)) \
    F(uint8_t, IsEnabled, (unsigned)) \
    F(void, LinkProgram, (unsigned)) \
    F(void, PixelStorei, (unsigned, int)) \
    F(void, ReadPixels, (int, int, int, int, unsigned, unsigned, void *)) \
    F(void, Scissor, (int, int, int, int)) \
    F(void, ShaderSource, (unsigned, int, const char *const *, const int *)) \
    F(void, TexImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
    F(void, TexParameterf, (unsigned, unsigned, float)) \
    F(void, Uniform1i, (int, int)) \
    F(void, Uniform4fv, (int, int, const float *)) \
    F(void, UniformMatrix4fv, (int, int, uint8_t, const float *)) \
    F(void, UseProgram, (unsigned)) \
    F(void, VertexAttribPointer, (unsigned, int, unsigned, uint8_t, int, const void *)) \
    F(void, Viewport, (int, int, int, int))

/* NULL unless the version or an extension offers them. */
#define GL_OPTIONAL_FUNCTIONS(F) \
    F(void, BlendEquationi, (unsigned, unsigned)) \
    F(void, BlendEquationSeparatei, (unsigned, unsigned, unsigned)) \
    F(void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned)) \
    F(void, ClipControl, (unsigned, unsigned)) \
    F(void, ColorMaski, (unsigned, uint8_t, uint8_t, uint8_t, uint8_t)) \
    F(void, Disablei, (unsigned, unsigned)) \
    F(void, DrawArraysInstanced, (unsigned, int, int, int)) \
    F(void, DrawBuffers, (int, const unsigned *)) \
    F(void, Enablei, (unsigned, unsigned)) \
    F(void, GetFloati_v, (unsigned, unsigned, float *)) \
    F(void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *)) \
    F(void, GetIntegeri_v, (unsigned, unsigned, int *)) \
    F(uint8_t, IsEnabledi, (unsigned, unsigned)) \
    F(void, ScissorArrayv, (unsigned, int, const int *)) \
    F(void, ViewportArrayv, (unsigned, int, const float *)) \
    F(void, BindSampler, (unsigned, unsigned)) \
    F(void, BindVertexArray, (unsigned)) \
    F(void, DeleteVertexArrays, (int, const unsigned *)) \
    F(void, GenVertexArrays, (int, unsigned *)) \
    F(void, GetShaderPrecisionFormat, (unsigned, unsigned, int *, int *)) \
    F(const char *, GetStringi, (unsigned, unsigned)) \
    F(void, PolygonMode, (unsigned, unsigned)) \
    F(void, VertexAttribDivisor, (unsigned, unsigned))

/* These tell whether an object of the host's still exists. If the loader lacks one, all do. */
#define GL_LIFE_FUNCTIONS(F) \
    F(uint8_t, IsBuffer, (unsigned)) \
    F(uint8_t, IsFramebuffer, (unsigned)) \
    F(uint8_t, IsProgram, (unsigned)) \
    F(uint8_t, IsSampler, (unsigned)) \
    F(uint8_t, IsTexture, (unsigned)) \
    F(uint8_t, IsVertexArray, (unsigned))
/* clang-format on */

enum { MAX_SWITCHES = 24, MAX_TEXTURE_PARAMETERS = 10, MAX_HOST_ATTRIBUTES = 32 };
enum { MAX_DRAW_BUFFERS = 16, MAX_VIEWPORTS = 16 };

struct clip_control {
    int origin, depth_mode;
};

/* The functions, and what this GL has. */
struct gl {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are a type and a parameter list */
#define GL_MEMBER(result, name, parameters) result(GL_CALL *name) parameters;
    GL_FUNCTIONS(GL_MEMBER)
    GL_OPTIONAL_FUNCTIONS(GL_MEMBER)
    GL_LIFE_FUNCTIONS(GL_MEMBER)

    enum dialect dialect;
    enum derivatives derivatives;
    bool highp;
    bool unpack_buffers, unpack_subimages;
    unsigned framebuffer_target;        /* one that leaves the host's read framebuffer alone */
    unsigned read_target;               /* and one that leaves the draw framebuffer alone */
    int max_size;                       /* of a texture that can be drawn to */
    int max_target_size;                /* the same, if we need not read it: larger in mediump */
    int attribute_count, varying_count; /* of vec4s */
    bool pack_subimages, promises_rgba8;
    unsigned srgb_format; /* of an sRGB texture that can be drawn to, or 0 */
    bool srgb_switch;     /* it takes GL_FRAMEBUFFER_SRGB to encode what is drawn there */
    /* 0 unless each has state of its own. */
    unsigned draw_buffer_count, viewport_count;
    bool blends_apart;        /* draw buffers have their own factors and equations too */
    struct clip_control clip; /* as it was on loading */
    /* WebGL's count of draw buffers: it refuses a draw that leaves an active one unwritten. */
    unsigned strict_buffer_count;
    bool fragile_base_level; /* setting a texture's can crash the driver */
    /* Capabilities that must be off whenever we draw. */
    int switch_count;
    unsigned switches[MAX_SWITCHES];
    /* Texture parameters that change what a shader reads; the filters and wraps come first. */
    int parameter_count;
    int flat_parameter_count; /* those after these matter only with mipmaps */
    struct {
        unsigned name;
        float wanted;
    } parameters[MAX_TEXTURE_PARAMETERS];
};

INTERNAL sepglow_status load_gl(struct gl *gl, const sepglow_desc *desc, sepglow_error *error);

#endif
