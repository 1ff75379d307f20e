#include "gl/runner.h"

#include <stdlib.h>

static void bind_buffers(const sg_runner *runner)
{
    const struct gl *gl = &runner->gl;
    if (gl->BindVertexArray)
        gl->BindVertexArray(runner->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, runner->buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, runner->buffers[1]);
}

static bool fill_buffer(const struct gl *gl, unsigned target, int bytes, const void *data)
{
    int got = 0;
    gl->BufferData(target, bytes, data, data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    gl->GetBufferParameteriv(target, GL_BUFFER_SIZE, &got);
    return got == bytes;
}

sepglow_status sg_runner_create(sg_runner *runner, sepglow_error *error)
{
    const struct gl *gl = &runner->gl;
    uint16_t *indices = malloc(SG_INDEX_BYTES);
    if (!indices)
        return NO_MEMORY(error);
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < SG_CALL_QUADS * 6; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);

    gl->GenBuffers(2, runner->buffers);
    if (gl->GenVertexArrays)
        gl->GenVertexArrays(1, &runner->vertex_array);
    bool made =
        runner->buffers[0] && runner->buffers[1] && (runner->vertex_array || !gl->GenVertexArrays);
    if (made) {
        bind_buffers(runner);
        made = fill_buffer(gl, GL_ARRAY_BUFFER, SG_VERTEX_BYTES, NULL) &&
               fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, SG_INDEX_BYTES, indices);
    }
    free(indices);
    return made ? SEPGLOW_OK
                : FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a vertex buffer");
}

void sg_runner_delete(sg_runner *runner)
{
    runner->gl.DeleteBuffers(2, runner->buffers);
    if (runner->vertex_array)
        runner->gl.DeleteVertexArrays(1, &runner->vertex_array);
}

/* The host's values of the texture parameters that we changed. */
typedef struct loan {
    unsigned changed; /* a bit for each */
    float values[MAX_TEXTURE_PARAMETERS];
} loan;

static void bind_input(const sg_runner *runner, const sg_input *input, loan *lent)
{
    static const float filters[][2] = {
        [SG_FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST},
        [SG_FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR},
        [SG_FILTER_MIPMAP] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    const struct gl *gl = &runner->gl;
    gl->BindTexture(GL_TEXTURE_2D, input->texture);
    for (int i = 0; i < (input->borrowed ? gl->parameter_count : 2); i++) {
        float wanted = i < 2 ? filters[input->filter][i] : gl->parameters[i].wanted;
        if (input->borrowed && runner->saves_state) {
            gl->GetTexParameterfv(GL_TEXTURE_2D, gl->parameters[i].name, &lent->values[i]);
            if (lent->values[i] == wanted)
                continue;
            lent->changed |= 1u << i;
        }
        gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, wanted);
    }
}

static void give_back(const struct gl *gl, const loan *lent)
{
    for (int i = 0; i < gl->parameter_count; i++)
        if (lent->changed >> i & 1)
            gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, lent->values[i]);
}

static void bind_output(const struct gl *gl, const sg_call *call)
{
    const sg_surface *output = &call->setup.output;
    gl->BindFramebuffer(gl->framebuffer_target, output->framebuffer);
    gl->Viewport(0, 0, output->size.width, output->size.height);
    if (!call->clear.width)
        return;
    /* A whole clear is the cheapest, unless an earlier, larger bake grew the texture a lot. */
    bool part = sg_area(call->clear) * 4 + (1 << 18) < sg_area(output->size);
    if (part) {
        gl->Scissor(0, 0, call->clear.width, call->clear.height);
        gl->Enable(GL_SCISSOR_TEST);
    }
    gl->Clear(GL_COLOR_BUFFER_BIT);
    if (part)
        gl->Disable(GL_SCISSOR_TEST);
}

static void set_blend(const struct gl *gl, sg_blend blend)
{
    (blend == SG_BLEND_NONE ? gl->Disable : gl->Enable)(GL_BLEND);
    if (blend == SG_BLEND_OVER)
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    else if (blend == SG_BLEND_MULTIPLY)
        gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_SRC_COLOR);
}

static void use_program(const sg_runner *runner, const sg_setup *setup)
{
    const struct gl *gl = &runner->gl;
    const sg_program *program = sg_program_find(runner->programs, setup->variant);
    gl->UseProgram(program->name);
    if (setup->output.framebuffer) {
        float x = 2.0f / (float)setup->output.size.width,
              y = 2.0f / (float)setup->output.size.height;
        const float pixels[16] = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1};
        gl->UniformMatrix4fv(program->matrix, 1, 0, pixels);
    } else {
        gl->UniformMatrix4fv(program->matrix, 1, 0, runner->matrix);
    }
    const sg_uniform *uniforms = sg_uniforms(sg_shader_of(setup->variant));
    const sg_vec4 *args = setup->args;
    for (int i = 0; i < SG_MAX_UNIFORMS; args += uniforms[i++].count)
        if (program->uniforms[i] >= 0)
            gl->Uniform4fv(program->uniforms[i], uniforms[i].count, &args->x);
}

static void point_attributes(const struct gl *gl, sg_variant variant, size_t offset)
{
    unsigned attributes = sg_attributes(variant);
    int stride = (int)(sg_vertex_vectors(variant) * sizeof(sg_vec4));
    for (unsigned i = 0; i < FEWEST_VECTORS; i++) {
        if (!(attributes >> i & 1)) {
            gl->DisableVertexAttribArray(i);
            continue;
        }
        gl->EnableVertexAttribArray(i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL passes offsets as pointers */
        gl->VertexAttribPointer(i, 4, GL_FLOAT, 0, stride, (const void *)offset);
        offset += sizeof(sg_vec4);
    }
}

void sg_runner_run(void *user, const sg_plan *plan)
{
    sg_runner *runner = user;
    const struct gl *gl = &runner->gl;
    size_t bytes = plan->vector_count * sizeof(sg_vec4);
    size_t base = runner->ring_offset + bytes <= SG_VERTEX_BYTES ? runner->ring_offset : 0;
    runner->ring_offset = base + bytes;
    bind_buffers(runner);
    gl->BufferSubData(GL_ARRAY_BUFFER, (ptrdiff_t)base, (ptrdiff_t)bytes, plan->vectors);

    for (int i = 0; i < plan->call_count; i++) {
        const sg_call *call = &plan->calls[i];
        const sg_setup *setup = &call->setup;
        if (setup->output.framebuffer)
            bind_output(gl, call);
        set_blend(gl, setup->blend);
        use_program(runner, setup);
        /* Only the first input can be the host's, so it is bound last and stays active. */
        loan lent = {0};
        for (int unit = setup->inputs[1].texture ? 1 : 0; unit >= 0; unit--) {
            gl->ActiveTexture((unsigned)(GL_TEXTURE0 + unit));
            bind_input(runner, &setup->inputs[unit], &lent);
        }
        point_attributes(gl, setup->variant, base + call->first_vector * sizeof(sg_vec4));
        gl->DrawElements(GL_TRIANGLES, 6 * call->quads, GL_UNSIGNED_SHORT, NULL);
        give_back(gl, &lent);
    }
}
