/* Reads the value of one option. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/cli.h"

typedef enum value_kind {
    FLAG,      /* takes no value; sets a uint32_t to 1 */
    NEW_LAYER, /* takes no value, and stores none */
    PATH,      /* const char * */
    GLOB,      /* adds to a glob_list */
    NUMBER,    /* float */
    FRACTION,  /* float, above 0 and below 1 */
    WHOLE,     /* int32_t */
    PAD,       /* int32_t, or "auto" */
    COLOR,     /* sepglow_color */
    RAMP,      /* sepglow_ramp */
    CHOICE,    /* uint32_t: the place of a word in `words` */
    OFFSET,    /* two floats */
    SIZE,      /* two int32_t */
    REGION     /* sepglow_rect */
} value_kind;

typedef struct value_type {
    value_kind kind;
    float low, high;
    const char *words; /* separated by | */
} value_type;

size_t value_size(const value_type *type);

/* `name` is the option's, for the message. `text` is NULL for a flag. */
bool parse_value(const value_type *type, const char *name, const char *text, void *value,
                 sepglow_error *error);

#endif
