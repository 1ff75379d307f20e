/* Replaces a file atomically: writes beside it, then renames. */
#include "headless/png/io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct content {
    const sepglow_image *image;
    const sepglow_animation *animation;
} content;

static sepglow_status write_and_close(FILE *stream, content c, bool sync, sepglow_error *error)
{
    sepglow_status status = sepglow_png_write(stream, c.image, c.animation, error);
    if (status == SEPGLOW_OK && sync && fsync(fileno(stream)) != 0)
        status = fail_errno(error, "write");
    if (fclose(stream) != 0 && status == SEPGLOW_OK)
        status = fail_errno(error, "write");
    return status;
}

/* `old` is NULL if there is no file yet. */
static sepglow_status replace(const char *path, const struct stat *old, content c,
                              sepglow_error *error)
{
    const char *slash = strrchr(path, '/');
    int folder = slash ? (int)(slash - path) + 1 : 0;
    size_t room = (size_t)folder + 64;
    char *temporary = malloc(room);
    if (!temporary)
        return NO_MEMORY(error);

    /* mkstemp() would ignore the umask, which a library cannot read safely. */
    FILE *stream = NULL;
    errno = EEXIST;
    for (int attempt = 0; !stream && errno == EEXIST && attempt < 1000; attempt++) {
        snprintf(temporary, room, "%.*s.sepglow-%ld-%d", folder, path, (long)getpid(), attempt);
        stream = fopen(temporary, "wbxe");
    }
    sepglow_status status = stream ? SEPGLOW_OK : fail_errno(error, "create");
    if (stream) {
        if (old) /* some file systems have no modes to keep */
            (void)fchmod(fileno(stream), old->st_mode & 0777);
        /* An old file must not go before the new one is safe on disk. */
        status = write_and_close(stream, c, old != NULL, error);
        if (status == SEPGLOW_OK && rename(temporary, path) != 0)
            status = fail_errno(error, "replace");
        if (status != SEPGLOW_OK)
            unlink(temporary);
    }
    free(temporary);
    return status;
}

sepglow_status sepglow_png_save(const char *path, const sepglow_image *image,
                                const sepglow_animation *animation, sepglow_error *error)
{
    if (!path)
        return INVALID(error, "path is NULL");
    content c = {image, animation};
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, c, error);

    if (!S_ISREG(old.st_mode)) { /* a device or a pipe must not be renamed over */
        FILE *stream = fopen(path, "wbe");
        return stream ? write_and_close(stream, c, false, error) : fail_errno(error, "open");
    }
    if (access(path, W_OK) != 0)
        return fail_errno(error, "replace");
    char *target = realpath(path, NULL); /* a symbolic link stays one */
    if (!target)
        return fail_errno(error, "replace");
    sepglow_status status = replace(target, &old, c, error);
    free(target);
    return status;
}
