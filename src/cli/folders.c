#include "cli/folders.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>

typedef struct name_list {
    char **names; /* NULL once memory has run out */
    size_t count;
} name_list;

void free_names(char **names)
{
    for (char **name = names; name && *name; name++)
        free(*name);
    free((void *)names);
}

static name_list empty_list(void)
{
    return (name_list){calloc(1, sizeof(char *)), 0};
}

/* Adds the first `length` bytes of `folder`, followed by `name`. */
static void add_name(name_list *list, const char *folder, int length, const char *name)
{
    if (!list->names)
        return;
    size_t size = (size_t)length + strlen(name) + 1;
    bool is_full = (list->count & (list->count + 1)) == 0; /* its room is a power of two */
    char *joined = malloc(size);
    char **names = is_full && joined
                       ? realloc((void *)list->names, 2 * (list->count + 1) * sizeof *names)
                       : list->names;
    if (!joined || !names) {
        free(joined);
        free_names(list->names);
        *list = (name_list){0};
        errno = ENOMEM;
        return;
    }
    snprintf(joined, size, "%.*s%s", length, folder, name);
    names[list->count++] = joined;
    names[list->count] = NULL;
    list->names = names;
}

static void copy_in_lower_case(char *to, size_t size, const char *from)
{
    for (snprintf(to, size, "%s", from); *to; to++)
        *to = (char)tolower((unsigned char)*to);
}

static bool fits_in_any_case(const char *pattern, const char *name)
{
    char low_pattern[1024], low_name[1024];
    copy_in_lower_case(low_pattern, sizeof low_pattern, pattern);
    copy_in_lower_case(low_name, sizeof low_name, name);
    return (*name != '.' || *pattern == '.') && fits_pattern(low_pattern, low_name);
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **list_names(const char *folder, const char *pattern)
{
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries)
        return NULL;
    name_list list = empty_list();
    for (const struct dirent *entry; list.names && (entry = readdir(entries));)
        if (fits_in_any_case(pattern, entry->d_name))
            add_name(&list, "", 0, entry->d_name);
    closedir(entries);
    if (list.names)
        qsort((void *)list.names, list.count, sizeof *list.names, by_bytes);
    return list.names;
}

/* An input that names a file, or fits none, stays as it is. */
static void add_matches(name_list *list, const char *input)
{
    const char *pattern = own_name(input);
    int length = (int)(pattern - input);
    name_list folder = empty_list();
    char **names = NULL;
    file_identity unused;
    add_name(&folder, input, length, "");
    if (folder.names && strpbrk(pattern, "*?") && !identify_file(input, &unused))
        names = list_names(*folder.names, pattern);
    if (!names || !*names)
        add_name(list, "", 0, input);
    for (char **name = names; name && *name; name++)
        add_name(list, input, length, *name);
    free_names(names);
    free_names(folder.names);
}

char **expand_inputs(char *const *inputs, size_t *count)
{
    name_list list = empty_list();
    for (size_t i = 0; i < *count; i++) {
        use_slashes(inputs[i]);
        add_matches(&list, inputs[i]);
    }
    *count = list.count;
    return list.names;
}
