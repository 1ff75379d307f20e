#include "headless/png/io.h"

#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

sepglow_status fail_errno(sepglow_error *error, const char *action)
{
    char cause[128] = "unknown error";
    describe_errno(cause, sizeof cause);
    return FAIL(error, SEPGLOW_ERROR_IO, "cannot %s: %s", action, cause);
}

static void on_error(png_structp png, png_const_charp message)
{
    libpng_job *p = png_get_error_ptr(png);
    if (p->status != SEPGLOW_OK)
        png_longjmp(png, 1);
    if (strstr(message, "memory"))
        p->status = NO_MEMORY(p->error);
    else if (p->writing)
        p->status = FAIL(p->error, SEPGLOW_ERROR_IO, "cannot encode the PNG: %s", message);
    else
        p->status = FAIL(p->error, SEPGLOW_ERROR_FORMAT, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    libpng_job *p = png_get_error_ptr(png);
    p->chunk_is_damaged = true;
    (void)message;
}

static sepglow_status put_bytes(png_file *file, uint8_t *data, size_t size, sepglow_error *error)
{
    if (!file->stream)
        return append_bytes(file->memory, data, size, error);
    return fwrite(data, 1, size, file->stream) == size ? SEPGLOW_OK : fail_errno(error, "write");
}

static sepglow_status take_bytes(png_file *file, uint8_t *data, size_t size, sepglow_error *error)
{
    if (file->stream) {
        if (fread(data, 1, size, file->stream) == size)
            return SEPGLOW_OK;
        if (ferror(file->stream))
            return fail_errno(error, "read");
    } else if (size <= file->memory->size - file->position) {
        memcpy(data, file->memory->data + file->position, size);
        file->position += size;
        return SEPGLOW_OK;
    }
    return FAIL(error, SEPGLOW_ERROR_FORMAT, "the PNG is cut short (truncated)");
}

static void transfer(png_structp png, png_bytep data, size_t size)
{
    libpng_job *p = png_get_io_ptr(png);
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR)
        p->chunk_is_damaged = false;
    /* An empty tRNS hides nothing, so nothing is lost with it. */
    if (png_get_io_state(png) & PNG_IO_CHUNK_DATA)
        p->saw_transparency |=
            png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "tRNS");
    p->status = (p->writing ? put_bytes : take_bytes)(&p->file, data, size, p->error);
    if (p->status != SEPGLOW_OK)
        png_error(png, "");
}

static void no_flush(png_structp png)
{
    (void)png;
}

static sepglow_status guard(libpng_job *p, sepglow_status (*work)(libpng_job *, void *), void *user)
{
    if (setjmp(png_jmpbuf(p->png)))
        return p->status;
    if (p->writing)
        png_set_write_fn(p->png, p, transfer, no_flush);
    else
        png_set_read_fn(p->png, p, transfer);
    return work(p, user);
}

sepglow_status run_libpng(png_file file, bool writing, sepglow_status (*work)(libpng_job *, void *),
                          void *user, sepglow_error *error)
{
    libpng_job p = {.file = file, .writing = writing, .error = error};
    p.png = (writing ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, &p,
                                                                         on_error, on_warning);
    p.info = png_create_info_struct(p.png);
    sepglow_status status = p.info ? guard(&p, work, user) : NO_MEMORY(error);
    if (writing)
        png_destroy_write_struct(&p.png, &p.info);
    else
        png_destroy_read_struct(&p.png, &p.info, NULL);
    return status;
}

typedef struct chunk_list {
    const raw_chunk *chunks;
    size_t count;
} chunk_list;

static sepglow_status write_chunk_list(libpng_job *p, void *user)
{
    const chunk_list *list = user;
    png_write_sig(p->png);
    for (const raw_chunk *c = list->chunks; c < list->chunks + list->count; c++)
        if (c->size)
            png_write_chunk(p->png, (png_const_bytep)c->name, c->data, c->size);
    png_write_chunk(p->png, (png_const_bytep) "IEND", NULL, 0);
    return SEPGLOW_OK;
}

sepglow_status run_libpng_on(const raw_chunk *chunks, size_t count,
                             sepglow_status (*work)(libpng_job *, void *), void *user,
                             sepglow_error *error)
{
    byte_list memory = {0};
    png_file file = {.memory = &memory};
    sepglow_status status =
        run_libpng(file, true, write_chunk_list, &(chunk_list){chunks, count}, error);
    if (status == SEPGLOW_OK)
        status = run_libpng(file, false, work, user, error);
    free(memory.data);
    return status;
}
