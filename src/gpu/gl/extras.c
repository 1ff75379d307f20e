#include "gpu/gl/extras.h"

#include "gpu/gl/indexed.h"
#include "gpu/gl/inspect.h"
#include "gpu/gl/webgl.h"

enum { RAMP_UNIT = 2 };

/* These must be 0 for an upload. WebGL applies its own two to arrays as well as to images. */
static const unsigned unpack_names[] = {GL_UNPACK_FLIP_Y_WEBGL, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL,
                                        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                        GL_UNPACK_SKIP_PIXELS};

static bool has_unpack_setting(const struct gl *gl, unsigned name)
{
    bool of_webgl = name == GL_UNPACK_FLIP_Y_WEBGL || name == GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL;
    return of_webgl ? IN_WEBGL : gl->unpack_subimages;
}

void enter_ramp_state(struct ramp_state *state, const struct gl *gl, bool saving)
{
    *state = (struct ramp_state){.saved = saving};
    gl->ActiveTexture(GL_TEXTURE0 + RAMP_UNIT);
    if (saving)
        state->texture = bound_object(gl, GL_TEXTURE_BINDING_2D);
    if (saving && gl->BindSampler)
        state->sampler = bound_object(gl, GL_SAMPLER_BINDING);
    if (gl->BindSampler)
        gl->BindSampler(RAMP_UNIT, 0);
    if (saving && gl->unpack_buffers)
        state->unpack_buffer = bound_object(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    if (gl->unpack_buffers)
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT_OF(unpack_names); i++) {
        if (!has_unpack_setting(gl, unpack_names[i]))
            continue;
        if (saving)
            gl->GetIntegerv(unpack_names[i], &state->unpack[i]);
        gl->PixelStorei(unpack_names[i], 0);
    }
}

void leave_ramp_state(const struct ramp_state *state, const struct gl *gl)
{
    if (!state->saved)
        return;
    gl->ActiveTexture(GL_TEXTURE0 + RAMP_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, (unsigned)state->texture);
    if (state->sampler)
        gl->BindSampler(RAMP_UNIT, (unsigned)state->sampler);
    if (state->unpack_buffer)
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (unsigned)state->unpack_buffer);
    for (size_t i = 0; i < COUNT_OF(unpack_names); i++)
        if (state->unpack[i])
            gl->PixelStorei(unpack_names[i], state->unpack[i]);
}

unsigned replace_ramp_texture(struct ramp_state *state, const struct gl *gl, unsigned old,
                              struct size size, const uint8_t *pixels)
{
    if (old)
        gl->DeleteTextures(1, &old);
    if ((unsigned)state->texture == old) /* a draw that restored nothing left it bound */
        state->texture = 0;
    gl->ActiveTexture(GL_TEXTURE0 + RAMP_UNIT);
    unsigned texture = create_texture(gl, size, pixels);
    if (!texture || has_storage(gl, texture))
        return texture;
    gl->DeleteTextures(1, &texture);
    return 0;
}

void narrow_draw_buffers(struct draw_buffers *hosts, const struct gl *gl)
{
    hosts->count = 0;
    if (!gl->strict_buffer_count || !bound_object(gl, GL_FRAMEBUFFER_BINDING))
        return;
    for (unsigned i = 0; i < gl->strict_buffer_count; i++) {
        int name = 0;
        gl->GetIntegerv(GL_DRAW_BUFFER0 + i, &name);
        hosts->names[i] = (unsigned)name;
        if (name && i > 0)
            hosts->count = (int)i + 1;
    }
    if (hosts->count)
        gl->DrawBuffers(1, hosts->names);
}

void restore_draw_buffers(const struct draw_buffers *hosts, const struct gl *gl)
{
    if (hosts->count)
        gl->DrawBuffers(hosts->count, hosts->names);
}

void enter_depth_pass(const struct gl *gl)
{
    set_color_mask(gl, (const uint8_t[]){0, 0, 0, 0});
    gl->DepthMask(1);
}

unsigned enter_color_pass(const struct gl *gl)
{
    int test = GL_LESS;
    gl->GetIntegerv(GL_DEPTH_FUNC, &test);
    gl->DepthFunc(test == GL_LESS ? GL_LEQUAL : test == GL_GREATER ? GL_GEQUAL : (unsigned)test);
    set_color_mask(gl, (const uint8_t[]){1, 1, 1, 1});
    gl->DepthMask(0);
    return (unsigned)test;
}
