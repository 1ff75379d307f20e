#include "gpu/light.h"

uint64_t digest_texture(uint64_t digest, const sepglow_sprite *sprite)
{
    /* FNV-1a, a word at a time. The size tells most textures apart that reuse a name. */
    const uint32_t words[] = {sprite->texture, (uint32_t)sprite->texture_width,
                              (uint32_t)sprite->texture_height, sprite->channels};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        digest = (digest ^ words[i]) * 0x100000001b3u;
    return digest;
}

/* Before ES 3.1, only a framebuffer can tell. It need not be complete. */
sepglow_status ask_if_srgb(const struct gl *gl, const sepglow_sprite *sprite, bool *srgb,
                           sepglow_error *error)
{
    *srgb = false;
    if (!gl->srgb_format || sprite->channels == SEPGLOW_CHANNELS_ALPHA ||
        sprite->channels == SEPGLOW_CHANNELS_RED)
        return SEPGLOW_OK;
    unsigned framebuffer = 0, target = gl->framebuffer_target;
    gl->GenFramebuffers(1, &framebuffer);
    if (!framebuffer)
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a framebuffer");
    int encoding = 0;
    gl->BindFramebuffer(target, framebuffer);
    gl->FramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sprite->texture, 0);
    gl->GetFramebufferAttachmentParameteriv(target, GL_COLOR_ATTACHMENT0,
                                            GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    gl->DeleteFramebuffers(1, &framebuffer);
    *srgb = encoding == GL_SRGB;
    return SEPGLOW_OK;
}
