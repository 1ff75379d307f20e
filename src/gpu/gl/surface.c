#include "gpu/gl/surface.h"

#include "gpu/gl/probe.h"
#include "gpu/gl/webgl.h"

/* Steps of 32 spare a slowly growing effect a new texture at every bake. In mediump, only a
 * power of two has coordinates that hit the centres of its texels. */
static int allocated_side(const struct gl *gl, int side)
{
    int rounded = round_up(side, 32);
    return MIN(gl->highp ? rounded : power_of_two_from(MAX(rounded, 32)), gl->max_size);
}

struct size surface_size(const struct gl *gl, struct size size)
{
    return (struct size){allocated_side(gl, size.width), allocated_side(gl, size.height)};
}

static unsigned create_texture_as(const struct gl *gl, struct size size, bool srgb,
                                  const uint8_t *pixels)
{
    enum { FILTERS_AND_WRAPS = 4 }; /* the other parameters start as we want them */
    unsigned texture = 0;
    gl->GenTextures(1, &texture);
    if (!texture)
        return 0;
    gl->BindTexture(GL_TEXTURE_2D, texture);
    for (int i = 0; i < FILTERS_AND_WRAPS; i++)
        gl->TexParameterf(GL_TEXTURE_2D, gl->parameters[i].name, gl->parameters[i].wanted);
    unsigned plain = gl->dialect == GLSL_ES_100 ? GL_RGBA : GL_RGBA8;
    unsigned format = srgb ? gl->srgb_format : plain;
    gl->TexImage2D(GL_TEXTURE_2D, 0, (int)format, size.width, size.height, 0,
                   format == GL_SRGB_ALPHA ? format : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

unsigned create_texture(const struct gl *gl, struct size size, const uint8_t *pixels)
{
    return create_texture_as(gl, size, false, pixels);
}

void reattach_surface(const struct surface *surface, const struct gl *gl)
{
    gl->BindFramebuffer(gl->framebuffer_target, surface->framebuffer);
    gl->FramebufferTexture2D(gl->framebuffer_target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             surface->texture, 0);
}

void detach_surface(struct surface *surface, const struct gl *gl)
{
    surface->texture = 0;
    if (surface->framebuffer)
        reattach_surface(surface, gl);
    delete_surface(surface, gl);
}

void tidy_surface(const struct surface *surface, const struct gl *gl)
{
    /* WebGL 1 keeps the last apart from the other two. */
    static const unsigned points[] = {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT,
                                      GL_DEPTH_STENCIL_ATTACHMENT};
    gl->BindFramebuffer(gl->framebuffer_target, surface->framebuffer);
    if (gl->DrawBuffers)
        gl->DrawBuffers(1, (const unsigned[]){GL_COLOR_ATTACHMENT0});
    for (int i = 0; i < 2 + IN_WEBGL; i++)
        gl->FramebufferTexture2D(gl->framebuffer_target, points[i], GL_TEXTURE_2D, 0, 0);
}

unsigned attach_surface(struct surface *surface, const struct gl *gl)
{
    gl->GenFramebuffers(1, &surface->framebuffer);
    if (!surface->texture || !surface->framebuffer)
        return 0;
    reattach_surface(surface, gl);
    return gl->CheckFramebufferStatus(gl->framebuffer_target);
}

static sepglow_status create_surface_as(struct surface *surface, const struct gl *gl,
                                        struct size size, bool srgb, sepglow_error *error)
{
    if (size.width > gl->max_size || size.height > gl->max_size)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the passes need a texture of %d x %d, past this GL's limit of %d a side",
                    size.width, size.height, gl->max_size);
    size = surface_size(gl, size);
    gl->ActiveTexture(GL_TEXTURE0);
    *surface = (struct surface){.texture = create_texture_as(gl, size, srgb, NULL), .size = size};
    /* A texture that got no memory is incomplete. glGetError() would eat the host's errors. */
    unsigned status = attach_surface(surface, gl);
    if (status == GL_FRAMEBUFFER_COMPLETE) {
        gl->Clear(GL_COLOR_BUFFER_BIT);
        return SEPGLOW_OK;
    }
    delete_surface(surface, gl);
    return explain_incomplete(gl, status, size.width, size.height, error);
}

sepglow_status create_surface(struct surface *surface, const struct gl *gl, struct size size,
                              sepglow_error *error)
{
    return create_surface_as(surface, gl, size, false, error);
}

sepglow_status create_srgb_surface(struct surface *surface, const struct gl *gl, struct size size,
                                   sepglow_error *error)
{
    return create_surface_as(surface, gl, size, true, error);
}

void clear_surface(const struct surface *surface, const struct gl *gl, struct size corner)
{
    gl->BindFramebuffer(gl->framebuffer_target, surface->framebuffer);
    /* A whole clear is the cheapest, unless an earlier, larger bake grew the texture a lot: to four
     * times the corner's area, and 512 x 512 texels more. */
    bool part = size_area(corner) * 4 + (1 << 18) < size_area(surface->size);
    if (part) {
        gl->Scissor(0, 0, corner.width, corner.height);
        gl->Enable(GL_SCISSOR_TEST);
    }
    gl->Clear(GL_COLOR_BUFFER_BIT);
    if (part)
        gl->Disable(GL_SCISSOR_TEST);
}

void delete_surface(struct surface *surface, const struct gl *gl)
{
    if (surface->framebuffer)
        gl->DeleteFramebuffers(1, &surface->framebuffer);
    if (surface->texture)
        gl->DeleteTextures(1, &surface->texture);
    *surface = (struct surface){0};
}
