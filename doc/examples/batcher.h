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

/* A premultiplied copy of a sprite, in a new texture, with an empty texel all round its frame. */
sepglow_sprite premultiplied_copy(sepglow_context *context, const sepglow_sprite *sprite);

#endif
