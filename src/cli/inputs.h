/* Lists the files that the inputs stand for, each with the path of its output. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/options.h"

typedef struct file_pair {
    char *input, *output;
} file_pair;

typedef struct file_list {
    file_pair *pairs;
    size_t count, room;
    size_t results_skipped; /* inputs that an earlier --suffix wrote */
} file_list;

bool is_folder(const char *path);

/* Whether an output is a folder: one that exists, or any name that ends in a slash. NULL stands
 * for the folders of the inputs. */
bool names_folder(const char *output);

/* Takes over both paths, which may be NULL for want of memory. Returns an exit status. */
int add_pair(file_list *list, char *input, char *output);

/* Reports any problem, and returns an exit status. Free the list either way. */
int list_files(const options *o, file_list *list);
void free_file_list(file_list *list);

#endif
