#include "gl/surface.h"

#include "gl/probe.h"

/* Steps of 32 spare a slowly growing effect a new texture at every bake. In mediump, only a
 * power of two has coordinates that hit the centres of its texels. */
static int allocated_side(const struct gl *gl, int side)
{
    int rounded = gl->highp ? round_up(side, 32) : 32;
    while (rounded < side)
        rounded *= 2;
    return MIN(rounded, gl->max_size);
}

struct size surface_size(const struct gl *gl, struct size size)
{
    return (struct size){allocated_side(gl, size.width), allocated_side(gl, size.height)};
}

unsigned create_texture(const struct gl *gl, struct size size)
{
    unsigned texture = 0;
    gl->GenTextures(1, &texture);
    if (!texture)
        return 0;
    gl->BindTexture(GL_TEXTURE_2D, texture);
    for (int i = 0; i < gl->parameter_count; i++)
        gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, gl->parameters[i].wanted);
    gl->TexImage2D(GL_TEXTURE_2D, 0, gl->dialect == GLSL_ES_100 ? GL_RGBA : GL_RGBA8, size.width,
                   size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

sepglow_status create_surface(struct surface *surface, const struct gl *gl, struct size size,
                              sepglow_error *error)
{
    if (size.width > gl->max_size || size.height > gl->max_size)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the passes need a texture of %d x %d, past this GL's limit of %d a side",
                    size.width, size.height, gl->max_size);
    size = surface_size(gl, size);
    gl->ActiveTexture(GL_TEXTURE0);
    *surface = (struct surface){.texture = create_texture(gl, size), .size = size};
    gl->GenFramebuffers(1, &surface->framebuffer);
    unsigned status = 0;
    if (surface->texture && surface->framebuffer) {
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
    delete_surface(surface, gl);
    return explain_incomplete(gl, status, size.width, size.height, error);
}

void delete_surface(struct surface *surface, const struct gl *gl)
{
    if (surface->framebuffer)
        gl->DeleteFramebuffers(1, &surface->framebuffer);
    if (surface->texture)
        gl->DeleteTextures(1, &surface->texture);
    *surface = (struct surface){0};
}
