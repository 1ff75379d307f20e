#ifndef CLI_WARNINGS_H
#define CLI_WARNINGS_H

#include "cli/options.h"

/* The --region, or else all of the source. */
sepglow_rect used_region(const options *o, const sepglow_image *source);

/* Call it after a render has succeeded, which shows that the region is valid. */
void warn_about_source(const options *o, const char *name, const sepglow_image *source);

#endif
