/* What an atlas needs to know about the effects. */
#ifndef ATLAS_LOOK_H
#define ATLAS_LOOK_H

#include "cli/atlas/layout.h"
#include "cli/options.h"

layout_rules rules_of(const options *o);

/* Whether some effect follows a threshold that the user has not given. */
bool wants_threshold(const options *o);

/* Gives each such layer this threshold, or the default for 0. */
void set_threshold(options *o, float threshold);

#endif
