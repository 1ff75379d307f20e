#include "batcher.h"

#include <stdlib.h>

static const char vertex_shader[] = "uniform mat4 u_matrix;\n"
                                    "attribute vec4 a_place, a_color;\n"
                                    "varying vec2 v_uv;\n"
                                    "varying vec4 v_color;\n"
                                    "void main() {\n"
                                    "    gl_Position = u_matrix * vec4(a_place.xy, 0.0, 1.0);\n"
                                    "    v_uv = a_place.zw;\n"
                                    "    v_color = a_color;\n"
                                    "}\n";

static void attach(GLuint program, GLenum stage, const char *start, const char *text)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){start, text}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint make_program(const char *fragment)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex_shader);
    attach(program, GL_FRAGMENT_SHADER,
           "precision highp float;\n"
           "uniform sampler2D u_texture;\n"
           "varying vec2 v_uv;\n"
           "varying vec4 v_color;\n",
           fragment ? fragment
                    : "void main() { gl_FragColor = texture2D(u_texture, v_uv) * v_color; }\n");
    glBindAttribLocation(program, 0, "a_place");
    glBindAttribLocation(program, 1, "a_color");
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        fputs("this GL rejects the example's shader\n", stderr);
        exit(1);
    }
    return program;
}

void put_quad(vertex *six, const sepglow_sprite *frame, float x, float y, uint32_t rgb)
{
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6; i++) {
        int right = corners[i] & 1 ? frame->width : 0, down = corners[i] & 2 ? frame->height : 0;
        six[i] = (vertex){x + (float)right,
                          y + (float)down,
                          (float)(frame->x + right) / (float)frame->texture_width,
                          (float)(frame->y + down) / (float)frame->texture_height,
                          {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}};
    }
}

void draw_triangles(GLuint program, GLuint texture, const float matrix[16], const vertex *vertices,
                    int count)
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_matrix"), 1, GL_FALSE, matrix);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof *vertices, &vertices->x);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *vertices, vertices->color);
    glDrawArrays(GL_TRIANGLES, 0, count);
}

sepglow_sprite part_of(sepglow_sprite page, sepglow_atlas_frame frame)
{
    page.x = frame.x;
    page.y = frame.y;
    page.width = frame.width;
    page.height = frame.height;
    page.premultiplied = 1;
    return page;
}

sepglow_sprite load_premultiplied(sepglow_context *context, const char *path)
{
    sepglow_sprite straight = load_sprite(path);
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.sprite = &straight;
    sepglow_atlas atlas;
    sepglow_atlas_init(&atlas, sizeof atlas);
    sepglow_atlas_frame frame;
    must(sepglow_atlas_plan(&atlas, &item, 1, &frame, &error));
    sepglow_sprite page = upload_sprite(GL_RGBA, atlas.width, atlas.height, NULL);
    atlas.texture = page.texture;
    must(sepglow_atlas_draw(context, &atlas, &item, 1, &frame, &error));
    glDeleteTextures(1, &straight.texture);
    return part_of(page, frame);
}
