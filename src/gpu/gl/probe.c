#include "gpu/gl/probe.h"

#include "gpu/gl/inspect.h"
#include "gpu/gl/state.h"

#include <string.h>

struct trial {
    unsigned texture, framebuffer, program, vertex_array, buffers[2];
};

/* Binds a new target of one pixel. */
static bool open_trial(struct trial *trial, const struct gl *gl)
{
    unsigned target = gl->framebuffer_target;
    *trial = (struct trial){0};
    gl->GenTextures(1, &trial->texture);
    gl->GenFramebuffers(1, &trial->framebuffer);
    if (!trial->texture || !trial->framebuffer)
        return false;
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, trial->texture);
    gl->TexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->BindFramebuffer(target, trial->framebuffer);
    gl->FramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, trial->texture, 0);
    return gl->CheckFramebufferStatus(target) == GL_FRAMEBUFFER_COMPLETE;
}

static void close_trial(const struct trial *trial, const struct gl *gl)
{
    gl->DeleteFramebuffers(1, &trial->framebuffer);
    gl->DeleteTextures(1, &trial->texture);
    gl->DeleteBuffers(2, trial->buffers);
    if (trial->program)
        gl->DeleteProgram(trial->program);
    if (trial->vertex_array)
        gl->DeleteVertexArrays(1, &trial->vertex_array);
}

/* The pixel's centre is at 0.5. It comes out green if 16384.5 can be held, and else red. */
static bool use_trial_program(struct trial *trial, const struct gl *gl)
{
    static const char *const texts[] = {
        "attribute vec2 a_corner;\n"
        "void main() { gl_Position = vec4(a_corner, 0.0, 1.0); }\n",
        "uniform vec4 u_large;\n"
        "void main() {\n"
        "    float kept = step(0.25, fract(gl_FragCoord.x + u_large.x));\n"
        "    gl_FragColor = vec4(1.0 - kept, kept, 0.0, 1.0);\n"
        "}\n"};
    const char *start =
        gl->dialect == GLSL_ES_100 ? "#version 100\nprecision highp float;\n" : "#version 120\n";
    trial->program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        unsigned type = i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER;
        unsigned shader = trial->program ? gl->CreateShader(type) : 0;
        if (!shader)
            return false;
        gl->ShaderSource(shader, 2, (const char *const[]){start, texts[i]}, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(trial->program, shader);
        gl->DeleteShader(shader);
    }
    int linked = 0;
    gl->BindAttribLocation(trial->program, 0, "a_corner");
    gl->LinkProgram(trial->program);
    gl->GetProgramiv(trial->program, GL_LINK_STATUS, &linked);
    if (!linked)
        return false;
    gl->UseProgram(trial->program);
    gl->Uniform4fv(gl->GetUniformLocation(trial->program, "u_large"), 1, (const float[4]){16384});
    return true;
}

static bool draw_trial(struct trial *trial, const struct gl *gl)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    static const uint16_t indices[] = {0, 1, 2};
    gl->GenBuffers(2, trial->buffers);
    if (gl->GenVertexArrays)
        gl->GenVertexArrays(1, &trial->vertex_array);
    if (!trial->buffers[0] || !trial->buffers[1] || (gl->GenVertexArrays && !trial->vertex_array))
        return false;
    if (trial->vertex_array)
        gl->BindVertexArray(trial->vertex_array);
    int sizes[2] = {0, 0};
    gl->BindBuffer(GL_ARRAY_BUFFER, trial->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    gl->GetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &sizes[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, trial->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    gl->GetBufferParameteriv(GL_ELEMENT_ARRAY_BUFFER, GL_BUFFER_SIZE, &sizes[1]);
    if (!sizes[0] || !sizes[1])
        return false;
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, 0, 0, NULL);
    gl->Viewport(0, 0, 1, 1);
    gl->Disable(GL_BLEND);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->DrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, NULL);
    return true;
}

bool rounds_coarsely(const struct gl *gl)
{
    struct saved_state state;
    enter_state(&state, gl, true, true);

    struct trial trial;
    uint8_t pixel[4] = {0};
    if (open_trial(&trial, gl) && use_trial_program(&trial, gl) && draw_trial(&trial, gl))
        read_surface(gl, &(struct surface){.framebuffer = trial.framebuffer}, (struct size){1, 1},
                     pixel);

    leave_state(&state, gl);
    close_trial(&trial, gl);
    return memcmp(pixel, (const uint8_t[]){255, 0, 0, 255}, sizeof pixel) == 0;
}

/*
 * A texture that got no memory has the same status as one whose format is not renderable, and
 * glGetError() would eat the host's errors. But there is memory for one pixel.
 */
sepglow_status explain_incomplete(const struct gl *gl, unsigned status, int width, int height,
                                  sepglow_error *error)
{
    bool refused = false;
    if (status == GL_FRAMEBUFFER_UNSUPPORTED ||
        (status == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT && !gl->promises_rgba8)) {
        struct trial trial;
        refused = !open_trial(&trial, gl);
        close_trial(&trial, gl);
    }
    if (refused)
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "this GL refuses to draw to 8-bit RGBA textures (framebuffer status 0x%x)",
                    status);
    return FAIL(error, SEPGLOW_ERROR_MEMORY,
                "the GL could not make a %d x %d RGBA texture to draw to", width, height);
}
