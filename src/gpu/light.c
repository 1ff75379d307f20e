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
    struct inspection inspection;
    if (!begin_inspection(&inspection, gl, sprite->texture))
        return FAIL(error, SEPGLOW_ERROR_MEMORY, "the GL could not make a framebuffer");
    int encoding = 0;
    gl->GetFramebufferAttachmentParameteriv(gl->read_target, GL_COLOR_ATTACHMENT0,
                                            GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    end_inspection(&inspection, gl);
    *srgb = encoding == GL_SRGB;
    return SEPGLOW_OK;
}

sepglow_status learn_light(struct light_memo *memo, const struct light_memo *before,
                           const struct gl *gl, const sepglow_sprite *sprite, sepglow_error *error)
{
    struct light_memo learnt = {digest_texture(0, sprite), false};
    if (memo->textures == learnt.textures)
        return SEPGLOW_OK;
    if (before && before->textures == learnt.textures)
        learnt = *before;
    else
        TRY(ask_if_srgb(gl, sprite, &learnt.any_srgb, error));
    *memo = learnt;
    return SEPGLOW_OK;
}
