/* Finds the style that --style names: a file, or else one of those that come with sepglow. */
#ifndef CLI_STYLE_H
#define CLI_STYLE_H

#include "cli/cli.h"

/* A message names the file, and the line if there is one. */
bool load_style(const char *name, sepglow_style **style, sepglow_error *error);

/* The built-in styles, from 0. Returns false past the last. */
bool get_shipped_style(size_t index, const char **name, const char **text);

#endif
