#include "cli/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool is_folder(const char *path)
{
    struct stat info;
    return strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool ends_in_slash(const char *path)
{
    return path[strlen(path) - 1] == '/';
}

bool names_folder(const char *output)
{
    return ends_in_slash(output) || is_folder(output);
}

bool has_extension(const char *path, const char *endings)
{
    const char *dot = strrchr(path, '.');
    for (size_t length; dot && *endings; endings += length + (endings[length] == ' ')) {
        length = strcspn(endings, " ");
        if (strlen(dot) == length && strncasecmp(dot, endings, length) == 0)
            return true;
    }
    return false;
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

/* Takes over both paths, which may be NULL for want of memory. */
static int add_pair(file_list *list, char *input, char *output)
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

/* Hidden names include macOS's ._name.png, which is no picture. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Adds the entries of a folder, as they are. */
static int add_entries(file_list *list, file_pair folder)
{
    struct dirent **entries;
    int count = scandir(folder.input, &entries, is_visible, alphasort), status = EXIT_DONE;
    if (count < 0)
        return report(EXIT_FAILED, "%s: cannot read the folder: %s", folder.input, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == EXIT_DONE)
            status = add_pair(list, join(folder.input, name), join(folder.output, name));
        free(entries[i]);
    }
    free((void *)entries);
    return status;
}

/* Adds the PNG files at any depth. Links to folders could lead in circles, so are left out. */
static int add_folder(const options *o, file_list *list, const char *folder)
{
    file_list found = {0};
    size_t before = list->count;
    int status = add_entries(&found, (file_pair){(char *)folder, (char *)o->output});
    for (size_t i = 0; i < found.count && status == EXIT_DONE; i++) {
        file_pair pair = found.pairs[i];
        struct stat info;
        if (lstat(pair.input, &info) == 0 && S_ISDIR(info.st_mode)) {
            if (!same_file(pair.input, o->output)) /* or it holds an earlier run's results */
                status = add_entries(&found, pair);
        } else if (has_extension(pair.input, ".png .apng")) {
            status = add_pair(list, strdup(pair.input), strdup(pair.output));
        }
    }
    free_file_list(&found);
    if (status == EXIT_DONE && list->count == before)
        return report(EXIT_FAILED, "%s: the folder holds no PNG files", folder);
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
    const char *slash = strrchr(input, '/');
    return add_pair(list, strdup(input), join(o->output, slash ? slash + 1 : input));
}

int list_files(const options *o, file_list *list)
{
    *list = (file_list){0};
    if (o->input_count > 1 && !names_folder(o->output))
        return report(EXIT_USAGE, "%zu inputs need an output folder, such as -o out/",
                      o->input_count);
    int status = EXIT_DONE;
    for (size_t i = 0; i < o->input_count && status == EXIT_DONE; i++)
        status = add_input(o, list, o->inputs[i]);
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
