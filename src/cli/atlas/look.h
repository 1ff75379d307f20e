/* What the look means for an atlas. */
#ifndef ATLAS_LOOK_H
#define ATLAS_LOOK_H

#include "cli/atlas/data_file.h"
#include "cli/atlas/layout.h"

layout_rules rules_of(const options *o);

/* Whether some effect follows a threshold that the user has not given. */
bool wants_threshold(const options *o);

/* The look for the file's frames that get effects. Free it, also after a failure. */
bool make_file_look(look *l, const options *o, const data_file *file, sepglow_error *error);

/* The same for those that get none, and are only enlarged if `is_scaled`. */
bool make_plain_look(look *l, const options *o, bool is_scaled, sepglow_error *error);

#endif
