/* Reads the value of one option. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/cli.h"

typedef enum value_kind {
    FLAG,     /* takes no value; sets a uint32_t to 1 */
    PATH,     /* const char * */
    NUMBER,   /* float */
    FRACTION, /* float, above 0 and below 1 */
    WHOLE,    /* int32_t */
    PAD,      /* int32_t, or "auto" */
    COLOR,    /* sepglow_color */
    CHOICE,   /* uint32_t: the place of a word in `words` */
    OFFSET,   /* two floats */
    SIZE,     /* two int32_t */
    REGION    /* sepglow_rect */
} value_kind;

typedef struct value_type {
    value_kind kind;
    float low, high;
    const char *words; /* separated by | */
} value_type;

/* `name` is the option's, for the message. */
bool parse_value(const value_type *type, const char *name, const char *text, void *value,
                 sepglow_error *error);

#endif
