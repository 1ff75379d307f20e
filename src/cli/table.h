/* The list of options: each one's name, place, type and range. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli/options.h"
#include "cli/values.h"

/* What an option does nothing without. */
typedef enum need {
    NOTHING,
    GLOW,
    INNER_GLOW,
    STROKE,
    SILHOUETTE,
    SPRITE,
    BREATH,
    CELLS,
    SCALE
} need;

typedef struct option {
    const char *name;
    size_t offset; /* of its value in layer_options, or else in options */
    bool in_layer;
    unsigned commands; /* that take it */
    need needs;
    value_type type;
} option;

extern const option option_table[];
extern const size_t option_count;

/* Finds the option that `argument` names, alone or as name=value. Sets *value as is_option(). */
const option *find_option(const char *argument, const char **value, sepglow_error *error);

/* Its bit in a `given`. */
uint64_t option_bit(const option *entry);

#endif
