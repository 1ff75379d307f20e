#include "headless/png/place.h"

#include "system.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_LINKS = 40 };

/* `folder` is the length of the path before its last part. */
static int named_descriptor(const char *path, size_t folder)
{
    static const char *const lists[] = {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"};
    char *end, parent[MAX_PATH_BYTES + 1];
    long number = strtol(path + folder, &end, 10);
    if (end == path + folder || *end || number < 0 || number > INT_MAX)
        return -1;
    snprintf(parent, sizeof parent, "%.*s.", (int)folder, path);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (same_file(parent, lists[i]))
            return (int)number;
    return -1;
}

sepglow_status find_place(const char *path, file_place *place, sepglow_error *error)
{
    char target[MAX_PATH_BYTES];
    size_t folder = 0, length = strlen(path);
    for (int links = 0; links <= MAX_LINKS; links++) {
        if (folder + length >= sizeof place->path) {
            errno = ENAMETOOLONG;
            return fail_errno(error, "create");
        }
        memcpy(place->path + folder, path, length);
        place->path[folder + length] = '\0';
        folder = (size_t)(own_name(place->path) - place->path);
        place->descriptor = named_descriptor(place->path, folder);
        ssize_t got = read_link(place->path, target, sizeof target);
        if (place->descriptor >= 0 || got <= 0)
            return SEPGLOW_OK;
        path = target;
        length = (size_t)got;
        folder = target[0] == '/' ? 0 : folder;
    }
    errno = ELOOP;
    return fail_errno(error, "create");
}
