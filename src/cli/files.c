#include "cli/cli.h"

#include "cli/webp.h"

#include <strings.h>

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || same_file(path, NULL);
}

bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool has_extension(const char *path, const char *endings)
{
    const char *dot = strrchr(path, '.');
    for (size_t length; dot && *endings; endings += length + (endings[length] == ' ')) {
        length = strcspn(endings, " ");
        if (strlen(dot) == length && strncasecmp(dot, endings, length) == 0)
            return true;
    }
    return false;
}

bool read_frames(const char *path, sepglow_image *image, sepglow_frames **frames,
                 sepglow_error *error)
{
    sepglow_image_init(image, sizeof *image);
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return refuse(error, "cannot open: %s", strerror(errno));
    bool done;
    if (frames)
        *frames = NULL;
    if (ungetc(getc(stream), stream) == 'R') /* as in RIFF */
        done = read_webp(stream, image, error);
    else
        done = (frames ? sepglow_png_read_frames(stream, image, frames, error)
                       : sepglow_png_read(stream, image, error)) == SEPGLOW_OK;
    if (stream != stdin)
        fclose(stream);
    return done;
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
