#include "cli/bench/idle.h"

#include <string.h>

/* GL functions have no argument to carry these. */
static PFNGLBUFFERDATAPROC real_buffer_data;
static uint64_t bytes_given;

static void GL_APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (usage == GL_STATIC_DRAW)
        real_buffer_data(target, size, data, usage);
    else if (data)
        bytes_given += (uint64_t)size;
}

static void GL_APIENTRY elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    (void)mode, (void)count, (void)type, (void)indices;
}

static void GL_APIENTRY elements_instanced(GLenum mode, GLsizei count, GLenum type,
                                           const void *indices, GLsizei instances)
{
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

static void GL_APIENTRY arrays_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)mode, (void)first, (void)count, (void)instances;
}

static sepglow_proc idle_loader(void *user, const char *name)
{
    /* An extension's name for one of these has a suffix, so the longer names come first. */
    static const struct {
        const char *name;
        sepglow_proc proc;
    } idlers[] = {{"glBufferData", (sepglow_proc)buffer_data},
                  {"glDrawArraysInstanced", (sepglow_proc)arrays_instanced},
                  {"glDrawElementsInstanced", (sepglow_proc)elements_instanced},
                  {"glDrawElements", (sepglow_proc)elements}};
    const sepglow_desc *real = user;
    sepglow_proc proc = real->get_proc_address(real->user, name);
    for (size_t i = 0; proc && i < LENGTH(idlers); i++)
        if (strncmp(name, idlers[i].name, strlen(idlers[i].name)) == 0)
            return idlers[i].proc;
    return proc;
}

sepglow_desc idle_desc(host *h)
{
    real_buffer_data = h->gl.BufferData;
    sepglow_desc desc = h->desc;
    desc.get_proc_address = idle_loader;
    desc.user = &h->desc;
    return desc;
}

uint64_t idle_bytes(void)
{
    return bytes_given;
}
