/* Splits a style file into options. sepglow(1) describes the format. */
#ifndef CLI_STYLE_H
#define CLI_STYLE_H

#include "cli/table.h"

enum { MAX_STYLE_BYTES = 65536 };

/* `value` is NULL if the line has none. Both last for the call only. */
typedef bool style_line(void *user, const option *entry, const char *value, sepglow_error *error);

/* Calls `take` for each option in turn. A message names the file, and the line if there is one. */
bool read_style(const char *path, style_line *take, void *user, sepglow_error *error);

#endif
