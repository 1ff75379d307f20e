#include "cli/outputs.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char frame_suffix[] = "_0000.png";

static size_t stem_length(const char *path)
{
    return has_extension(path, ".png .apng") ? (size_t)(strrchr(path, '.') - path) : strlen(path);
}

char *frame_path(const char *output, uint32_t frame)
{
    size_t stem = stem_length(output), size = stem + sizeof frame_suffix;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s_%04u.png", (int)stem, output, frame);
    return path;
}

/* Lists, in order, the files that are named as frames of this output. Free it with globfree(). */
static void list_frame_files(const char *output, glob_t *frames)
{
    static const char number[] = "_[0-9][0-9][0-9][0-9].png";
    size_t stem = stem_length(output), length = 0;
    char *pattern = malloc(2 * stem + sizeof number);
    *frames = (glob_t){0};
    if (!pattern)
        return;
    for (size_t i = 0; i < stem; i++) {
        if (strchr("*?[\\", output[i]))
            pattern[length++] = '\\';
        pattern[length++] = output[i];
    }
    memcpy(pattern + length, number, sizeof number);
    glob(pattern, 0, NULL, frames);
    free(pattern);
}

void warn_of_stale_frames(const char *output, uint32_t frame_count)
{
    glob_t frames;
    list_frame_files(output, &frames);
    size_t stale = frames.gl_pathc > frame_count ? frames.gl_pathc - frame_count : 0;
    if (stale == 1)
        report(0, "warning: %s is left from an earlier run, and is not one of these frames",
               frames.gl_pathv[frame_count]);
    else if (stale > 1)
        report(0, "warning: %s to %s are left from an earlier run, and are not among these frames",
               frames.gl_pathv[frame_count], frames.gl_pathv[frames.gl_pathc - 1]);
    globfree(&frames);
}

typedef struct file_identity {
    dev_t device;
    ino_t inode;
    const char *path;
} file_identity;

static bool identify(const char *path, file_identity *identity)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    *identity = (file_identity){info.st_dev, info.st_ino, path};
    return true;
}

static int by_identity(const void *first, const void *second)
{
    const file_identity *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static const file_identity *find_input(const char *path, const file_identity *inputs, size_t count)
{
    file_identity output;
    return identify(path, &output) ? bsearch(&output, inputs, count, sizeof *inputs, by_identity)
                                   : NULL;
}

/* How many frames an input has is not known yet, so this looks at every file that one could be. */
static const file_identity *find_input_among_frames(const char *output, const file_identity *inputs,
                                                    size_t count)
{
    const file_identity *hit = NULL;
    glob_t frames;
    list_frame_files(output, &frames);
    for (size_t i = 0; i < frames.gl_pathc && !hit; i++)
        hit = find_input(frames.gl_pathv[i], inputs, count);
    globfree(&frames);
    return hit;
}

/* Naming a file as its own output is a choice. Naming its folder is more likely a slip. */
static int check_inputs_are_kept(const file_list *files, bool numbered)
{
    file_identity *inputs = malloc(files->count * sizeof *inputs);
    if (!inputs)
        return report(EXIT_FAILED, "out of memory");
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += identify(files->pairs[i].input, &inputs[count]);
    qsort(inputs, count, sizeof *inputs, by_identity);
    const file_identity *hit = NULL;
    for (size_t i = 0; i < files->count && !hit; i++) {
        hit = find_input(files->pairs[i].output, inputs, count);
        if (!hit && numbered)
            hit = find_input_among_frames(files->pairs[i].output, inputs, count);
    }
    int status =
        hit ? report(EXIT_USAGE, "%s would be overwritten: give -o another folder", hit->path)
            : EXIT_DONE;
    free(inputs);
    return status;
}

/* An output's name, as far as it decides which files get written. */
typedef struct output_name {
    const file_pair *pair;
    size_t length;
} output_name;

static int by_name(const void *first, const void *second)
{
    const output_name *a = first, *b = second;
    int order = memcmp(a->pair->output, b->pair->output, MIN(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* The input among whose frames this one's output could be. */
static const output_name *find_animation(const output_name *name, const output_name *names,
                                         size_t count)
{
    size_t length = strlen(name->pair->output), suffix = strlen(frame_suffix);
    if (length < suffix)
        return NULL;
    const char *end = name->pair->output + length - suffix;
    if (*end != '_' || strspn(end + 1, "0123456789") != 4 || strcmp(end + 5, ".png") != 0)
        return NULL;
    return bsearch(&(output_name){name->pair, length - suffix}, names, count, sizeof *names,
                   by_name);
}

static int check_names_differ(const file_list *files, bool numbered)
{
    output_name *names = malloc(files->count * sizeof *names);
    if (!names)
        return report(EXIT_FAILED, "out of memory");
    for (size_t i = 0; i < files->count; i++) {
        const file_pair *pair = &files->pairs[i];
        names[i] = (output_name){pair, (numbered ? stem_length : strlen)(pair->output)};
    }
    qsort(names, files->count, sizeof *names, by_name);
    int status = EXIT_DONE;
    for (size_t i = 1; i < files->count && status == EXIT_DONE; i++) {
        const output_name *rival = by_name(&names[i - 1], &names[i]) == 0 ? &names[i - 1] : NULL;
        if (!rival && numbered)
            rival = find_animation(&names[i], names, files->count);
        if (rival)
            status = report(EXIT_USAGE, "%s and %s would get the same output name, %s",
                            rival->pair->input, names[i].pair->input,
                            strrchr(names[i].pair->output, '/') + 1);
    }
    free(names);
    return status;
}

int check_outputs(const options *o, const file_list *files)
{
    if (names_folder(o->output)) {
        int status = check_inputs_are_kept(files, o->frames_as == AS_FILES);
        return status == EXIT_DONE ? check_names_differ(files, o->frames_as == AS_FILES) : status;
    }
    if (is_standard_output(o->output) && o->frames_as == AS_FILES)
        return report(EXIT_USAGE, "--frames-as files cannot write to standard output");
    if (strcmp(o->output, "-") == 0 && isatty(STDOUT_FILENO))
        return report(EXIT_USAGE, "standard output is a terminal: redirect it, or name a file");
    return EXIT_DONE;
}

bool make_folders(const char *path)
{
    char *part = strdup(path);
    int cause = part ? 0 : ENOMEM;
    for (char *slash = part; cause == 0 && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        struct stat info;
        cause = mkdir(part, 0777) == 0 ? 0 : errno;
        if (stat(part, &info) == 0 && S_ISDIR(info.st_mode))
            cause = 0;
        *slash = '/';
    }
    free(part);
    if (cause)
        report(EXIT_FAILED, "%s: cannot make the folder: %s", path, strerror(cause));
    return cause == 0;
}

bool make_output_folder(const options *o)
{
    return !names_folder(o->output) || make_folders(o->output);
}
