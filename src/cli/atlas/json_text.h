/* Looks through JSON for what json-c would change, or would need gigabytes to hold. */
#ifndef ATLAS_JSON_TEXT_H
#define ATLAS_JSON_TEXT_H

#include "cli/atlas/atlas.h"

/* Skips white space and comments. */
const char *skip_json_blanks(const char *text);

/* Records a failure in the atlas. Faults of syntax are left for json-c to find. */
void check_json_text(atlas *a, const char *text);

/* The line, from 1, in which `at` lies. */
size_t line_number(const char *text, const char *at);

#endif
