/* Reads a ramp that is written as a CSS gradient is. */
#ifndef SEPGLOW_STYLE_RAMP_H
#define SEPGLOW_STYLE_RAMP_H

#include "common.h"

/* `name` is the option's, for the message. */
INTERNAL sepglow_status parse_ramp(const char *name, const char *text, sepglow_ramp *ramp,
                                   sepglow_error *error);

#endif
