/* Stands in for your own renderer: textured triangles with a vertex colour, in one draw call. */
#ifndef BATCHER_H
#define BATCHER_H

#include "offscreen.h"

typedef struct vertex {
    float x, y, u, v;
    uint8_t color[4]; /* premultiplied */
} vertex;

/* The fragment shader gets v_uv, v_color and u_texture. NULL gives the plain one. */
GLuint make_program(const char *fragment);

/* Writes the six vertices of a rectangle of a texture, with its top-left corner at x, y. */
void put_quad(vertex *six, const sepglow_sprite *frame, float x, float y, uint32_t rgb);

/* Draws triangles, premultiplied, with the matrix of a target. */
void draw_triangles(GLuint program, GLuint texture, const float matrix[16], const vertex *vertices,
                    int count);

/* A frame of a premultiplied atlas. */
sepglow_sprite part_of(sepglow_sprite page, sepglow_atlas_frame frame);

/* As load_sprite(), but premultiplied, and with an empty texel all round its frame. */
sepglow_sprite load_premultiplied(sepglow_context *context, const char *path);

#endif
