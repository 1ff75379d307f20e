#include "host_state.h"

/* Desktop GL. */
enum {
    POLYGON_MODE = 0x0B40,
    POLYGON_SMOOTH = 0x0B41,
    ALPHA_TEST = 0x0BC0,
    COLOR_LOGIC_OP = 0x0BF2,
    CLIP_DISTANCE0 = 0x3000,
    PRIMITIVE_RESTART = 0x8F9D,
    POLYGON_LINE = 0x1B01,
    LOGIC_XOR = 0x1506
};

enum { UNITS = 4, ATTRIBUTES = 12 };

static int list_capabilities(GLenum *out)
{
    static const GLenum all[] = {
        GL_BLEND,           GL_CULL_FACE,           GL_DEPTH_TEST,
        GL_DITHER,          GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,        GL_STENCIL_TEST};
    int count = COUNT(all);
    memcpy(out, all, sizeof all);
    if (the.modern)
        out[count++] = GL_RASTERIZER_DISCARD;
    if (the.modern && strncmp((const char *)glGetString(GL_VERSION), "3.0", 3) != 0)
        out[count++] = the.desktop ? PRIMITIVE_RESTART : GL_PRIMITIVE_RESTART_FIXED_INDEX;
    if (the.desktop) {
        out[count++] = COLOR_LOGIC_OP;
        out[count++] = POLYGON_SMOOTH;
        out[count++] = CLIP_DISTANCE0 + 1;
    }
    if (the.desktop && !the.core)
        out[count++] = ALPHA_TEST;
    return count;
}

static GLuint new_buffer(GLenum target)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, 64, NULL, GL_STATIC_DRAW);
    return buffer;
}

static void use_some_program(void)
{
    const char *version = the.core ? "#version 130\n" : the.desktop ? "#version 120\n" : "";
    const char *sources[2][2] = {{version, "void main() { gl_Position = vec4(0.0); }"},
                                 {version, "void main() {}"}};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void scramble_attributes(void)
{
    if (the.core || (the.modern && random_below(2))) {
        GLuint array;
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
    }
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        new_buffer(GL_ARRAY_BUFFER);
        GLint size = 1 + random_below(4);
        void *offset = (void *)((size_t)i * 4); /* NOLINT(performance-no-int-to-ptr) */
        glVertexAttribPointer(i, size, i % 2 ? GL_SHORT : GL_FLOAT, i % 4 == 1, 4 * size, offset);
        if (random_below(2))
            glEnableVertexAttribArray(i);
        if (the.modern)
            glVertexAttribDivisor(i, (GLuint)random_below(3));
    }
    new_buffer(GL_ARRAY_BUFFER);
    new_buffer(GL_ELEMENT_ARRAY_BUFFER);
}

static void scramble_textures(void)
{
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        upload(disc(2, 1));
        if (the.modern && random_below(3)) {
            GLuint sampler; /* its default filter needs mipmaps, so it would read as black */
            glGenSamplers(1, &sampler);
            glBindSampler(unit, sampler);
        }
    }
    glActiveTexture(GL_TEXTURE0 + (GLuint)random_below(UNITS));
    glPixelStorei(GL_PACK_ALIGNMENT, 1 << random_below(4));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1 << random_below(4));
    if (!the.modern && !the.desktop)
        return;
    GLuint other;
    glGenFramebuffers(1, &other);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other);
    new_buffer(GL_PIXEL_PACK_BUFFER);
    new_buffer(GL_PIXEL_UNPACK_BUFFER);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, random_below(500));
    glPixelStorei(GL_UNPACK_SKIP_ROWS, random_below(9));
}

static void call_desktop(const char *name, GLenum first, GLenum second)
{
    ((void (*)(GLenum, GLenum))eglGetProcAddress(name))(first, second);
}

void scramble_state(void)
{
    static const GLenum factors[] = {GL_ZERO, GL_ONE, GL_DST_COLOR, GL_SRC_ALPHA,
                                     GL_CONSTANT_COLOR};
    calm_state(); /* since this uploads textures */
    GLenum capabilities[20], blend[4];
    for (int i = list_capabilities(capabilities); i-- > 0;)
        (random_below(3) ? glEnable : glDisable)(capabilities[i]);
    for (int i = 0; i < 4; i++)
        blend[i] = factors[random_below(COUNT(factors))];
    glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT,
                            random_below(2) ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    int bits = random_below(64);
    glColorMask(bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3 & 1);
    glDepthMask(bits >> 4 & 1);
    glCullFace(bits >> 5 ? GL_FRONT_AND_BACK : GL_FRONT);
    glClearColor(random_between(0, 1), 0.25f, 1, 0.5f);
    glSampleCoverage(0.1f, GL_FALSE);
    glViewport(random_below(9), -3, 17, 5);
    glScissor(-random_below(9), 0, 2000, 2001);
    if (the.desktop) {
        call_desktop("glPolygonMode", the.core ? GL_FRONT_AND_BACK : GL_FRONT, POLYGON_LINE);
        ((void (*)(GLenum))eglGetProcAddress("glLogicOp"))(LOGIC_XOR);
    }
    if (the.desktop && !the.core)
        ((void (*)(GLenum, float))eglGetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
    use_some_program();
    scramble_attributes();
    scramble_textures();
}

void calm_state(void)
{
    glColorMask(1, 1, 1, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    if (the.modern)
        glDisable(GL_RASTERIZER_DISCARD);
    if (!the.modern && !the.desktop)
        return;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
}

static GLfloat *entry(host_state *s, GLenum name, int index)
{
    s->entries[s->count].name = name;
    s->entries[s->count].index = index;
    return s->entries[s->count++].values;
}

static void read_all(host_state *s, const GLenum *names, int count)
{
    for (int i = 0; i < count; i++)
        glGetFloatv(names[i], entry(s, names[i], 0));
}

host_state read_state(void)
{
    static const GLenum always[] = {GL_FRAMEBUFFER_BINDING,
                                    GL_VIEWPORT,
                                    GL_CURRENT_PROGRAM,
                                    GL_ACTIVE_TEXTURE,
                                    GL_ARRAY_BUFFER_BINDING,
                                    GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                    GL_BLEND_SRC_RGB,
                                    GL_BLEND_DST_RGB,
                                    GL_BLEND_SRC_ALPHA,
                                    GL_BLEND_DST_ALPHA,
                                    GL_BLEND_EQUATION_RGB,
                                    GL_BLEND_EQUATION_ALPHA,
                                    GL_COLOR_WRITEMASK,
                                    GL_DEPTH_WRITEMASK,
                                    GL_COLOR_CLEAR_VALUE,
                                    GL_SCISSOR_BOX,
                                    GL_CULL_FACE_MODE,
                                    GL_FRONT_FACE,
                                    GL_PACK_ALIGNMENT,
                                    GL_UNPACK_ALIGNMENT,
                                    GL_RENDERBUFFER_BINDING,
                                    GL_STENCIL_FUNC,
                                    GL_DEPTH_FUNC};
    static const GLenum newer[] = {
        GL_READ_FRAMEBUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_UNPACK_ROW_LENGTH,        GL_UNPACK_SKIP_ROWS,          GL_VERTEX_ARRAY_BINDING};
    static const GLenum of_attribute[] = {
        GL_VERTEX_ATTRIB_ARRAY_ENABLED,    GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,       GL_VERTEX_ATTRIB_ARRAY_STRIDE,
        GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
        GL_VERTEX_ATTRIB_ARRAY_DIVISOR};
    host_state s = {0};
    GLenum capabilities[20];
    read_all(&s, capabilities, list_capabilities(capabilities));
    read_all(&s, always, COUNT(always));
    read_all(&s, newer, the.modern || the.desktop ? COUNT(newer) : 0);
    read_all(&s, (const GLenum[]){POLYGON_MODE}, the.desktop);

    for (int i = 0; i < ATTRIBUTES; i++) {
        for (int n = 0; n < COUNT(of_attribute) - !the.modern; n++)
            glGetVertexAttribfv((GLuint)i, of_attribute[n], entry(&s, of_attribute[n], i));
        void *pointer;
        glGetVertexAttribPointerv((GLuint)i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
        *entry(&s, GL_VERTEX_ATTRIB_ARRAY_POINTER, i) = (float)(size_t)pointer;
    }
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture((GLenum)(GL_TEXTURE0 + unit));
        glGetFloatv(GL_TEXTURE_BINDING_2D, entry(&s, GL_TEXTURE_BINDING_2D, unit));
        glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                            entry(&s, GL_TEXTURE_MIN_FILTER, unit));
        if (the.modern)
            glGetFloatv(GL_SAMPLER_BINDING, entry(&s, GL_SAMPLER_BINDING, unit));
    }
    glActiveTexture((GLenum)active);
    return s;
}

void require_state(const host_state *wanted)
{
    host_state now = read_state();
    for (int i = 0; i < now.count; i++)
        for (int v = 0; v < 4; v++)
            REQUIRE(now.entries[i].values[v] == wanted->entries[i].values[v],
                    "state 0x%x of %d is %g, and was %g", now.entries[i].name, now.entries[i].index,
                    now.entries[i].values[v], wanted->entries[i].values[v]);
}
