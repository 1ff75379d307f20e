/* Reads a command line: the style that it names, its options on top of that, and its files. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/options.h"

/* Given o->command and o->inputs, which is argv, it sets the options that no style holds,
 * `ignored`, and *style. Destroy that, also after a failure. */
bool read_arguments(options *o, sepglow_style **style, int argc, char **argv, sepglow_error *error);

#endif
