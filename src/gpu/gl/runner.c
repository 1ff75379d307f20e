#include "gpu/gl/runner.h"

#include <stdlib.h>

static void bind_buffers(const struct runner *runner)
{
    const struct gl *gl = &runner->gl;
    if (gl->BindVertexArray)
        gl->BindVertexArray(runner->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, runner->buffers[0]);
    if (!runner->pointed)
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, runner->buffers[1]);
}

/* The host's values of the texture parameters that we changed. */
struct loan {
    unsigned changed; /* a bit for each */
    float values[MAX_TEXTURE_PARAMETERS];
};

static void bind_source(struct runner *runner, const struct binding *source, struct loan *lent)
{
    static const float filters[][2] = {
        [FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST},
        [FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR},
        [FILTER_MIPMAP] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    const struct gl *gl = &runner->gl;
    gl->BindTexture(GL_TEXTURE_2D, source->texture);
    if (!source->borrowed && memcmp(&runner->last_source, source, sizeof *source) == 0)
        return;
    runner->last_source = *source;
    int count = source->filter == FILTER_MIPMAP ? gl->parameter_count : gl->flat_parameter_count;
    for (int i = 0; i < (source->borrowed ? count : 2); i++) {
        float wanted = i < 2 ? filters[source->filter][i] : gl->parameters[i].wanted;
        bool fragile = gl->fragile_base_level && gl->parameters[i].name == GL_TEXTURE_BASE_LEVEL;
        if (source->borrowed && (runner->saves_state || fragile)) {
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
    if (call->clear.width)
        clear_surface(output, gl, call->clear);
    else
        gl->BindFramebuffer(gl->framebuffer_target, output->framebuffer);
    gl->Viewport(0, 0, output->size.width, output->size.height);
}

static void set_blend(const struct gl *gl, enum blend blend)
{
    static const unsigned factors[][2] = {[BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                          [BLEND_MULTIPLY] = {GL_ZERO, GL_SRC_COLOR},
                                          [BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
                                          [BLEND_ADD] = {GL_ONE, GL_ONE}};
    const unsigned *pair = factors[blend];
    (blend == BLEND_NONE ? gl->Disable : gl->Enable)(GL_BLEND);
    if (blend != BLEND_NONE)
        gl->BlendFuncSeparate(pair[0], pair[1], pair[0], pair[1]);
}

static void set_sizes(const struct gl *gl, const struct program *program,
                      const struct size sizes[2])
{
    float values[2][4];
    for (int i = 0; i < 2; i++) {
        float width = (float)MAX(sizes[i].width, 1), height = (float)MAX(sizes[i].height, 1);
        memcpy(values[i], (const float[]){1 / width, 1 / height, width, height}, sizeof *values);
    }
    if (program->texel >= 0)
        gl->Uniform4fv(program->texel, 1, values[0]);
    if (program->page >= 0)
        gl->Uniform4fv(program->page, 1, values[1]);
    if (program->sizes >= 0)
        gl->Uniform4fv(program->sizes, 1,
                       (const float[]){values[0][0], values[0][1], values[1][0], values[1][1]});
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

static struct camera camera_over(struct size output)
{
    float x = 2.0f / (float)output.width, y = 2.0f / (float)output.height;
    return (struct camera){.matrix = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1}};
}

static void use_program(const struct gl *gl, const struct setup *setup)
{
    const struct program *program = setup->program;
    struct held *held = program->held;
    struct camera camera = setup->camera ? *setup->camera : camera_over(setup->output.size);
    const struct size sizes[2] = {setup->sources[0].size, setup->sources[1].size};
    gl->UseProgram(program->name);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): 0 against -0 costs a call */
    if (memcmp(&held->camera, &camera, sizeof camera) != 0) {
        held->camera = camera;
        gl->UniformMatrix4fv(program->matrix, 1, 0, camera.matrix);
        if (program->view >= 0)
            gl->Uniform4fv(program->view, 1, camera.view);
    }
    if (memcmp(held->sizes, sizes, sizeof sizes) != 0) {
        memcpy(held->sizes, sizes, sizeof sizes);
        set_sizes(gl, program, sizes);
    }
    set_arguments(gl, program, &setup->arguments);
}

static int attributes_of(const struct input_layout *layout)
{
    return layout ? layout->instanced + layout->attributes + layout->short_attributes : 0;
}

/* With no layout, leaves all the attributes off and with no divisor, as they are at first. */
static void switch_attributes(const struct runner *runner, const struct input_layout *layout)
{
    const struct gl *gl = &runner->gl;
    const struct input_layout *before = runner->pointed;
    int count = attributes_of(layout), count_before = attributes_of(before);
    int divided = layout && layout->instanced ? count : 0;
    int divided_before = before && before->instanced ? count_before : 0;
    for (int i = 0; i < MAX(count, count_before); i++) {
        if ((i < count) != (i < count_before))
            (i < count ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)((unsigned)i);
        if (i > 0 && (i < divided) != (i < divided_before))
            gl->VertexAttribDivisor((unsigned)i, i < divided);
    }
}

static void point_attributes(struct runner *runner, const struct call *call)
{
    const struct gl *gl = &runner->gl;
    const struct input_layout *layout = &call->setup.program->layout;
    if (runner->pointed == layout && runner->pointed_at == call->first_float)
        return;
    switch_attributes(runner, layout);
    runner->pointed = layout;
    runner->pointed_at = call->first_float;
    unsigned index = 0;
    if (layout->instanced) {
        gl->BindBuffer(GL_ARRAY_BUFFER, runner->buffers[2]);
        gl->VertexAttribPointer(index++, 1, GL_FLOAT, 0, 0, NULL);
        gl->BindBuffer(GL_ARRAY_BUFFER, runner->buffers[0]);
    }
    size_t offset = call->first_float * sizeof(float);
    for (int i = 0; i < layout->attributes + layout->short_attributes; i++) {
        bool floats = i < layout->attributes;
        gl->VertexAttribPointer(index++, 4, floats ? GL_FLOAT : GL_UNSIGNED_SHORT, 0,
                                layout->floats * (int)sizeof(float),
                                /* NOLINTNEXTLINE(performance-no-int-to-ptr): an offset */
                                (const void *)offset);
        offset += 4 * (floats ? sizeof(float) : sizeof(uint16_t));
    }
}

static void run_plan(void *user, const struct plan *plan)
{
    struct runner *runner = user;
    const struct gl *gl = &runner->gl;
    bind_buffers(runner);
    /* New storage each time. Writing into a buffer that the frame has drawn from makes a tiling
     * GPU end its render pass. */
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(plan->float_count * sizeof(float)), plan->floats,
                   GL_STREAM_DRAW);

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
        point_attributes(runner, call);
        if (setup->program->layout.instanced)
            gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, call->quads);
        else
            gl->DrawElements(GL_TRIANGLES, 6 * call->quads, GL_UNSIGNED_SHORT, NULL);
        give_back(gl, &lent);
    }
    if (!runner->vertex_array) { /* the attributes are the host's, who may know of no divisors */
        switch_attributes(runner, NULL);
        runner->pointed = NULL;
    }
}

/* False if the GL has no memory for it. */
static bool fill_buffer(const struct gl *gl, unsigned target, unsigned buffer, const void *data,
                        int bytes)
{
    int stored = 0;
    gl->BindBuffer(target, buffer);
    gl->BufferData(target, bytes, data, GL_STATIC_DRAW);
    gl->GetBufferParameteriv(target, GL_BUFFER_SIZE, &stored);
    return stored == bytes;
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

    gl->GenBuffers(COUNT_OF(runner->buffers), runner->buffers);
    if (gl->GenVertexArrays)
        gl->GenVertexArrays(1, &runner->vertex_array);
    bool made = runner->buffers[0] && runner->buffers[1] && runner->buffers[2] &&
                (runner->vertex_array || !gl->GenVertexArrays);
    if (made) {
        static const float corner_numbers[] = {0, 1, 2, 3};
        bind_buffers(runner);
        made = fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, runner->buffers[1], indices, INDEX_BYTES) &&
               fill_buffer(gl, GL_ARRAY_BUFFER, runner->buffers[2], corner_numbers,
                           sizeof corner_numbers);
    }
    free(indices);
    return made ? SEPGLOW_OK
                : FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a vertex buffer");
}

void delete_buffers(struct runner *runner)
{
    runner->gl.DeleteBuffers(COUNT_OF(runner->buffers), runner->buffers);
    if (runner->vertex_array)
        runner->gl.DeleteVertexArrays(1, &runner->vertex_array);
}
