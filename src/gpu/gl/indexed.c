#include "gpu/gl/indexed.h"

#include <string.h>

void save_indexed(struct indexed_state *state, const struct gl *gl)
{
    static const unsigned names[BLEND_VALUES] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                                 GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                                 GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    for (unsigned i = 0; i < gl->draw_buffer_count; i++) {
        state->blends[i] = gl->IsEnabledi(GL_BLEND, i);
        for (int n = 0; n < BLEND_VALUES && gl->blends_apart; n++)
            gl->GetIntegeri_v(names[n], i, &state->blend_values[i][n]);
    }
    for (unsigned i = 0; i < gl->viewport_count; i++)
        gl->GetFloati_v(GL_VIEWPORT, i, state->viewports[i]);
}

static void restore_draw_buffer(const struct indexed_state *state, const struct gl *gl, unsigned i)
{
    if (state->blends[i] != state->blends[0])
        (state->blends[i] ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
    const int *v = state->blend_values[i];
    if (memcmp(v, state->blend_values[0], sizeof state->blend_values[0]) == 0)
        return;
    gl->BlendFuncSeparatei(i, (unsigned)v[0], (unsigned)v[1], (unsigned)v[2], (unsigned)v[3]);
    if (v[4] == v[5])
        gl->BlendEquationi(i, (unsigned)v[4]);
    else
        gl->BlendEquationSeparatei(i, (unsigned)v[4], (unsigned)v[5]);
}

void restore_indexed(const struct indexed_state *state, const struct gl *gl)
{
    for (unsigned i = 1; i < gl->draw_buffer_count; i++)
        restore_draw_buffer(state, gl, i);
    if (gl->viewport_count)
        gl->ViewportArrayv(0, (int)gl->viewport_count, (const float *)state->viewports);
}

void save_scissor(struct scissor_state *state, const struct gl *gl)
{
    gl->GetIntegerv(GL_SCISSOR_BOX, state->boxes[0]);
    state->tests[0] = gl->IsEnabled(GL_SCISSOR_TEST);
    for (unsigned i = 1; i < gl->viewport_count; i++) {
        gl->GetIntegeri_v(GL_SCISSOR_BOX, i, state->boxes[i]);
        state->tests[i] = gl->IsEnabledi(GL_SCISSOR_TEST, i);
    }
}

void restore_scissor(const struct scissor_state *state, const struct gl *gl)
{
    const int *box = state->boxes[0];
    gl->Scissor(box[0], box[1], box[2], box[3]);
    (state->tests[0] ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    if (gl->viewport_count)
        gl->ScissorArrayv(0, (int)gl->viewport_count, (const int *)state->boxes);
    for (unsigned i = 1; i < gl->viewport_count; i++)
        if (state->tests[i] != state->tests[0])
            (state->tests[i] ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, i);
}

void set_color_mask(const struct gl *gl, const uint8_t mask[4])
{
    if (gl->draw_buffer_count)
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    else
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}
