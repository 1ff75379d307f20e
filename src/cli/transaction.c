#include "cli/transaction.h"

#include "cli/folders.h"

#include <limits.h>
#include <stdlib.h>

typedef struct path {
    char text[2 * PATH_MAX]; /* the system refuses one that has been cut short */
} path;

typedef struct pending_file {
    struct pending_file *next, *previous;
    path named, final; /* as the user knows it, and where its links lead */
    path hidden;       /* the folder with "new", and later "old"; empty until it is made */
    bool replaces, can_return;
    intptr_t claim; /* on the folder, unless the file before has one on the same */
    /* A device or a pipe has no hidden folder. It gets these bytes once the files are in place. */
    FILE *held;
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
    for (int i = 0; i < MAX_LINKS && (length = read_link(p.text, target, sizeof target - 1)) > 0;
         i++) {
        char *end = p.text + (target[0] == '/' ? 0 : folder_length(&p));
        memcpy(end, target, (size_t)length);
        end[length] = '\0';
    }
    return p;
}

static path folder_of(const path *p)
{
    path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", folder_length(p), p->text);
    return folder;
}

static bool in_same_folder(const path *a, const path *b)
{
    path first = folder_of(a), second = folder_of(b);
    return same_file(first.text, second.text);
}

/* Two hard links are two places, since each is replaced by itself. */
static bool is_same_place(const path *a, const path *b)
{
    return strcmp(own_name(a->text), own_name(b->text)) == 0 && in_same_folder(a, b);
}

void open_transaction(transaction *t, const char *folder)
{
    *t = (transaction){.folder = folder};
    hold_stop_signals();
}

static bool fill_file(const pending_file *f, FILE *file, file_writer writer, const void *user)
{
    sepglow_error error;
    if (!writer(file, user, &error))
        return report(0, "%s: %s", f->named.text, error.message);
    return fflush(file) == 0 || cannot(f, "write");
}

/* With `old`, the file gets its permissions, and is safe on disk before that one goes. */
static bool write_file(const pending_file *f, const char *to, const struct stat *old,
                       file_writer writer, const void *user)
{
    FILE *file = fopen(to, "wb");
    if (!file)
        return cannot(f, "create");
    if (old)
        copy_permissions(file, old);
    bool written =
        fill_file(f, file, writer, user) && (!old || sync_file(file) || cannot(f, "write"));
    if (fclose(file) != 0 && written)
        written = cannot(f, "write");
    return written;
}

static bool make_hidden_folder(transaction *t, pending_file *f)
{
    enum { ATTEMPTS = 1000 };
    path hidden = folder_of(&f->final);
    if (!f->previous || !f->previous->hidden.text[0] ||
        !in_same_folder(&f->previous->final, &f->final))
        f->claim = claim_folder(hidden.text, false);
    errno = EEXIST;
    for (int attempt = 0; errno == EEXIST && attempt < ATTEMPTS; attempt++) {
        snprintf(hidden.text, sizeof hidden.text, "%.*s" TEMPORARY_PREFIX "%ld-%u",
                 folder_length(&f->final), f->final.text, (long)getpid(), t->names_tried++);
        if (make_folder(hidden.text)) {
            f->hidden = hidden;
            return true;
        }
    }
    return cannot(f, "create");
}

static bool write_hidden(transaction *t, pending_file *f, const struct stat *old,
                         file_writer writer, const void *user)
{
    if (old && (S_ISDIR(old->st_mode) || access(f->named.text, W_OK) != 0)) {
        errno = S_ISDIR(old->st_mode) ? EISDIR : errno;
        return cannot(f, "replace");
    }
    f->final = follow_links(f->named);
    for (const pending_file *other = t->first; other != f; other = other->next)
        if (is_same_place(&other->final, &f->final))
            return report(0, "%s and %s are links to one file", other->named.text, f->named.text);
    if (!make_hidden_folder(t, f))
        return false;
    f->replaces = old != NULL;
    path new = in_hidden(f, "new");
    return write_file(f, new.text, old, writer, user);
}

bool add_output(transaction *t, const char *name, file_writer writer, const void *user)
{
    path named;
    snprintf(named.text, sizeof named.text, "%s%s", t->folder, name);
    if (stop_requested())
        return report(0, "%s: interrupted", named.text);
    struct stat old;
    bool exists = stat(named.text, &old) == 0;
    if (!exists && errno != ENOENT)
        return report(0, "%s: cannot create: %s", named.text, strerror(errno));

    pending_file *f = calloc(1, sizeof *f);
    if (!f)
        return report(0, "out of memory");
    f->named = named;
    f->previous = t->last;
    *(t->last ? &t->last->next : &t->first) = f;
    t->last = f;
    if (!exists || S_ISREG(old.st_mode) || S_ISDIR(old.st_mode))
        return write_hidden(t, f, exists ? &old : NULL, writer, user);
    f->held = tmpfile();
    return f->held ? fill_file(f, f->held, writer, user) : cannot(f, "hold its bytes");
}

static bool copy_held(FILE *out, const void *user, sepglow_error *error)
{
    FILE *held = ((const pending_file *)user)->held;
    char bytes[BUFSIZ];
    rewind(held);
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, held)) > 0 && !ferror(out);)
        fwrite(bytes, 1, size, out);
    return (!ferror(held) && !ferror(out)) || refuse(error, "cannot write: %s", strerror(errno));
}

/* The old file gets a second name first, where the file system has them, so that it can return. */
static bool move_in(pending_file *f)
{
    path old = in_hidden(f, "old"), new = in_hidden(f, "new");
    f->can_return = f->replaces && link_file(f->final.text, old.text);
    return replace_file(new.text, f->final.text) || cannot(f, "replace");
}

static void move_back(const pending_file *f)
{
    path old = in_hidden(f, "old");
    if (f->replaces && !f->can_return)
        report(0, "%s has been replaced already", f->named.text);
    else if (f->replaces ? !replace_file(old.text, f->final.text) : unlink(f->final.text) != 0)
        cannot(f, "undo the change");
}

/* Each rename replaces a file in one step. So even a kill on the way leaves no name without one. */
static bool move_files(const transaction *t)
{
    pending_file *f = t->first;
    while (f && (f->held || move_in(f)))
        f = f->next;
    if (!f)
        return true;
    while ((f = f->previous))
        if (!f->held)
            move_back(f);
    return false;
}

static void remove_hidden(const char *folder)
{
    static const char *const names[] = {"old", "new"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        path inside;
        snprintf(inside.text, sizeof inside.text, "%.*s/%s", PATH_MAX, folder, names[i]);
        unlink(inside.text);
    }
    rmdir(folder);
}

bool close_transaction(transaction *t, bool keep)
{
    bool done = keep && !stop_requested() && move_files(t);
    for (const pending_file *f = t->first; f; f = f->next)
        if (f->hidden.text[0])
            remove_hidden(f->hidden.text);
    /* A pipe may block for ever, so Ctrl-C must work by then. */
    release_stop_signals();
    for (pending_file *f = t->first, *next; f; f = next) {
        next = f->next;
        release_folder(f->claim);
        if (f->held) {
            done = done && write_file(f, f->named.text, NULL, copy_held, f);
            fclose(f->held);
        }
        free(f);
    }
    return done;
}

/* The list is made first, so a run that starts after the test of the claim has nothing on it. */
void remove_leftovers(const char *beside)
{
    path p;
    snprintf(p.text, sizeof p.text, "%s", beside);
    path folder = folder_of(&p);
    char **names = list_names(folder.text, TEMPORARY_PREFIX "*");
    intptr_t claim = names && *names ? claim_folder(folder.text, true) : 0;
    release_folder(claim);
    for (char **name = names; claim && *name; name++) {
        const char *numbers = *name + strlen(TEMPORARY_PREFIX);
        snprintf(p.text, sizeof p.text, "%.*s/%s", PATH_MAX, folder.text, *name);
        if (is_real_folder(p.text))
            remove_hidden(p.text);
        else if (!numbers[strspn(numbers, "0123456789-")])
            unlink(p.text);
    }
    free_names(names);
}
