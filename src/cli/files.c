#include "cli/cli.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool same_identity(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_standard_output(const char *path)
{
    struct stat named, open;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(fileno(stdout), &open) == 0 &&
            same_identity(&named, &open));
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_identity(&first, &second);
}

bool read_frames(const char *path, sepglow_image *image, sepglow_frames **frames,
                 sepglow_error *error)
{
    sepglow_image_init(image, sizeof *image);
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return refuse(error, "cannot open: %s", strerror(errno));
    sepglow_status status = frames ? sepglow_png_read_frames(stream, image, frames, error)
                                   : sepglow_png_read(stream, image, error);
    if (stream != stdin)
        fclose(stream);
    return status == SEPGLOW_OK;
}

void warn_about_file(const char *name, const sepglow_image *image)
{
    const char *warning = sepglow_image_warning(image);
    if (warning)
        report(0, "warning: %s: %s", name, warning);
}

bool load_image(const char *path, sepglow_image *image)
{
    sepglow_error error;
    bool loaded = read_frames(path, image, NULL, &error);
    if (loaded)
        warn_about_file(input_name(path), image);
    else
        report(EXIT_FAILED, "%s: %s", input_name(path), error.message);
    return loaded;
}

/* Ctrl-C waits until the temporary file has been renamed or removed. */
static sepglow_status save_whole(const char *path, const sepglow_image *image,
                                 const sepglow_animation *animation, sepglow_error *error)
{
    /* A pipe has no temporary file, and may block for ever. */
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return sepglow_png_save(path, image, animation, error);
    refuse(error, "interrupted");
    hold_stop_signals();
    sepglow_status status =
        stop_requested() ? SEPGLOW_ERROR_IO : sepglow_png_save(path, image, animation, error);
    release_stop_signals();
    return status;
}

bool save_image(const char *path, const sepglow_image *image, const sepglow_animation *animation)
{
    sepglow_error error;
    bool piped = strcmp(path, "-") == 0;
    sepglow_status status = piped ? sepglow_png_write(stdout, image, animation, &error)
                                  : save_whole(path, image, animation, &error);
    if (status != SEPGLOW_OK)
        report(EXIT_FAILED, "%s: %s", piped ? "standard output" : path, error.message);
    return status == SEPGLOW_OK;
}
