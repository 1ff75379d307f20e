#include "precision.h"

#include "rig.h"

#include <stdlib.h>

typedef struct gauge {
    GLuint program, array, buffer, texture;
} gauge;

enum { STRIPES = 2 };

static GLuint gauge_program(void)
{
    static const char *const texts[] = {
        "attribute vec2 corner; uniform vec2 place;\n"
        "void main() { gl_Position = vec4(mix(place.x, 3.0, corner.x), corner.y, 0.0, 1.0); }\n",
        "uniform sampler2D stripes; uniform vec2 place;\n"
        "void main() { gl_FragColor = texture2D(stripes, vec2(place.y, 0.5)); }\n"};
    const char *start = the.desktop ? "#version 120\n" : "#version 100\nprecision highp float;\n";
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *const[]){start, texts[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glBindAttribLocation(program, 0, "corner");
    glLinkProgram(program);
    return program;
}

static gauge open_gauge(void)
{
    static const float corners[] = {0, -3, 1, -3, 0, 3, 1, 3};
    picture stripes = new_picture(STRIPES, 1);
    for (int x = 0; x < STRIPES; x += 2)
        fill(stripes, x, 0, 1, 1, 0xffffffff);
    gauge g = {.program = gauge_program(), .texture = upload(stripes).texture};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (the.modern) {
        glGenVertexArrays(1, &g.array);
        glBindVertexArray(g.array);
    }
    glGenBuffers(1, &g.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, g.buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glUseProgram(g.program);
    return g;
}

static void close_gauge(const gauge *g)
{
    glDisableVertexAttribArray(0);
    glUseProgram(0);
    glDeleteProgram(g->program);
    glDeleteBuffers(1, &g->buffer);
    glDeleteTextures(1, &g->texture);
    if (the.modern)
        glDeleteVertexArrays(1, &g->array);
}

/* The one pixel of a canvas, under a quad that starts at `left` and shows the stripes at `texel`.
 */
static int gauged(const gauge *g, float left, float texel)
{
    canvas c = open_canvas(1, 1);
    glViewport(0, 0, 1, 1);
    glBindTexture(GL_TEXTURE_2D, g->texture);
    glUniform2f(glGetUniformLocation(g->program, "place"), 2 * left - 1, (texel + 0.5f) / STRIPES);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return close_canvas(&c).pixels[0];
}

int vertex_slack(void)
{
    static _Thread_local int bits;
    if (!bits) {
        /* An edge 0.4 of a step from the pixel's centre snaps onto it, and so to one side. */
        gauge g = open_gauge();
        while (bits < 8 && gauged(&g, 0.5f - 0.4f / (float)(1 << bits), 0) > 127 &&
               gauged(&g, 0.5f + 0.4f / (float)(1 << bits), 0) < 127)
            bits++;
        close_gauge(&g);
        ck_assert_int_ge(bits, 4);
    }
    return (256 >> bits) - 1;
}

int filter_slack(void)
{
    static _Thread_local int worst = -1;
    if (worst < 0) {
        gauge g = open_gauge();
        for (int i = 0; i < 64; i++) {
            float at = (float)i / 64, noise = 1.0f / 1024;
            int change = abs(gauged(&g, -1, at + noise) - gauged(&g, -1, at - noise));
            worst = change > worst ? change : worst;
        }
        close_gauge(&g);
        ck_assert_int_le(worst, 16);
    }
    return worst;
}
