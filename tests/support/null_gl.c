#include "null_gl.h"

#include "gpu/gl/api.h"

#include <string.h>

null_gl_settings null_gl = {8, 16384, NULL, "OpenGL ES 2.0", ""};

static int buffer_size;

static void nothing(void)
{
}

static void generate(int count, unsigned *names)
{
    static unsigned last = 100;
    for (int i = 0; i < count; i++)
        names[i] = ++last;
}

static unsigned CreateProgram(void)
{
    return 1;
}

static unsigned CreateShader(unsigned stage)
{
    return stage;
}

static void ShaderSource(unsigned shader, int count, const char *const *pieces, const int *lengths)
{
    if (null_gl.on_source && !lengths)
        null_gl.on_source(shader == GL_FRAGMENT_SHADER, count, pieces);
}

static void succeeded(unsigned object, unsigned name, int *value)
{
    *value = object && name;
}

static void BufferData(unsigned target, ptrdiff_t size, const void *data, unsigned usage)
{
    buffer_size = target && data && usage ? (int)size : 0;
}

static void GetBufferParameteriv(unsigned target, unsigned name, int *value)
{
    *value = target && name ? buffer_size : 0;
}

static unsigned CheckFramebufferStatus(unsigned target)
{
    return target ? GL_FRAMEBUFFER_COMPLETE : 0;
}

static const char *GetString(unsigned name)
{
    return name == GL_VERSION ? null_gl.version : name == GL_EXTENSIONS ? null_gl.extensions : "";
}

static void GetIntegerv(unsigned name, int *values)
{
    if (name == GL_MAX_VERTEX_ATTRIBS || name == GL_MAX_VARYING_VECTORS)
        values[0] = null_gl.vectors;
    if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_VIEWPORT_DIMS)
        values[0] = null_gl.max_size;
    if (name == GL_MAX_VIEWPORT_DIMS)
        values[1] = null_gl.max_size;
}

static int zero(void)
{
    return 0;
}

static sepglow_proc null_loader(void *user, const char *name)
{
#define AS(name, function)                                                                         \
    {                                                                                              \
        "gl" #name, (sepglow_proc)(function)                                                       \
    }
#define OWN(name) AS(name, name)
    static const struct {
        const char *name;
        sepglow_proc proc;
    } functions[] = {AS(GenBuffers, generate),
                     AS(GenTextures, generate),
                     AS(GenFramebuffers, generate),
                     AS(GenVertexArrays, generate),
                     AS(GetShaderiv, succeeded),
                     AS(GetProgramiv, succeeded),
                     AS(IsEnabled, zero),
                     AS(GetUniformLocation, zero),
                     OWN(CreateProgram),
                     OWN(CreateShader),
                     OWN(ShaderSource),
                     OWN(BufferData),
                     OWN(GetBufferParameteriv),
                     OWN(CheckFramebufferStatus),
                     OWN(GetString),
                     OWN(GetIntegerv)};
    (void)user;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(name, functions[i].name) == 0)
            return functions[i].proc;
    return nothing;
}

sepglow_context *null_context(uint32_t flags)
{
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.flags = flags | SEPGLOW_SKIP_STATE_RESTORE;
    desc.get_proc_address = null_loader;
    sepglow_context *context;
    sepglow_create(&desc, &context, NULL);
    return context;
}
