#include "cli/bench/host.h"

#include <stdlib.h>
#include <string.h>

bool host_open(host *h, sepglow_error *error)
{
    *h = (host){0};
    sepglow_desc_init(&h->desc, sizeof h->desc);
    if (sepglow_headless_create(&h->headless, error) != SEPGLOW_OK ||
        sepglow_headless_begin(h->headless, &h->desc, error) != SEPGLOW_OK)
        return false;
#define LOAD(type, name) h->gl.name = (type)h->desc.get_proc_address(h->desc.user, "gl" #name);
    HOST_GL(LOAD)
    /* llvmpipe has the extension, but reports a tenth of a millisecond for a frame of a hundred. */
    if (strstr(host_string(h, GL_EXTENSIONS), "GL_EXT_disjoint_timer_query") &&
        strncmp(host_string(h, GL_RENDERER), "llvmpipe", 8) != 0)
        h->gl.GenQueriesEXT(1, &h->query);
    return true;
}

void host_close(host *h)
{
    sepglow_headless_end(h->headless);
    sepglow_headless_destroy(h->headless);
}

const char *host_string(const host *h, GLenum name)
{
    const char *text = (const char *)h->gl.GetString(name);
    return text ? text : "unknown";
}

bool host_check(const host *h, sepglow_error *error)
{
    GLenum code = h->gl.GetError();
    return code == GL_NO_ERROR ||
           refuse(error, "GL error 0x%x: the picture may be too large for this GL", code);
}

static GLuint make_texture(const host *h, int width, int height, const uint8_t *pixels)
{
    GLuint texture = 0;
    h->gl.GenTextures(1, &texture);
    h->gl.BindTexture(GL_TEXTURE_2D, texture);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    h->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    h->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels);
    return texture;
}

bool host_upload(const host *h, const sepglow_image *image, bool premultiplied,
                 sepglow_sprite *sprite, sepglow_error *error)
{
    size_t bytes = (size_t)image->width * (size_t)image->height * 4;
    uint8_t *pixels = malloc(bytes);
    if (!pixels)
        return refuse(error, "out of memory");
    for (size_t i = 0; i < bytes; i++)
        pixels[i] = i % 4 == 3 || !premultiplied
                        ? image->pixels[i]
                        : (uint8_t)((image->pixels[i] * image->pixels[i | 3] + 127) / 255);
    sepglow_sprite_init(sprite, sizeof *sprite);
    sprite->texture = make_texture(h, image->width, image->height, pixels);
    sprite->texture_width = sprite->width = image->width;
    sprite->texture_height = sprite->height = image->height;
    sprite->premultiplied = premultiplied;
    free(pixels);
    return host_check(h, error);
}

GLuint host_framebuffer(const host *h, int width, int height)
{
    GLuint framebuffer = 0;
    h->gl.GenFramebuffers(1, &framebuffer);
    h->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    h->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               make_texture(h, width, height, NULL), 0);
    h->gl.Clear(GL_COLOR_BUFFER_BIT);
    return framebuffer;
}
