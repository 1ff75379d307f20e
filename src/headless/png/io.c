#include "headless/png/io.h"

#include <errno.h>
#include <string.h>

sepglow_status fail_errno(sepglow_error *error, const char *action)
{
    char cause[128] = "unknown error";
    strerror_r(errno, cause, sizeof cause);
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
    (void)png;
    (void)message;
}

static void transfer(png_structp png, png_bytep data, size_t size)
{
    libpng_job *p = png_get_io_ptr(png);
    if ((p->writing ? fwrite(data, 1, size, p->stream) : fread(data, 1, size, p->stream)) == size)
        return;
    if (p->writing || ferror(p->stream))
        p->status = fail_errno(p->error, p->writing ? "write" : "read");
    else
        p->status = FAIL(p->error, SEPGLOW_ERROR_FORMAT, "the PNG is cut short (truncated)");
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

sepglow_status run_libpng(FILE *stream, bool writing, sepglow_status (*work)(libpng_job *, void *),
                          void *user, sepglow_error *error)
{
    libpng_job p = {.stream = stream, .writing = writing, .error = error};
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
