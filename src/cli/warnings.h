/* Says so when a result would surprise. Each rule is arithmetic on the options and a survey. */
#ifndef CLI_WARNINGS_H
#define CLI_WARNINGS_H

#include "cli/options.h"
#include "cli/survey.h"

/* What follows from the options alone. Call it once. */
void warn_about_options(const options *o);

void warn_about_art(const look *l, const char *name, const survey *art);

#endif
