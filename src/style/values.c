#include "style/values.h"

#include "style/color.h"
#include "style/ramp.h"
#include "style/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum value_unit { UNIT_NONE, UNIT_PIXELS, UNIT_PERCENT, UNIT_ANGLE, UNIT_SECONDS };

static const struct {
    size_t count;
    bool is_whole;
    enum value_unit unit;
    const char *wanted; /* for a message */
} value_kinds[] = {
    [VALUE_SWITCH] = {1, true, UNIT_NONE, "no value, or true or false"},
    [VALUE_LAYER] = {0, true, UNIT_NONE, ""},
    [VALUE_CHOICE] = {1, true, UNIT_NONE, ""},
    [VALUE_COLOR] = {4, false, UNIT_NONE,
                     "a colour: a CSS name, #rgb, #rrggbb, #rrggbbaa, rgb() or hsl()"},
    [VALUE_RAMP] = {0, false, UNIT_NONE, ""},
    [VALUE_LENGTH] = {1, false, UNIT_PIXELS, "a number"},
    [VALUE_AMOUNT] = {1, false, UNIT_PERCENT, "a number"},
    [VALUE_LEVEL] = {1, false, UNIT_PERCENT, "a number above 0 and below 1"},
    [VALUE_OPACITY] = {1, false, UNIT_PERCENT, "a number above 0 and up to 1"},
    [VALUE_ANGLE] = {1, false, UNIT_ANGLE, "an angle in degrees"},
    [VALUE_SECONDS] = {1, false, UNIT_SECONDS, "a number"},
    [VALUE_OFFSET] = {2, false, UNIT_PIXELS, "X,Y: two numbers"},
    [VALUE_COUNT] = {1, true, UNIT_NONE, "a whole number"},
    [VALUE_PIXELS] = {1, true, UNIT_PIXELS, "a whole number"},
    [VALUE_PAD] = {1, true, UNIT_PIXELS, "auto or a whole number"},
    [VALUE_SIZE] = {2, true, UNIT_PIXELS, "WxH: two whole numbers"},
    [VALUE_REGION] = {4, true, UNIT_PIXELS, "X,Y,W,H with W and H not 0: four whole numbers"},
};

size_t value_count(const struct value_type *type)
{
    return value_kinds[type->kind].count;
}

size_t value_size(const struct value_type *type)
{
    return type->kind == VALUE_RAMP ? sizeof(sepglow_ramp) : 4 * value_count(type);
}

float value_number(const struct value_type *type, const void *value, size_t index)
{
    return value_kinds[type->kind].is_whole ? (float)((const int32_t *)value)[index]
                                            : ((const float *)value)[index];
}

static void store_number(const struct value_type *type, void *value, size_t index, float number)
{
    if (value_kinds[type->kind].is_whole)
        ((int32_t *)value)[index] = (int32_t)lroundf(number);
    else
        ((float *)value)[index] = number;
}

/* Reads a number, and its unit if it has one. */
static bool take_measure(const char **text, enum value_unit unit, double *number)
{
    bool had_sign;
    if (unit == UNIT_PERCENT)
        return take_percentage(text, number, &had_sign);
    if (!take_number(text, number))
        return false;
    const char *at = skip_blanks(*text);
    if ((unit == UNIT_PIXELS && take_word(&at, "px")) ||
        (unit == UNIT_SECONDS && take_word(&at, "s")) ||
        (unit == UNIT_ANGLE && take_angle_unit(&at, number)))
        *text = at;
    return true;
}

/* Numbers are parted by a comma or a blank, and those of a size by an x too. */
static bool take_separator(const char **text, enum value_kind kind)
{
    const char *start = *text, *at = skip_blanks(start);
    if (*at == ',' || (kind == VALUE_SIZE && ascii_lower(*at) == 'x'))
        at++;
    *text = skip_blanks(at);
    return *text > start;
}

static bool is_in_range(const struct value_type *type, double number)
{
    float real = (float)number;
    if (value_kinds[type->kind].is_whole && number != floor(number))
        return false;
    if (type->kind == VALUE_LEVEL || type->kind == VALUE_OPACITY)
        return real > 0 && (real < 1 || (real == 1 && type->kind == VALUE_OPACITY));
    return real >= type->low && real <= type->high;
}

static bool parse_numbers(const struct value_type *type, const char *text, void *value)
{
    double numbers[4] = {0};
    size_t count = value_count(type);
    for (size_t i = 0; i < count; i++)
        if ((i > 0 && !take_separator(&text, type->kind)) ||
            !take_measure(&text, value_kinds[type->kind].unit, &numbers[i]) ||
            !is_in_range(type, numbers[i]))
            return false;
    if (*text || (type->kind == VALUE_REGION && (numbers[2] == 0 || numbers[3] == 0)))
        return false;
    for (size_t i = 0; i < count; i++)
        store_number(type, value, i, (float)numbers[i]);
    return true;
}

/* Returns the place of `text` among `words`, or -1. */
static int find_choice(const char *words, const char *text)
{
    for (int place = 0; *words; place++) {
        size_t length = strcspn(words, "|"), same = 0;
        while (same < length && ascii_lower(text[same]) == words[same])
            same++;
        if (same == length && !text[same])
            return place;
        words += length + (words[length] == '|');
    }
    return -1;
}

int parse_switch(const char *text)
{
    int place = *text ? find_choice("false|true|no|yes|off|on|0|1", text) : 1;
    return place < 0 ? place : place % 2;
}

static const char *american(const char *word)
{
    return is_word(word, "centre") ? "center" : is_word(word, "colour") ? "color" : word;
}

static bool store_place(int place, void *value)
{
    if (place >= 0)
        *(uint32_t *)value = (uint32_t)place;
    return place >= 0;
}

static bool parse_plain_value(const struct value_type *type, const char *text, void *value)
{
    if (type->kind == VALUE_SWITCH)
        return store_place(parse_switch(text), value);
    if (type->kind == VALUE_CHOICE)
        return store_place(find_choice(type->words, american(text)), value);
    if (type->kind == VALUE_COLOR)
        return parse_color(text, value);
    if (type->kind == VALUE_PAD && is_word(text, "auto")) {
        *(int32_t *)value = -1;
        return true;
    }
    return parse_numbers(type, text, value);
}

/* Whether a comma stands between digits where it cannot part the value's numbers. */
static bool has_decimal_comma(const struct value_type *type, const char *text)
{
    size_t parts = 0;
    bool between_digits = false;
    for (double number; take_measure(&text, value_kinds[type->kind].unit, &number);) {
        parts++;
        between_digits |= text[0] == ',' && text[1] >= '0' && text[1] <= '9';
        take_separator(&text, type->kind);
    }
    return between_digits && parts > value_count(type);
}

static const char *value_advice(const struct value_type *type, const char *text)
{
    if (type->kind == VALUE_COLOR)
        return color_advice(text);
    if (!has_decimal_comma(type, text))
        return "";
    return value_kinds[type->kind].is_whole
               ? ": a comma parts two numbers"
               : ": a comma parts two numbers, so write a fraction with a point, as in 4.5";
}

sepglow_status parse_value(const struct value_type *type, const char *name, const char *text,
                           void *value, sepglow_error *error)
{
    if (!*text && type->kind != VALUE_SWITCH)
        return INVALID(error, "--%s needs a value", name);
    if (type->kind == VALUE_RAMP) {
        sepglow_ramp ramp;
        TRY(parse_ramp(name, text, &ramp, error));
        *(sepglow_ramp *)value = ramp;
        return SEPGLOW_OK;
    }
    if (parse_plain_value(type, text, value))
        return SEPGLOW_OK;
    char range[64] = "";
    if (type->low < type->high)
        snprintf(range, sizeof range, " from %s to %s", numeral_of(type->low).text,
                 numeral_of(type->high).text);
    return INVALID(error, "--%s takes %s%s, not '%.80s'%s", name,
                   type->kind == VALUE_CHOICE ? type->words : value_kinds[type->kind].wanted, range,
                   text, value_advice(type, text));
}

/* ---- Values as numbers ---- */

static float highest_number(const struct value_type *type)
{
    if (type->kind != VALUE_CHOICE)
        return type->low < type->high ? type->high : 1;
    int last = 0;
    for (const char *c = type->words; *c; c++)
        last += *c == '|';
    return (float)last;
}

static float number_in_range(const struct value_type *type, float number)
{
    const float step = 1.0f / 1024; /* less than one level of alpha */
    if (type->kind == VALUE_ANGLE)
        return fabsf(number) > 360 ? fmodf(number, 360) : number;
    if (type->kind == VALUE_LEVEL || type->kind == VALUE_OPACITY)
        return number <= 0 ? step : number < 1 ? number : type->kind == VALUE_LEVEL ? 1 - step : 1;
    return CLAMP(number, type->kind == VALUE_PAD ? -1 : type->low, highest_number(type));
}

sepglow_status store_numbers(const struct value_type *type, const char *name, const float *numbers,
                             size_t count, void *value, sepglow_error *error)
{
    if (value_count(type) == 0)
        return INVALID(error, "--%s takes no numbers: use sepglow_style_set()", name);
    if (count != value_count(type) || !numbers)
        return INVALID(error, "--%s takes %zu number%s, not %zu", name, value_count(type),
                       value_count(type) > 1 ? "s" : "", numbers ? count : 0);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return INVALID(error, "--%s takes only finite numbers", name);
    for (size_t i = 0; i < count; i++)
        store_number(type, value, i, number_in_range(type, numbers[i]));
    return SEPGLOW_OK;
}

void scale_value(const struct value_type *type, void *value, float factor)
{
    bool is_whole = value_kinds[type->kind].is_whole;
    for (size_t i = 0; i < value_count(type) && value_kinds[type->kind].unit == UNIT_PIXELS; i++) {
        float number = value_number(type, value, i);
        if (!is_whole)
            store_number(type, value, i, number * factor);
        else if (number > 0)
            store_number(type, value, i, CLAMP(number * factor, 1, type->high));
    }
}
