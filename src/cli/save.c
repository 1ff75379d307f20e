/* Saves one picture. */
#include "cli/transaction.h"
#include "cli/webp.h"

static bool marks_pictures;

/* A private chunk that holds nothing, with its CRC, and then the end of the PNG file. */
static const char marked_end[] = "\0\0\0\0" VARIANT_CHUNK "\x7c\xd2\xc7\xc1"
                                 "\0\0\0\0IEND\xae\x42\x60\x82";
enum { PNG_END = 12, MARKED_END = sizeof marked_end - 1 };

typedef struct content {
    const sepglow_image *image;
    const sepglow_animation *animation;
    const char *like;
} content;

void mark_saved_pictures(void)
{
    marks_pictures = true;
}

bool is_marked_picture(const char *path)
{
    enum {
        IN_PNG = 4,
        IN_WEBP = MARKED_END - 10
    }; /* which ends with the name, a size and 2 bytes */
    char end[MARKED_END];
    FILE *file = is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    bool has_end = fseek(file, -MARKED_END, SEEK_END) == 0 && fread(end, sizeof end, 1, file) == 1;
    fclose(file);
    return has_end && (memcmp(end + IN_PNG, VARIANT_CHUNK, 4) == 0 ||
                       memcmp(end + IN_WEBP, VARIANT_CHUNK, 4) == 0);
}

static bool write_marked_png(FILE *out, const void *user, sepglow_error *error)
{
    const content *c = user;
    return sepglow_png_write(out, c->image, c->animation, error) == SEPGLOW_OK &&
           ((fseek(out, -PNG_END, SEEK_END) == 0 && fwrite(marked_end, MARKED_END, 1, out) == 1) ||
            refuse(error, "cannot write: %s", strerror(errno)));
}

static bool write_as_webp(FILE *out, const void *user, sepglow_error *error)
{
    const content *c = user;
    return write_webp(out, c->image, c->like, marks_pictures, error);
}

static bool save_with(const char *path, file_writer writer, content c)
{
    transaction t;
    open_transaction(&t, "");
    return close_transaction(&t, add_output(&t, path, writer, &c));
}

bool stays_webp(const char *input, const char *output)
{
    return has_extension(output, ".webp") && is_webp_file(input);
}

bool save_webp(const char *path, const sepglow_image *image, const char *like)
{
    return save_with(path, write_as_webp, (content){image, NULL, like});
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
    if (marks_pictures)
        return save_with(path, write_marked_png, (content){image, animation, NULL});
    sepglow_status status = piped ? sepglow_png_write(stdout, image, animation, &error)
                                  : save_whole(path, image, animation, &error);
    if (status != SEPGLOW_OK)
        report(EXIT_FAILED, "%s: %s", piped ? "standard output" : path, error.message);
    return status == SEPGLOW_OK;
}
