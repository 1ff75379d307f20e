#include "gl/surface.h"

#include "gl/probe.h"

/* Steps of 32 spare a slowly growing effect a new texture at every bake. In mediump, only a
 * power of two has coordinates that hit the centres of its texels. */
static int allocated_side(const struct gl *gl, int side)
{
    int rounded = gl->highp ? sg_round_up(side, 32) : 32;
    while (rounded < side)
        rounded *= 2;
    return MIN(rounded, gl->max_size);
}

sepglow_status sg_surface_create(sg_surface *surface, const struct gl *gl, sg_size size,
                                 sepglow_error *error)
{
    if (size.width > gl->max_size || size.height > gl->max_size)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the passes need a texture of %d x %d, past this GL's limit of %d a side",
                    size.width, size.height, gl->max_size);
    size = (sg_size){allocated_side(gl, size.width), allocated_side(gl, size.height)};
    *surface = (sg_surface){.size = size};
    gl->GenTextures(1, &surface->texture);
    gl->GenFramebuffers(1, &surface->framebuffer);
    unsigned status = 0;
    if (surface->texture && surface->framebuffer) {
        gl->ActiveTexture(GL_TEXTURE0);
        gl->BindTexture(GL_TEXTURE_2D, surface->texture);
        for (int i = 0; i < gl->parameter_count; i++)
            gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, gl->parameters[i].wanted);
        gl->TexImage2D(GL_TEXTURE_2D, 0, gl->dialect == GLSL_ES_100 ? GL_RGBA : GL_RGBA8,
                       size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        gl->BindFramebuffer(gl->framebuffer_target, surface->framebuffer);
        gl->FramebufferTexture2D(gl->framebuffer_target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 surface->texture, 0);
        /* A texture that got no memory is incomplete. glGetError() would eat the host's errors. */
        status = gl->CheckFramebufferStatus(gl->framebuffer_target);
        if (status == GL_FRAMEBUFFER_COMPLETE) {
            gl->Clear(GL_COLOR_BUFFER_BIT);
            return SEPGLOW_OK;
        }
    }
    sg_surface_delete(surface, gl);
    return explain_incomplete(gl, status, size.width, size.height, error);
}

void sg_surface_delete(sg_surface *surface, const struct gl *gl)
{
    if (surface->framebuffer)
        gl->DeleteFramebuffers(1, &surface->framebuffer);
    if (surface->texture)
        gl->DeleteTextures(1, &surface->texture);
    *surface = (sg_surface){0};
}
