/* Lists folders. */
#ifndef CLI_FOLDERS_H
#define CLI_FOLDERS_H

#include "cli/cli.h"

/*
 * The names in a folder that fit a pattern, in any letter case, sorted, and with NULL after them.
 * As in a shell, a name that starts with a dot needs a pattern that does. Returns NULL, and sets
 * errno, if the folder cannot be read.
 */
char **list_names(const char *folder, const char *pattern);

/* NULL is ignored. */
void free_names(char **names);

/*
 * Puts in place of each input such as *.png the files that fit it, since cmd.exe does not.
 * Returns a list for free_names(), or NULL if memory runs out.
 */
char **expand_inputs(char *const *inputs, size_t *count);

#endif
