#include "gpu/gl/inspect.h"

#include "gpu/gl/webgl.h"

/* Returns the one that was bound. */
static int bind_for_reading(const struct gl *gl, unsigned framebuffer)
{
    int before = bound_object(gl, gl->read_target == GL_FRAMEBUFFER ? GL_FRAMEBUFFER_BINDING
                                                                    : GL_READ_FRAMEBUFFER_BINDING);
    gl->BindFramebuffer(gl->read_target, framebuffer);
    return before;
}

bool begin_inspection(struct inspection *inspection, const struct gl *gl, unsigned texture)
{
    *inspection = (struct inspection){0};
    gl->GenFramebuffers(1, &inspection->framebuffer);
    if (!inspection->framebuffer)
        return false;
    inspection->before = bind_for_reading(gl, inspection->framebuffer);
    gl->FramebufferTexture2D(gl->read_target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return true;
}

void end_inspection(const struct inspection *inspection, const struct gl *gl)
{
    /* Detached first, for the reason that detach_surface() gives. */
    gl->FramebufferTexture2D(gl->read_target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    gl->BindFramebuffer(gl->read_target, (unsigned)inspection->before);
    gl->DeleteFramebuffers(1, &inspection->framebuffer);
}

bool has_storage(const struct gl *gl, unsigned texture)
{
    struct inspection inspection;
    if (!begin_inspection(&inspection, gl, texture))
        return false;
    unsigned status = gl->CheckFramebufferStatus(gl->read_target);
    end_inspection(&inspection, gl);
    return status == GL_FRAMEBUFFER_COMPLETE;
}

/* The host's pack buffer and settings would send the pixels elsewhere. */
void read_surface(const struct gl *gl, const struct surface *surface, struct size size,
                  uint8_t *rgba)
{
    static const struct {
        unsigned name;
        int wanted;
    } settings[] = {{GL_PACK_ALIGNMENT, 4},
                    {GL_PACK_ROW_LENGTH, 0},
                    {GL_PACK_SKIP_ROWS, 0},
                    {GL_PACK_SKIP_PIXELS, 0}};
    size_t count = gl->pack_subimages ? COUNT_OF(settings) : 1;
    int hosts[COUNT_OF(settings)] = {4};
    int framebuffer = bind_for_reading(gl, surface->framebuffer);
    int buffer = gl->unpack_buffers ? bound_object(gl, GL_PIXEL_PACK_BUFFER_BINDING) : 0;
    if (buffer)
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < count; i++) {
        gl->GetIntegerv(settings[i].name, &hosts[i]);
        gl->PixelStorei(settings[i].name, settings[i].wanted);
    }
    gl->ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (size_t i = 0; i < count; i++)
        gl->PixelStorei(settings[i].name, hosts[i]);
    if (buffer)
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (unsigned)buffer);
    gl->BindFramebuffer(gl->read_target, (unsigned)framebuffer);
}
