#include "spy.h"

_Thread_local spy_record spy;

bool spy_fails(void)
{
    return spy.fail_in > 0 && --spy.fail_in == 0;
}

static void DrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    spy.draws++;
    glDrawElements(mode, count, type, indices);
}

static void DrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    spy.draws++;
    glDrawArraysInstanced(mode, first, count, instances);
}

static void BindFramebuffer(GLenum target, GLuint name)
{
    spy.framebuffer_binds++;
    glBindFramebuffer(target, name);
}

static void TexImage2D(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
                       GLint border, GLenum format, GLenum type, const void *pixels)
{
    spy.allocations++;
    if (!spy_fails())
        glTexImage2D(target, level, internal, width, height, border, format, type, pixels);
}

static void BufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    /* Vertices get new storage in every call, which the driver recycles. */
    bool streamed = usage == GL_STREAM_DRAW;
    spy.allocations += !streamed;
    if (streamed || !spy_fails())
        glBufferData(target, size, data, usage);
}

static void TexParameterf(GLenum target, GLenum name, GLfloat value)
{
    spy.base_levels += name == GL_TEXTURE_BASE_LEVEL;
    glTexParameterf(target, name, value);
}

static GLenum CheckFramebufferStatus(GLenum target)
{
    return spy_fails() ? GL_FRAMEBUFFER_UNSUPPORTED : glCheckFramebufferStatus(target);
}

void replace_all(char *text, const char *old, const char *with)
{
    char rest[SHADER_ROOM];
    for (char *at = text; (at = strstr(at, old)); at += strlen(with)) {
        int room = SHADER_ROOM - (int)(at - text);
        snprintf(rest, sizeof rest, "%s", at + strlen(old));
        REQUIRE(snprintf(at, (size_t)room, "%s%s", with, rest) < room, "a shader is too long");
    }
}

static void ShaderSource(GLuint shader, GLsizei count, const char *const *pieces,
                         const GLint *lengths)
{
    glShaderSource(shader, count, pieces, lengths);
    if (!spy.rewrite)
        return;
    char text[SHADER_ROOM];
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    glGetShaderSource(shader, sizeof text, NULL, text);
    spy.rewrite(text, stage == GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &(const char *){text}, NULL);
}

static void CompileShader(GLuint shader)
{
    static const char *const broken = "not a shader";
    spy.compiles++;
    if (spy_fails())
        glShaderSource(shader, 1, &broken, NULL);
    glCompileShader(shader);
}

static void LinkProgram(GLuint program)
{
    if (!spy_fails())
        glLinkProgram(program);
}

static GLuint CreateShader(GLenum stage)
{
    return spy_fails() ? 0 : (spy.objects++, glCreateShader(stage));
}

static GLuint CreateProgram(void)
{
    return spy_fails() ? 0 : (spy.objects++, glCreateProgram());
}

#define DELETE_ONE(kind)                                                                           \
    static void Delete##kind(GLuint name)                                                          \
    {                                                                                              \
        spy.deletions++;                                                                           \
        spy.objects -= name != 0;                                                                  \
        glDelete##kind(name);                                                                      \
    }
DELETE_ONE(Shader)
DELETE_ONE(Program)

#define GEN_AND_DELETE(kind)                                                                       \
    static void Gen##kind(GLsizei count, GLuint *names)                                            \
    {                                                                                              \
        if (spy_fails())                                                                           \
            return;                                                                                \
        spy.objects += count;                                                                      \
        glGen##kind(count, names);                                                                 \
    }                                                                                              \
    static void Delete##kind(GLsizei count, const GLuint *names)                                   \
    {                                                                                              \
        spy.deletions++;                                                                           \
        for (int i = 0; i < count; i++)                                                            \
            spy.objects -= names[i] != 0;                                                          \
        glDelete##kind(count, names);                                                              \
    }
GEN_AND_DELETE(Textures)
GEN_AND_DELETE(Framebuffers)
GEN_AND_DELETE(Buffers)
GEN_AND_DELETE(VertexArrays)

static const GLubyte *GetString(GLenum name)
{
    return name == GL_EXTENSIONS && spy.no_extensions ? (const GLubyte *)"" : glGetString(name);
}

static void GetIntegerv(GLenum name, GLint *values)
{
    spy.queries++;
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size)
        *values = spy.max_texture_size;
    if ((name == GL_MAX_VERTEX_ATTRIBS || name == GL_MAX_VARYING_VECTORS) && spy.max_vectors)
        *values = spy.max_vectors;
    if (name == GL_MAX_VARYING_COMPONENTS && spy.max_vectors)
        *values = 4 * spy.max_vectors;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters and arguments */
#define QUERY(name, parameters, arguments)                                                         \
    static void name parameters                                                                    \
    {                                                                                              \
        spy.queries++;                                                                             \
        gl##name arguments;                                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
QUERY(GetBooleanv, (GLenum name, GLboolean *out), (name, out))
QUERY(GetFloatv, (GLenum name, GLfloat *out), (name, out))
QUERY(GetTexParameterfv, (GLenum target, GLenum name, GLfloat *out), (target, name, out))
QUERY(GetVertexAttribiv, (GLuint index, GLenum name, GLint *out), (index, name, out))

static GLboolean IsEnabled(GLenum name)
{
    spy.queries++;
    return glIsEnabled(name);
}

sepglow_proc spy_loader(void *user, const char *name)
{
#define SPY(name)                                                                                  \
    {                                                                                              \
        "gl" #name, (sepglow_proc)(name)                                                           \
    }
    static const struct {
        const char *name;
        sepglow_proc proc;
    } spies[] = {
        SPY(DrawElements),    SPY(DrawArraysInstanced), SPY(BindFramebuffer),
        SPY(TexImage2D),      SPY(BufferData),          SPY(CheckFramebufferStatus),
        SPY(ShaderSource),    SPY(CompileShader),       SPY(LinkProgram),
        SPY(CreateShader),    SPY(CreateProgram),       SPY(DeleteShader),
        SPY(DeleteProgram),   SPY(GenTextures),         SPY(DeleteTextures),
        SPY(GenFramebuffers), SPY(DeleteFramebuffers),  SPY(GenBuffers),
        SPY(DeleteBuffers),   SPY(GenVertexArrays),     SPY(DeleteVertexArrays),
        SPY(GetString),       SPY(GetIntegerv),         SPY(GetBooleanv),
        SPY(GetFloatv),       SPY(GetTexParameterfv),   SPY(GetVertexAttribiv),
        SPY(IsEnabled),       SPY(TexParameterf),
    };
    (void)user;
    REQUIRE(strcmp(name, "glGetError") != 0, "it would eat the host's errors");
    if (spy.replaced && strcmp(name, spy.replaced) == 0)
        return spy.replacement;
    if (strstr(name, "glDrawArraysInstanced")) /* perhaps with an extension's suffix */
        name = "glDrawArraysInstanced";
    for (int i = 0; i < COUNT(spies); i++)
        if (strcmp(name, spies[i].name) == 0)
            return spies[i].proc;
    return eglGetProcAddress(name);
}
