/* Reads a command line: the style that it names, its options on top of that, and its files. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/options.h"

/* Given o->command and o->inputs, which is argv, it sets the style, `ignored`, and the files. */
bool read_arguments(options *o, int argc, char **argv, sepglow_error *error);

#endif
