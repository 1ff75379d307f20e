/* Reads the value of one option. */
#ifndef SEPGLOW_STYLE_VALUES_H
#define SEPGLOW_STYLE_VALUES_H

#include "common.h"

enum value_kind {
    VALUE_SWITCH,  /* uint32_t, 0 or 1 */
    VALUE_LAYER,   /* stores nothing, and is not parsed here */
    VALUE_CHOICE,  /* uint32_t: the place of a word in `words` */
    VALUE_COLOR,   /* sepglow_color */
    VALUE_RAMP,    /* sepglow_ramp */
    VALUE_LENGTH,  /* float, in px */
    VALUE_AMOUNT,  /* float, or a percentage */
    VALUE_LEVEL,   /* the same, above 0 and below 1 */
    VALUE_OPACITY, /* the same, above 0 and up to 1 */
    VALUE_ANGLE,   /* float, in degrees */
    VALUE_SECONDS, /* float */
    VALUE_OFFSET,  /* two floats, in px */
    VALUE_COUNT,   /* int32_t */
    VALUE_PIXELS,  /* int32_t, in px */
    VALUE_PAD,     /* the same, or -1 for "auto" */
    VALUE_SIZE,    /* two int32_t */
    VALUE_REGION   /* sepglow_rect */
};

struct value_type {
    enum value_kind kind;
    float low, high;
    const char *words; /* separated by | */
};

/* How many numbers a value is. Each takes four bytes. */
INTERNAL size_t value_count(const struct value_type *type);
INTERNAL size_t value_size(const struct value_type *type);
INTERNAL float value_number(const struct value_type *type, const void *value, size_t index);

/* Returns 0 or 1, or else -1. No text at all is 1. */
INTERNAL int parse_switch(const char *text);

/*
 * `name` is the option's, for the message. `text` has no blanks at its ends, and is empty if there
 * is no value. After a failure `value` is unchanged.
 */
INTERNAL sepglow_status parse_value(const struct value_type *type, const char *name,
                                    const char *text, void *value, sepglow_error *error);

/* Stores finite numbers, each brought into the range. After a failure `value` is unchanged. */
INTERNAL sepglow_status store_numbers(const struct value_type *type, const char *name,
                                      const float *numbers, size_t count, void *value,
                                      sepglow_error *error);

/* Multiplies a value if it is a length. A whole one is rounded, and stays in its range. */
INTERNAL void scale_value(const struct value_type *type, void *value, float factor);

#endif
