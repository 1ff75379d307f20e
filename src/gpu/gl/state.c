#include "gpu/gl/state.h"

#include "gpu/gl/webgl.h"

#include <string.h>

/* The host's clipping, which applies to drawing and not to baking. */
static const unsigned tests[] = {GL_STENCIL_TEST, GL_DEPTH_TEST};

static void set_enabled(const struct gl *gl, unsigned capability, bool on)
{
    (on ? gl->Enable : gl->Disable)(capability);
}

static void save_attributes(struct saved_state *state, const struct gl *gl)
{
    state->element_buffer = bound_object(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING);
    for (unsigned i = 0; i < (unsigned)gl->attribute_count; i++) {
        struct saved_attribute *a = &state->attributes[i];
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &a->enabled);
        if (i >= MAX_ATTRIBUTES)
            continue;
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_SIZE, &a->size);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_TYPE, &a->type);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &a->normalized);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &a->stride);
        a->buffer = attribute_buffer(gl, i);
        gl->GetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &a->pointer);
        if (gl->VertexAttribDivisor)
            gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &a->divisor);
    }
}

static void restore_attributes(const struct saved_state *state, const struct gl *gl)
{
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, (unsigned)state->element_buffer);
    for (unsigned i = 0; i < (unsigned)gl->attribute_count; i++) {
        const struct saved_attribute *a = &state->attributes[i];
        (a->enabled ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
        if (i >= MAX_ATTRIBUTES)
            continue;
        gl->BindBuffer(GL_ARRAY_BUFFER, (unsigned)a->buffer);
        gl->VertexAttribPointer(i, a->size, (unsigned)a->type, (uint8_t)a->normalized, a->stride,
                                a->pointer);
        if (a->divisor)
            gl->VertexAttribDivisor(i, (unsigned)a->divisor);
    }
}

struct clip_control read_clip_control(const struct gl *gl)
{
    struct clip_control clip = {0, 0};
    if (gl->ClipControl) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &clip.origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &clip.depth_mode);
    }
    return clip;
}

/* A program that was deleted while current lives only until another is used. */
static int lasting_program(const struct gl *gl)
{
    int program = bound_object(gl, GL_CURRENT_PROGRAM), deleted = 0;
    if (program)
        gl->GetProgramiv((unsigned)program, GL_DELETE_STATUS, &deleted);
    return deleted ? 0 : program;
}

static void save(struct saved_state *state, const struct gl *gl)
{
    static const unsigned blend_functions[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB,
                                               GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA};
    state->program = lasting_program(gl);
    state->array_buffer = bound_object(gl, GL_ARRAY_BUFFER_BINDING);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (unsigned unit = 0; unit < 2; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        state->textures[unit] = bound_object(gl, GL_TEXTURE_BINDING_2D);
        if (gl->BindSampler)
            state->samplers[unit] = bound_object(gl, GL_SAMPLER_BINDING);
    }
    state->blend = gl->IsEnabled(GL_BLEND);
    for (size_t i = 0; i < COUNT_OF(blend_functions); i++)
        gl->GetIntegerv(blend_functions[i], &state->blend_functions[i]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    for (int i = 0; i < gl->switch_count; i++)
        state->switches[i] = gl->IsEnabled(gl->switches[i]);
    if (gl->PolygonMode)
        gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    if (gl->BindVertexArray)
        state->vertex_array = bound_object(gl, GL_VERTEX_ARRAY_BINDING);
    else
        save_attributes(state, gl);
    save_indexed(&state->indexed, gl);

    if (!state->off_screen)
        return;
    state->framebuffer = bound_object(gl, GL_FRAMEBUFFER_BINDING);
    if (gl->unpack_buffers)
        state->unpack_buffer = bound_object(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    save_scissor(&state->scissor, gl);
    gl->GetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        state->tests[i] = gl->IsEnabled(tests[i]);
}

void enter_state(struct saved_state *state, const struct gl *gl, bool saving, bool off_screen)
{
    /* A lost context answers no query, so all that is asked starts as 0. */
    memset(state, 0, saving ? sizeof *state : offsetof(struct saved_state, program));
    state->saved = saving;
    state->off_screen = off_screen;
    if (saving)
        save(state, gl);

    for (int i = 0; i < gl->switch_count; i++)
        if (!saving || state->switches[i])
            gl->Disable(gl->switches[i]);
    set_color_mask(gl, (const uint8_t[]){1, 1, 1, 1});
    gl->DepthMask(0);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    if (gl->PolygonMode)
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    for (unsigned unit = 0; unit < 2 && gl->BindSampler; unit++)
        gl->BindSampler(unit, 0);
    /* WebGL fails a draw if any enabled attribute lacks a buffer, even an unused one. */
    for (unsigned i = 0; i < (unsigned)gl->attribute_count && !gl->BindVertexArray; i++) {
        gl->DisableVertexAttribArray(i);
        if (i < MAX_ATTRIBUTES && gl->VertexAttribDivisor)
            gl->VertexAttribDivisor(i, 0);
    }

    if (!off_screen)
        return;
    if (gl->unpack_buffers) /* it would turn the NULL of a new texture into an offset */
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    /* On screen, the host's matrix was made for the host's origin. */
    state->clip = saving ? read_clip_control(gl) : gl->clip;
    if (state->clip.origin == GL_UPPER_LEFT)
        gl->ClipControl(GL_LOWER_LEFT, (unsigned)state->clip.depth_mode);
    gl->ClearColor(0, 0, 0, 0);
    gl->Disable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        gl->Disable(tests[i]);
}

static void restore_polygon_modes(const int modes[2], const struct gl *gl)
{
    /* A core profile has one mode for both faces, and may report only one. */
    if (modes[1] == modes[0] || modes[1] == 0) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (unsigned)modes[0]);
    } else {
        gl->PolygonMode(GL_FRONT, (unsigned)modes[0]);
        gl->PolygonMode(GL_BACK, (unsigned)modes[1]);
    }
}

static void restore_off_screen(const struct saved_state *state, const struct gl *gl)
{
    gl->BindFramebuffer(gl->framebuffer_target, (unsigned)state->framebuffer);
    if (state->unpack_buffer)
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (unsigned)state->unpack_buffer);
    const float *color = state->clear_color;
    restore_scissor(&state->scissor, gl);
    gl->ClearColor(color[0], color[1], color[2], color[3]);
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        set_enabled(gl, tests[i], state->tests[i]);
}

static void forget_deleted(struct saved_state *state, const struct gl *gl)
{
    int *buffers[] = {&state->array_buffer, &state->element_buffer, &state->unpack_buffer};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        *buffers[i] = if_alive(gl->IsBuffer, *buffers[i]);
    for (int i = 0; i < MAX_ATTRIBUTES; i++) {
        struct saved_attribute *a = &state->attributes[i];
        if (if_alive(gl->IsBuffer, a->buffer) != a->buffer)
            *a = (struct saved_attribute){.size = 4, .type = GL_FLOAT};
    }
    for (int unit = 0; unit < 2; unit++) {
        state->textures[unit] = if_alive(gl->IsTexture, state->textures[unit]);
        state->samplers[unit] = if_alive(gl->IsSampler, state->samplers[unit]);
    }
    state->framebuffer = if_alive(gl->IsFramebuffer, state->framebuffer);
    if (state->program) {
        gl->UseProgram(0); /* a deleted one exists for as long as it is current */
        state->program = if_alive(gl->IsProgram, state->program);
    }
}

void leave_state(struct saved_state *state, const struct gl *gl)
{
    /* Even unsaved, our vertex array must not stay bound for the host to change. */
    if (gl->BindVertexArray)
        gl->BindVertexArray((unsigned)state->vertex_array);
    if (state->clip.origin == GL_UPPER_LEFT)
        gl->ClipControl(GL_UPPER_LEFT, (unsigned)state->clip.depth_mode);
    if (!state->saved)
        return;

    if (state->may_be_stale)
        forget_deleted(state, gl);
    if (!gl->BindVertexArray)
        restore_attributes(state, gl);
    gl->BindBuffer(GL_ARRAY_BUFFER, (unsigned)state->array_buffer);
    gl->UseProgram((unsigned)state->program);
    for (unsigned unit = 0; unit < 2; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (unsigned)state->textures[unit]);
        if (state->samplers[unit])
            gl->BindSampler(unit, (unsigned)state->samplers[unit]);
    }
    gl->ActiveTexture((unsigned)state->active_texture);
    const int *view = state->viewport, *blend = state->blend_functions;
    gl->Viewport(view[0], view[1], view[2], view[3]);
    set_enabled(gl, GL_BLEND, state->blend);
    gl->BlendFuncSeparate((unsigned)blend[0], (unsigned)blend[1], (unsigned)blend[2],
                          (unsigned)blend[3]);
    const int *equations = state->blend_equations;
    if (equations[0] == equations[1]) /* only this takes the advanced ones */
        gl->BlendEquation((unsigned)equations[0]);
    else
        gl->BlendEquationSeparate((unsigned)equations[0], (unsigned)equations[1]);
    set_color_mask(gl, state->color_mask);
    gl->DepthMask(state->depth_mask);
    for (int i = 0; i < gl->switch_count; i++)
        if (state->switches[i])
            gl->Enable(gl->switches[i]);
    if (gl->PolygonMode)
        restore_polygon_modes(state->polygon_modes, gl);
    if (state->off_screen)
        restore_off_screen(state, gl);
    restore_indexed(&state->indexed, gl);
}
