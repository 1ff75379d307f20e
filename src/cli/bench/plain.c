#include "cli/bench/plain.h"

#include "bench_text.h"

#include <stdlib.h>

/* As many as 16-bit indices reach. */
enum { CALL_QUADS = 16384 };

static bool make_buffers(host *h, sepglow_error *error)
{
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    size_t bytes = (size_t)CALL_QUADS * 6 * sizeof(uint16_t);
    uint16_t *indices = malloc(bytes);
    if (!indices)
        return refuse(error, "out of memory");
    for (int i = 0; i < CALL_QUADS * 6; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    h->gl.GenBuffers(1, &h->vertex_buffer);
    h->gl.GenBuffers(1, &h->index_buffer);
    h->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, h->index_buffer);
    h->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, indices, GL_STATIC_DRAW);
    free(indices);
    return true;
}

bool plain_prepare(host *h, plain_quads *quads, sepglow_error *error)
{
    quads->vertices = calloc(4 * MIN(quads->item_count, CALL_QUADS), sizeof *quads->vertices);
    if (!quads->vertices)
        return refuse(error, "out of memory");
    return h->index_buffer || make_buffers(h, error);
}

/* Each quad covers the item's bounds, with the texture where the item has it. */
static void write_quads(const plain_quads *quads, size_t first, size_t count)
{
    sepglow_rect b = quads->bounds;
    const float xs[] = {(float)b.x, (float)(b.x + b.width)};
    const float ys[] = {(float)b.y, (float)(b.y + b.height)};
    float across = 1 / (float)quads->frames->texture_width;
    float down = 1 / (float)quads->frames->texture_height;
    plain_vertex *out = quads->vertices;
    for (size_t i = first, frame = first % quads->frame_count; i < first + count; i++, out += 4) {
        const float *m = quads->items[i].transform;
        float x0 = m[0] * xs[0] + m[4], x1 = m[0] * xs[1] + m[4];
        float y0 = m[1] * xs[0] + m[5], y1 = m[1] * xs[1] + m[5];
        float top_x = m[2] * ys[0], top_y = m[3] * ys[0];
        float bottom_x = m[2] * ys[1], bottom_y = m[3] * ys[1];
        float left = (float)quads->frames[frame].x, top = (float)quads->frames[frame].y;
        float s0 = (left + xs[0]) * across, s1 = (left + xs[1]) * across;
        float t0 = (top + ys[0]) * down, t1 = (top + ys[1]) * down;
        out[0] = (plain_vertex){x0 + top_x, y0 + top_y, s0, t0};
        out[1] = (plain_vertex){x1 + top_x, y1 + top_y, s1, t0};
        out[2] = (plain_vertex){x0 + bottom_x, y0 + bottom_y, s0, t1};
        out[3] = (plain_vertex){x1 + bottom_x, y1 + bottom_y, s1, t1};
        frame = frame + 1 < quads->frame_count ? frame + 1 : 0;
    }
}

static void attach(const host *h, GLuint program, GLenum type, const char *start, const char *text)
{
    GLuint shader = h->gl.CreateShader(type);
    h->gl.ShaderSource(shader, 2, (const char *const[]){start, text}, NULL);
    h->gl.CompileShader(shader);
    h->gl.AttachShader(program, shader);
}

static void use_program(const host *h, host_program *program, const char *fragment)
{
    if (!program->name) {
        program->name = h->gl.CreateProgram();
        attach(h, program->name, GL_VERTEX_SHADER, "", plain_vert);
        attach(h, program->name, GL_FRAGMENT_SHADER, start_glsl, fragment);
        h->gl.BindAttribLocation(program->name, 0, "a_0");
        h->gl.LinkProgram(program->name);
        program->scale = h->gl.GetUniformLocation(program->name, "u_scale");
        program->step = h->gl.GetUniformLocation(program->name, "u_step");
    }
    h->gl.UseProgram(program->name);
}

static void draw_quads(const host *h, const host_program *program, const plain_quads *quads)
{
    h->gl.Uniform2f(program->scale, 2 / (float)quads->viewport.width,
                    2 / (float)quads->viewport.height);
    /* A context that skips restoring leaves its own unit active, and its filters on the texture. */
    h->gl.ActiveTexture(GL_TEXTURE0);
    h->gl.BindTexture(GL_TEXTURE_2D, quads->frames->texture);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    h->gl.Enable(GL_BLEND);
    h->gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    h->gl.BindBuffer(GL_ARRAY_BUFFER, h->vertex_buffer);
    h->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, h->index_buffer);
    h->gl.EnableVertexAttribArray(0);
    h->gl.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);

    size_t most = quads->singly ? 1 : CALL_QUADS;
    for (size_t first = 0; first < quads->item_count; first += most) {
        size_t count = MIN(most, quads->item_count - first);
        write_quads(quads, first, count);
        if (quads->idle)
            continue;
        h->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * count * sizeof *quads->vertices),
                         quads->vertices, GL_STREAM_DRAW);
        h->gl.DrawElements(GL_TRIANGLES, 6 * (GLsizei)count, GL_UNSIGNED_SHORT, NULL);
    }
}

void plain_draw(host *h, const plain_quads *quads)
{
    use_program(h, &h->plain, plain_frag);
    draw_quads(h, &h->plain, quads);
}

void naive_draw(host *h, const plain_quads *quads, float radius)
{
    use_program(h, &h->naive, naive_frag);
    h->gl.Uniform2f(h->naive.step, radius / 5 / (float)quads->frames->texture_width,
                    radius / 5 / (float)quads->frames->texture_height);
    draw_quads(h, &h->naive, quads);
}
