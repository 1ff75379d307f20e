#include "cli/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool ends_in_slash(const char *path)
{
    return path[strlen(path) - 1] == '/';
}

static bool names_folder(const char *path)
{
    return strcmp(path, "-") != 0 && (ends_in_slash(path) || is_folder(path));
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* For the caller to free. Reports it and returns NULL when memory runs out. */
static char *path_in_folder(const options *o, const char *input)
{
    size_t size = strlen(o->output) + strlen(input) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s%s", o->output, ends_in_slash(o->output) ? "" : "/",
                 base_name(input));
    else
        report(EXIT_FAILED, "out of memory");
    return path;
}

bool save_output(const options *o, const char *input, const sepglow_image *image,
                 const sepglow_animation *animation)
{
    if (!names_folder(o->output))
        return save_image(o->output, image, animation);
    char *path = path_in_folder(o, input);
    bool saved = path && save_image(path, image, animation);
    free(path);
    return saved;
}

/* Naming a file as its own output is a choice. Naming its folder is more likely a slip. */
static int check_input_is_kept(const options *o, const char *input)
{
    if (strcmp(input, "-") == 0)
        return report(EXIT_USAGE, "standard input has no name: give -o a file, not a folder");
    char *path = path_in_folder(o, input);
    if (!path)
        return EXIT_FAILED;
    struct stat in, out;
    bool same = stat(input, &in) == 0 && stat(path, &out) == 0 && S_ISREG(in.st_mode) &&
                in.st_dev == out.st_dev && in.st_ino == out.st_ino;
    free(path);
    return same ? report(EXIT_USAGE, "%s would be overwritten: give -o another folder", input)
                : EXIT_DONE;
}

static int by_base_name(const void *a, const void *b)
{
    return strcmp(base_name(*(char *const *)a), base_name(*(char *const *)b));
}

static int check_names_differ(const options *o)
{
    char **sorted = malloc(o->input_count * sizeof *sorted);
    if (!sorted)
        return report(EXIT_FAILED, "out of memory");
    memcpy(sorted, o->inputs, o->input_count * sizeof *sorted);
    qsort(sorted, o->input_count, sizeof *sorted, by_base_name);
    int status = EXIT_DONE;
    for (size_t i = 1; i < o->input_count && status == EXIT_DONE; i++)
        if (by_base_name(&sorted[i - 1], &sorted[i]) == 0)
            status = report(EXIT_USAGE, "%s and %s would get the same output name, %s",
                            sorted[i - 1], sorted[i], base_name(sorted[i]));
    free(sorted);
    return status;
}

int check_outputs(const options *o)
{
    if (!names_folder(o->output)) {
        if (o->input_count > 1)
            return report(EXIT_USAGE, "%zu inputs need an output folder, such as -o out/",
                          o->input_count);
        if (strcmp(o->output, "-") == 0 && isatty(STDOUT_FILENO))
            return report(EXIT_USAGE, "standard output is a terminal: redirect it, or name a file");
        return EXIT_DONE;
    }
    for (size_t i = 0; i < o->input_count; i++) {
        int status = check_input_is_kept(o, o->inputs[i]);
        if (status != EXIT_DONE)
            return status;
    }
    return o->input_count > 1 ? check_names_differ(o) : EXIT_DONE;
}

bool make_output_folder(const options *o)
{
    if (!ends_in_slash(o->output))
        return true;
    char *path = strdup(o->output);
    int cause = path ? 0 : ENOMEM;
    for (char *slash = path; cause == 0 && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!is_folder(path) && mkdir(path, 0777) != 0)
            cause = errno;
        *slash = '/';
    }
    free(path);
    if (cause)
        report(EXIT_FAILED, "%s: cannot make the folder: %s", o->output, strerror(cause));
    return cause == 0;
}
