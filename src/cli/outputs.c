#include "cli/outputs.h"

#include "cli/folders.h"
#include "cli/transaction.h"

#include <stdlib.h>

static const char frame_suffix[] = "_0000.png";

static size_t stem_length(const char *path)
{
    return has_extension(path, ".png .apng .webp") ? (size_t)(strrchr(path, '.') - path)
                                                   : strlen(path);
}

char *frame_path(const char *output, uint32_t frame)
{
    size_t stem = stem_length(output), size = stem + sizeof frame_suffix;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s_%04u.png", (int)stem, output, frame);
    return path;
}

/* Lists, in order, the paths of the files that are named as frames of this output. */
static void list_frame_files(const char *output, file_list *frames)
{
    const char *name = own_name(output);
    size_t stem = stem_length(name);
    char *folder = strdup(output), **names = NULL;
    *frames = (file_list){0};
    if (folder) {
        folder[name - output] = '\0';
        names = list_names(folder, "*_[0-9][0-9][0-9][0-9].png");
    }
    for (char **found = names; found && *found; found++)
        if (strlen(*found) == stem + strlen(frame_suffix) && strncmp(*found, name, stem) == 0)
            add_pair(frames, strdup(output),
                     frame_path(output, (uint32_t)strtoul(*found + stem + 1, NULL, 10)));
    free_names(names);
    free(folder);
}

void warn_of_stale_frames(const char *output, uint32_t frame_count)
{
    file_list frames;
    list_frame_files(output, &frames);
    size_t stale = frames.count > frame_count ? frames.count - frame_count : 0;
    if (stale == 1)
        report(0, "warning: %s is left from an earlier run, and is not one of these frames",
               frames.pairs[frame_count].output);
    else if (stale > 1)
        report(0, "warning: %s to %s are left from an earlier run, and are not among these frames",
               frames.pairs[frame_count].output, frames.pairs[frames.count - 1].output);
    free_file_list(&frames);
}

typedef struct known_file {
    file_identity identity;
    const char *path;
} known_file;

static bool identify(const char *path, known_file *file)
{
    file->path = path;
    return is_file(path) && identify_file(path, &file->identity);
}

static int by_identity(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(file_identity));
}

static const known_file *find_input(const char *path, const known_file *inputs, size_t count)
{
    known_file output;
    return identify(path, &output) ? bsearch(&output, inputs, count, sizeof *inputs, by_identity)
                                   : NULL;
}

/* How many frames an input has is not known yet, so this looks at every file that one could be. */
static const known_file *find_input_among_frames(const char *output, const known_file *inputs,
                                                 size_t count)
{
    const known_file *hit = NULL;
    file_list frames;
    list_frame_files(output, &frames);
    for (size_t i = 0; i < frames.count && !hit; i++)
        hit = find_input(frames.pairs[i].output, inputs, count);
    free_file_list(&frames);
    return hit;
}

/* Naming a file as its own output is a choice. Naming its folder is more likely a slip. */
static int check_inputs_are_kept(const file_list *files, bool numbered)
{
    known_file *inputs = malloc(files->count * sizeof *inputs);
    if (!inputs)
        return report(EXIT_FAILED, "out of memory");
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += identify(files->pairs[i].input, &inputs[count]);
    qsort(inputs, count, sizeof *inputs, by_identity);
    const known_file *hit = NULL;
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
            status =
                report(EXIT_USAGE, "%s and %s would get the same output name, %s",
                       rival->pair->input, names[i].pair->input, own_name(names[i].pair->output));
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
    if (strcmp(o->output, "-") == 0 && is_terminal(stdout))
        return report(EXIT_USAGE, "standard output is a terminal: redirect it, or name a file");
    return EXIT_DONE;
}

bool make_folders(const char *path)
{
    char *part = strdup(path);
    int cause = part ? 0 : ENOMEM;
    /* The first parts may be no folders, such as a network share's, so only the last must be one.
     */
    for (char *slash = part; slash && (slash = strchr(slash + 1, '/'));) {
        char next = slash[1];
        slash[1] = '\0';
        int failure = make_folder(part) ? 0 : errno;
        cause = is_folder(part) ? 0 : cause ? cause : failure;
        slash[1] = next;
    }
    free(part);
    if (cause)
        report(EXIT_FAILED, "%s: cannot make the folder: %s", path, strerror(cause));
    return cause == 0;
}

bool make_output_folder(const options *o)
{
    return !o->output || !names_folder(o->output) || make_folders(o->output);
}

void clear_output_folders(const file_list *files)
{
    const char *last = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->pairs[i].output;
        size_t length = (size_t)(own_name(path) - path);
        if (!last || own_name(last) != last + length || strncmp(last, path, length) != 0)
            remove_leftovers(last = path);
    }
}
