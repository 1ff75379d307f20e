/* Replaces a file atomically: writes beside it, then renames. */
#include "headless/png/place.h"
#include "system.h"

#include <stdlib.h>

typedef struct content {
    const sepglow_image *image;
    const sepglow_animation *animation;
} content;

static sepglow_status write_and_close(FILE *stream, content c, bool sync, sepglow_error *error)
{
    sepglow_status status = sepglow_png_write(stream, c.image, c.animation, error);
    if (status == SEPGLOW_OK && sync && !sync_file(stream))
        status = fail_errno(error, "write");
    if (fclose(stream) != 0 && status == SEPGLOW_OK)
        status = fail_errno(error, "write");
    return status;
}

/* A copy shares the position and the append mode, which opening the name again would not. */
static FILE *open_descriptor(int descriptor)
{
    int copy = copy_descriptor(descriptor);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !stream)
        close(copy);
    return stream;
}

/* `old` is NULL if there is no file yet. */
static sepglow_status replace(const char *path, const struct stat *old, content c,
                              sepglow_error *error)
{
    int folder = (int)(own_name(path) - path);
    size_t room = (size_t)folder + 64;
    char *temporary = malloc(room);
    if (!temporary)
        return NO_MEMORY(error);

    snprintf(temporary, room, "%.*s.", folder, path);
    intptr_t claim = claim_folder(temporary, false);

    /* mkstemp() would ignore the umask, which a library cannot read safely. */
    FILE *stream = NULL;
    errno = EEXIST;
    for (int attempt = 0; !stream && errno == EEXIST && attempt < 1000; attempt++) {
        snprintf(temporary, room, "%.*s" TEMPORARY_PREFIX "%ld-%d", folder, path, (long)getpid(),
                 attempt);
        stream = create_file(temporary);
    }
    sepglow_status status = stream ? SEPGLOW_OK : fail_errno(error, "create");
    if (stream) {
        if (old)
            copy_permissions(stream, old);
        /* An old file must not go before the new one is safe on disk. */
        status = write_and_close(stream, c, old != NULL, error);
        if (status == SEPGLOW_OK && !replace_file(temporary, path))
            status = fail_errno(error, "replace");
        if (status != SEPGLOW_OK)
            unlink(temporary);
    }
    release_folder(claim);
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
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return fail_errno(error, "create");
    file_place place;
    TRY(find_place(path, &place, error));

    if (place.descriptor >= 0 || (exists && !S_ISREG(old.st_mode))) {
        /* A device, a pipe or a file that the caller holds open must not be renamed over. */
        FILE *stream = place.descriptor >= 0 ? open_descriptor(place.descriptor)
                                             : fopen(path, "wb" CLOSE_ON_EXEC);
        return stream ? write_and_close(stream, c, false, error) : fail_errno(error, "open");
    }
    if (exists && access(path, W_OK) != 0)
        return fail_errno(error, "replace");
    return replace(place.path, exists ? &old : NULL, c, error);
}
