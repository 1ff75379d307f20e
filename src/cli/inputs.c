#include "cli/inputs.h"

#include "cli/folders.h"

#include <stdlib.h>

bool is_folder(const char *path)
{
    return strcmp(path, "-") != 0 && leads_to_folder(path);
}

static bool ends_in_slash(const char *path)
{
    return path[strlen(path) - 1] == '/';
}

bool names_folder(const char *output)
{
    return !output || ends_in_slash(output) || is_folder(output);
}

/* For the caller to free, or NULL if memory runs out. */
static char *join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s%s", folder, ends_in_slash(folder) ? "" : "/", name);
    return path;
}

int add_pair(file_list *list, char *input, char *output)
{
    if (list->count == list->room) {
        file_pair *grown = realloc(list->pairs, (2 * list->room + 16) * sizeof *grown);
        if (grown) {
            list->pairs = grown;
            list->room = 2 * list->room + 16;
        }
    }
    if (input && output && list->count < list->room) {
        list->pairs[list->count++] = (file_pair){input, output};
        return EXIT_DONE;
    }
    free(input);
    free(output);
    return report(EXIT_FAILED, "out of memory");
}

/* Adds the entries of a folder, as they are. Hidden ones include macOS's ._name.png, no picture. */
static int add_entries(file_list *list, file_pair folder)
{
    char **names = list_names(folder.input, "*");
    if (!names)
        return report(EXIT_FAILED, "%s: cannot read the folder: %s", folder.input, strerror(errno));
    int status = EXIT_DONE;
    for (char **name = names; *name && status == EXIT_DONE; name++)
        status = add_pair(list, join(folder.input, *name), join(folder.output, *name));
    free_names(names);
    return status;
}

static size_t stem_of(const char *path)
{
    const char *dot = strrchr(own_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

/* Where the result goes, if `plain` is where it would under the input's own name. */
static char *name_result(const options *o, const char *plain)
{
    const char *suffix = o->suffix ? o->suffix : "";
    size_t stem = stem_of(plain), size = strlen(plain) + strlen(suffix) + 1;
    bool is_film = o->breathe && has_extension(plain, ".webp"); /* which only PNG can hold */
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s%s%s", (int)stem, plain, suffix, is_film ? ".png" : plain + stem);
    return path;
}

/* A result of any --suffix is marked, and one of this suffix is known by its name too. */
static bool is_earlier_result(const options *o, const char *input, bool is_chosen)
{
    const char *name = own_name(input);
    size_t stem = stem_of(name), length = strlen(o->suffix);
    return (stem > length && strncmp(name + stem - length, o->suffix, length) == 0) ||
           (!is_chosen && is_marked_picture(input));
}

static int add_picture(const options *o, file_list *list, file_pair plain, bool is_chosen)
{
    if (o->suffix && is_earlier_result(o, plain.input, is_chosen)) {
        list->results_skipped++;
        return EXIT_DONE;
    }
    return add_pair(list, strdup(plain.input), plain.output ? name_result(o, plain.output) : NULL);
}

static void warn_of_other_format(const char *path)
{
    if (has_extension(path, ".jpg .jpeg .jfif .gif .bmp .tga .tif .tiff .avif .heic .jxl .qoi .psd "
                            ".svg .dds .ktx .ktx2 .exr .ase .aseprite"))
        report(0, "warning: %s is skipped: only PNG and WebP files are read", path);
}

/* Adds the pictures at any depth. Links to folders could lead in circles, so are left out. */
static int add_folder(const options *o, file_list *list, const char *folder)
{
    file_list found = {0};
    size_t before = list->count + list->results_skipped;
    const char *output = o->output ? o->output : folder;
    int status = add_entries(&found, (file_pair){(char *)folder, (char *)output});
    for (size_t i = 0; i < found.count && status == EXIT_DONE; i++) {
        file_pair pair = found.pairs[i];
        if (is_real_folder(pair.input)) {
            if (!same_file(pair.input, output)) /* or it holds an earlier run's results */
                status = add_entries(&found, pair);
        } else if (has_extension(pair.input, ".png .apng .webp")) {
            status = add_picture(o, list, pair, false);
        } else {
            warn_of_other_format(pair.input);
        }
    }
    free_file_list(&found);
    if (status == EXIT_DONE && list->count + list->results_skipped == before)
        return report(EXIT_FAILED, "%s: the folder holds no PNG files, and no WebP files", folder);
    return status;
}

static int add_input(const options *o, file_list *list, const char *input)
{
    if (o->command == FOR_RENDER && is_folder(input))
        return names_folder(o->output)
                   ? add_folder(o, list, input)
                   : report(EXIT_USAGE,
                            "%s is a folder, so needs an output folder, such as -o out/", input);
    if (!names_folder(o->output))
        return add_pair(list, strdup(input), strdup(o->output));
    if (strcmp(input, "-") == 0)
        return report(EXIT_USAGE, "standard input has no name: give -o a file, not a folder");
    char *output = o->output ? join(o->output, own_name(input)) : strdup(input);
    int status = add_picture(o, list, (file_pair){(char *)input, output}, o->input_count == 1);
    free(output);
    return status;
}

int list_files(const options *o, file_list *list)
{
    *list = (file_list){0};
    if (o->input_count > 1 && !names_folder(o->output))
        return report(EXIT_USAGE, "%zu inputs need an output folder, such as -o out/",
                      o->input_count);
    if (o->suffix && !names_folder(o->output))
        return report(EXIT_USAGE,
                      "--suffix names the results, so give -o a folder, or leave it out");
    int status = EXIT_DONE;
    for (size_t i = 0; i < o->input_count && status == EXIT_DONE; i++)
        status = add_input(o, list, o->inputs[i]);
    if (status == EXIT_DONE && list->count == 0)
        return report(EXIT_FAILED, "there is nothing to draw: each input is a result of --suffix");
    return status;
}

void free_file_list(file_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->pairs[i].input);
        free(list->pairs[i].output);
    }
    free(list->pairs);
    *list = (file_list){0};
}
