#include "gl/runner.h"

#include <stdlib.h>

/* How far the taps of shaders/sprite_taps.glsl lie from a pixel, in texels. */
#define TAP_SPREAD 0.42f

static void bind_buffers(const struct runner *runner)
{
    const struct gl *gl = &runner->gl;
    if (gl->BindVertexArray)
        gl->BindVertexArray(runner->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, runner->buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, runner->buffers[1]);
}

/* The host's values of the texture parameters that we changed. */
struct loan {
    unsigned changed; /* a bit for each */
    float values[MAX_TEXTURE_PARAMETERS];
};

static void bind_source(const struct runner *runner, const struct binding *source,
                        struct loan *lent)
{
    static const float filters[][2] = {
        [FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST},
        [FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR},
        [FILTER_MIPMAP] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    const struct gl *gl = &runner->gl;
    gl->BindTexture(GL_TEXTURE_2D, source->texture);
    int count = source->filter == FILTER_MIPMAP ? gl->parameter_count : gl->flat_parameter_count;
    for (int i = 0; i < (source->borrowed ? count : 2); i++) {
        float wanted = i < 2 ? filters[source->filter][i] : gl->parameters[i].wanted;
        if (source->borrowed && runner->saves_state) {
            gl->GetTexParameterfv(GL_TEXTURE_2D, gl->parameters[i].name, &lent->values[i]);
            if (lent->values[i] == wanted)
                continue;
            lent->changed |= 1u << i;
        }
        gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, wanted);
    }
}

static void give_back(const struct gl *gl, const struct loan *lent)
{
    for (int i = 0; i < gl->parameter_count; i++)
        if (lent->changed >> i & 1)
            gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, lent->values[i]);
}

static void bind_output(const struct gl *gl, const struct call *call)
{
    const struct surface *output = &call->setup.output;
    gl->BindFramebuffer(gl->framebuffer_target, output->framebuffer);
    gl->Viewport(0, 0, output->size.width, output->size.height);
    if (!call->clear.width)
        return;
    /* A whole clear is the cheapest, unless an earlier, larger bake grew the texture a lot. */
    bool part = size_area(call->clear) * 4 + (1 << 18) < size_area(output->size);
    if (part) {
        gl->Scissor(0, 0, call->clear.width, call->clear.height);
        gl->Enable(GL_SCISSOR_TEST);
    }
    gl->Clear(GL_COLOR_BUFFER_BIT);
    if (part)
        gl->Disable(GL_SCISSOR_TEST);
}

static void set_blend(const struct gl *gl, enum blend blend)
{
    static const unsigned factors[][2] = {[BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                          [BLEND_MULTIPLY] = {GL_ZERO, GL_SRC_COLOR},
                                          [BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA}};
    const unsigned *pair = factors[blend];
    (blend == BLEND_NONE ? gl->Disable : gl->Enable)(GL_BLEND);
    if (blend != BLEND_NONE)
        gl->BlendFuncSeparate(pair[0], pair[1], pair[0], pair[1]);
}

static void set_texel_size(const struct gl *gl, int location, struct size size, float scale)
{
    float width = (float)size.width, height = (float)size.height;
    if (location >= 0 && size.width)
        gl->Uniform4fv(location, 1, (const float[]){scale / width, scale / height, width, height});
}

static void set_arguments(const struct gl *gl, const struct program *program,
                          const struct arguments *arguments)
{
    const char *const *names = program->key.shader->uniforms;
    const float *values = arguments->values;
    for (int i = 0; i < arguments->count; values += 4 * (size_t)arguments->vectors[i++])
        for (int u = 0; u < MAX_UNIFORMS && names[u]; u++)
            if (program->uniforms[u] >= 0 && arguments->vectors[i] &&
                strcmp(names[u], arguments->names[i]) == 0)
                gl->Uniform4fv(program->uniforms[u], arguments->vectors[i], values);
}

static void use_program(const struct gl *gl, const struct setup *setup)
{
    const struct program *program = setup->program;
    gl->UseProgram(program->name);
    if (setup->matrix) {
        gl->UniformMatrix4fv(program->matrix, 1, 0, setup->matrix);
    } else {
        float x = 2.0f / (float)setup->output.size.width;
        float y = 2.0f / (float)setup->output.size.height;
        const float texels[16] = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1};
        gl->UniformMatrix4fv(program->matrix, 1, 0, texels);
    }
    set_texel_size(gl, program->texel, setup->sources[0].size, 1);
    set_texel_size(gl, program->spread, setup->sources[0].size, TAP_SPREAD);
    set_texel_size(gl, program->page, setup->sources[1].size, 1);
    set_arguments(gl, program, &setup->arguments);
}

/* Of the attributes, only the first *enabled may be. */
static void point_attributes(const struct gl *gl, const struct call *call, int *enabled)
{
    enum { VECTOR_BYTES = 4 * sizeof(float) };
    int count = call->setup.program->layout.attributes;
    for (int i = count; i < *enabled; i++)
        gl->DisableVertexAttribArray((unsigned)i);
    *enabled = count;
    size_t offset = call->first_float * sizeof(float);
    for (unsigned i = 0; i < (unsigned)count; i++, offset += VECTOR_BYTES) {
        gl->EnableVertexAttribArray(i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL passes offsets as pointers */
        gl->VertexAttribPointer(i, 4, GL_FLOAT, 0, count * VECTOR_BYTES, (const void *)offset);
    }
}

static void run_plan(void *user, const struct plan *plan)
{
    const struct runner *runner = user;
    const struct gl *gl = &runner->gl;
    bind_buffers(runner);
    /* New storage each time. Writing into a buffer that the frame has drawn from makes a tiling
     * GPU end its render pass. */
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(plan->float_count * sizeof(float)), plan->floats,
                   GL_STREAM_DRAW);

    int enabled = runner->programs.gpu.attributes;
    for (const struct call *call = plan->calls; call < plan->calls + plan->call_count; call++) {
        const struct setup *setup = &call->setup;
        if (setup->output.framebuffer)
            bind_output(gl, call);
        set_blend(gl, setup->blend);
        use_program(gl, setup);
        /* The host's texture is bound last, and so stays active. */
        struct loan lent = {0};
        for (int unit = TEXTURE_UNITS - 1; unit >= 0; unit--) {
            if (setup->sources[unit].texture) {
                gl->ActiveTexture((unsigned)(GL_TEXTURE0 + unit));
                bind_source(runner, &setup->sources[unit], &lent);
            }
        }
        point_attributes(gl, call, &enabled);
        gl->DrawElements(GL_TRIANGLES, 6 * call->quads, GL_UNSIGNED_SHORT, NULL);
        give_back(gl, &lent);
    }
}

sepglow_status start_runner(struct runner *runner, sepglow_error *error)
{
    const struct gl *gl = &runner->gl;
    start_programs(&runner->programs, gl);
    runner->plan.run = run_plan;
    runner->plan.user = runner;

    uint16_t *indices = malloc(INDEX_BYTES);
    if (!indices)
        return NO_MEMORY(error);
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < CALL_QUADS * 6; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);

    gl->GenBuffers(2, runner->buffers);
    if (gl->GenVertexArrays)
        gl->GenVertexArrays(1, &runner->vertex_array);
    int bytes = 0;
    if (runner->buffers[0] && runner->buffers[1] &&
        (runner->vertex_array || !gl->GenVertexArrays)) {
        bind_buffers(runner);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, INDEX_BYTES, indices, GL_STATIC_DRAW);
        gl->GetBufferParameteriv(GL_ELEMENT_ARRAY_BUFFER, GL_BUFFER_SIZE, &bytes);
    }
    free(indices);
    return bytes == INDEX_BYTES
               ? SEPGLOW_OK
               : FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a vertex buffer");
}

void delete_buffers(struct runner *runner)
{
    runner->gl.DeleteBuffers(2, runner->buffers);
    if (runner->vertex_array)
        runner->gl.DeleteVertexArrays(1, &runner->vertex_array);
}
