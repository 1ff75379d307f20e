#include "cli/atlas/stage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where a file can be: in the folder, staged, or replaced but not yet dropped. */
typedef enum place { FINAL, NEW, OLD } place;

typedef struct path {
    char text[2 * PATH_MAX]; /* the system refuses one that has been cut short */
} path;

static path path_of(const stage *s, size_t index, place where)
{
    path p;
    if (where == FINAL)
        snprintf(p.text, sizeof p.text, "%s%s", s->folder, s->names[index]);
    else if (where == NEW)
        snprintf(p.text, sizeof p.text, "%s/new-%zu", s->hidden, index);
    else
        snprintf(p.text, sizeof p.text, "%s/old-%zu-%.200s", s->hidden, index, s->names[index]);
    return p;
}

static bool cannot(const stage *s, size_t index, const char *verb)
{
    const char *cause = strerror(errno);
    return report(0, "%s%s: cannot %s: %s", s->folder, s->names[index], verb, cause);
}

bool open_stage(stage *s, const char *folder)
{
    *s = (stage){.folder = folder};
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held, &s->signals_before);
    snprintf(s->hidden, sizeof s->hidden, "%s.sepglow-XXXXXX", folder);
    if (mkdtemp(s->hidden))
        return true;
    report(0, "%s: cannot write in the folder: %s", folder, strerror(errno));
    pthread_sigmask(SIG_SETMASK, &s->signals_before, NULL);
    return false;
}

/* Writes either the image or the text. */
static bool stage_file(stage *s, const char *name, const sepglow_image *image, const char *text)
{
    const char **names = realloc(s->names, (s->count + 1) * sizeof *names);
    if (!names)
        return report(0, "out of memory");
    s->names = names;
    size_t index = s->count++;
    names[index] = name;

    struct stat old;
    path final = path_of(s, index, FINAL), staged = path_of(s, index, NEW);
    bool replaces = lstat(final.text, &old) == 0 && !S_ISLNK(old.st_mode);
    if (replaces && !S_ISREG(old.st_mode))
        return report(0, "%s: cannot replace: it is not a plain file", final.text);
    if (replaces && access(final.text, W_OK) != 0)
        return cannot(s, index, "replace");
    FILE *file = fopen(staged.text, "wb");
    if (!file)
        return cannot(s, index, "create");
    if (replaces) /* some file systems have no modes to keep */
        (void)fchmod(fileno(file), old.st_mode & 0777);

    sepglow_error error;
    bool written = true;
    if (image && sepglow_png_write(file, image, NULL, &error) != SEPGLOW_OK)
        written = report(0, "%s: %s", final.text, error.message);
    else if ((text && fputs(text, file) < 0) || fflush(file) != 0 || fsync(fileno(file)) != 0)
        written = cannot(s, index, "write");
    if (fclose(file) != 0 && written)
        written = cannot(s, index, "write");
    return written;
}

bool stage_image(stage *s, const char *name, const sepglow_image *image)
{
    return stage_file(s, name, image, NULL);
}

bool stage_text(stage *s, const char *name, const char *text)
{
    return stage_file(s, name, NULL, text);
}

static bool move(const stage *s, size_t index, place from, place to)
{
    path old = path_of(s, index, from), new = path_of(s, index, to);
    return rename(old.text, new.text) == 0;
}

static void drop(const stage *s, size_t index, place where)
{
    path p = path_of(s, index, where);
    unlink(p.text);
}

/*
 * The old files leave last first, and the new ones come first first. So even if the program is
 * killed on the way, no data file is ever beside pages that are not its own.
 */
static bool swap_files(const stage *s)
{
    size_t staying = s->count, arrived = 0;
    while (staying > 0 && (move(s, staying - 1, FINAL, OLD) || errno == ENOENT))
        staying--;
    while (staying == 0 && arrived < s->count && move(s, arrived, NEW, FINAL))
        arrived++;
    if (arrived == s->count)
        return true;

    cannot(s, staying > 0 ? staying - 1 : arrived, "replace");
    while (arrived > 0)
        drop(s, --arrived, FINAL);
    for (size_t i = staying; i < s->count; i++)
        if (!move(s, i, OLD, FINAL) && errno != ENOENT)
            report(0, "the old %s is kept in %s", s->names[i], s->hidden);
    return false;
}

bool close_stage(stage *s, bool keep)
{
    bool done = keep && !stop_requested() && swap_files(s);
    for (size_t i = 0; i < s->count; i++)
        drop(s, i, done ? OLD : NEW);
    rmdir(s->hidden);
    free(s->names);
    pthread_sigmask(SIG_SETMASK, &s->signals_before, NULL);
    return done;
}
