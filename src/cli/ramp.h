/* Reads a ramp that is written as a CSS gradient is. */
#ifndef CLI_RAMP_H
#define CLI_RAMP_H

#include "cli/cli.h"

/* `name` is the option's, for the message. */
bool parse_ramp(const char *name, const char *text, sepglow_ramp *ramp, sepglow_error *error);

#endif
