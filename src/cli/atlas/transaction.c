#include "cli/atlas/transaction.h"

#include "cli/atlas/find.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct path {
    char text[2 * PATH_MAX]; /* the system refuses one that has been cut short */
} path;

typedef struct pending_file {
    struct pending_file *next, *previous;
    path named, final; /* as the user knows it, and where its links lead */
    path hidden;       /* the folder with "new", and later "old"; empty until it is made */
    bool replaces, can_return;
    /* A device or a pipe has no hidden folder. It gets these bytes once the files are in place. */
    size_t size;
    char bytes[];
} pending_file;

static path in_hidden(const pending_file *f, const char *name)
{
    path p;
    snprintf(p.text, sizeof p.text, "%.*s/%s", PATH_MAX, f->hidden.text, name);
    return p;
}

static bool cannot(const pending_file *f, const char *verb)
{
    const char *cause = strerror(errno);
    return report(0, "%s: cannot %s: %s", f->named.text, verb, cause);
}

static int folder_length(const path *p)
{
    return (int)MIN(own_name(p->text) - p->text, PATH_MAX);
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static path follow_links(path p)
{
    enum { MAX_LINKS = 40 }; /* stat() has ruled out a loop, unless one has been made since */
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MAX_LINKS && (length = readlink(p.text, target, sizeof target - 1)) > 0;
         i++) {
        char *end = p.text + (target[0] == '/' ? 0 : folder_length(&p));
        memcpy(end, target, (size_t)length);
        end[length] = '\0';
    }
    return p;
}

/* Two hard links are two places, since each is replaced by itself. */
static bool is_same_place(const path *a, const path *b)
{
    if (strcmp(own_name(a->text), own_name(b->text)) != 0)
        return false;
    path first, second;
    snprintf(first.text, sizeof first.text, "%.*s.", folder_length(a), a->text);
    snprintf(second.text, sizeof second.text, "%.*s.", folder_length(b), b->text);
    return same_file(first.text, second.text);
}

void open_transaction(transaction *t, const char *folder)
{
    *t = (transaction){.folder = folder};
    hold_stop_signals();
}

/* As far as the user may, and the file system can. */
static bool keep_permissions(int file, const struct stat *old)
{
    bool has_group = fchown(file, (uid_t)-1, old->st_gid) == 0;
    bool has_owner = fchown(file, old->st_uid, (gid_t)-1) == 0;
    return fchmod(file, old->st_mode & 0777) == 0 && has_group && has_owner;
}

/* With `old`, the file gets its permissions, and is safe on disk before that one goes. */
static bool write_bytes(const pending_file *f, const char *to, const struct stat *old,
                        const char *bytes, size_t size)
{
    FILE *file = fopen(to, "wb");
    if (!file)
        return cannot(f, "create");
    if (old)
        keep_permissions(fileno(file), old);
    bool written = (fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                    (!old || fsync(fileno(file)) == 0)) ||
                   cannot(f, "write");
    if (fclose(file) != 0 && written)
        written = cannot(f, "write");
    return written;
}

static bool write_hidden(const transaction *t, pending_file *f, const struct stat *old,
                         const char *bytes, size_t size)
{
    if (old && (S_ISDIR(old->st_mode) || access(f->named.text, W_OK) != 0)) {
        errno = S_ISDIR(old->st_mode) ? EISDIR : errno;
        return cannot(f, "replace");
    }
    f->final = follow_links(f->named);
    for (const pending_file *other = t->first; other != f; other = other->next)
        if (is_same_place(&other->final, &f->final))
            return report(0, "%s and %s are links to one file", other->named.text, f->named.text);

    path hidden;
    snprintf(hidden.text, sizeof hidden.text, "%.*s.sepglow-XXXXXX", folder_length(&f->final),
             f->final.text);
    if (!mkdtemp(hidden.text))
        return cannot(f, "create");
    f->hidden = hidden;
    f->replaces = old != NULL;
    path new = in_hidden(f, "new");
    return write_bytes(f, new.text, old, bytes, size);
}

bool add_output(transaction *t, const char *name, const char *bytes, size_t size)
{
    path named;
    snprintf(named.text, sizeof named.text, "%s%s", t->folder, name);
    struct stat old;
    bool exists = stat(named.text, &old) == 0;
    if (!exists && errno != ENOENT)
        return report(0, "%s: cannot create: %s", named.text, strerror(errno));
    bool is_stream = exists && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode);

    pending_file *f = calloc(1, sizeof *f + (is_stream ? size : 0));
    if (!f)
        return report(0, "out of memory");
    f->named = named;
    f->previous = t->last;
    *(t->last ? &t->last->next : &t->first) = f;
    t->last = f;
    if (!is_stream)
        return write_hidden(t, f, exists ? &old : NULL, bytes, size);
    f->size = size;
    memcpy(f->bytes, bytes, size);
    return true;
}

/* The old file gets a second name first, where the file system has them, so that it can return. */
static bool move_in(pending_file *f)
{
    path old = in_hidden(f, "old"), new = in_hidden(f, "new");
    f->can_return = f->replaces && link(f->final.text, old.text) == 0;
    return rename(new.text, f->final.text) == 0 || cannot(f, "replace");
}

static void move_back(const pending_file *f)
{
    path old = in_hidden(f, "old");
    if (f->replaces && !f->can_return)
        report(0, "%s has been replaced already", f->named.text);
    else if ((f->replaces ? rename(old.text, f->final.text) : unlink(f->final.text)) != 0)
        cannot(f, "undo the change");
}

/* Each rename replaces a file in one step. So even a kill on the way leaves no name without one. */
static bool move_files(const transaction *t)
{
    pending_file *f = t->first;
    while (f && (f->size > 0 || move_in(f)))
        f = f->next;
    if (!f)
        return true;
    while ((f = f->previous))
        if (f->size == 0)
            move_back(f);
    return false;
}

static void remove_hidden(const pending_file *f)
{
    path old = in_hidden(f, "old"), new = in_hidden(f, "new");
    unlink(old.text);
    unlink(new.text);
    rmdir(f->hidden.text);
}

bool close_transaction(transaction *t, bool keep)
{
    bool done = keep && !stop_requested() && move_files(t);
    for (const pending_file *f = t->first; f; f = f->next)
        if (f->hidden.text[0])
            remove_hidden(f);
    /* A pipe may block for ever, so Ctrl-C must work by then. */
    release_stop_signals();
    for (pending_file *f = t->first, *next; f; f = next) {
        next = f->next;
        if (done && f->size > 0)
            done = write_bytes(f, f->named.text, NULL, f->bytes, f->size);
        free(f);
    }
    return done;
}
