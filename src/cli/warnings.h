/* Says so when a result would surprise. Each rule is arithmetic on the options and a survey. */
#ifndef CLI_WARNINGS_H
#define CLI_WARNINGS_H

#include "cli/cells.h"
#include "cli/survey.h"

/* What follows from the options alone. Call it once. */
void warn_about_options(const options *o);

void warn_about_art(const options *o, const char *name, const survey *art);

/* Surveys used_region() and warns. Call it after a render, which shows that the region is valid. */
void warn_about_source(const options *o, const char *name, const sepglow_image *source);

#endif
