#include "cli/values.h"

#include "cli/color.h"
#include "cli/ramp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads `count` decimal numbers in the type's range, with one of `separators` between them. */
static bool read_numbers(const value_type *type, const char *text, const char *separators,
                         double *numbers, int count)
{
    bool whole = type->kind != NUMBER && type->kind != FRACTION && type->kind != OFFSET;
    for (int i = 0; i < count; i++) {
        /* strtod() alone would also take "nan", and "0x16" as one number. */
        char digits[64];
        text += strspn(text, " ");
        size_t length = strspn(text, "+-.0123456789eE");
        if (length == 0 || length >= sizeof digits)
            return false;
        memcpy(digits, text, length);
        digits[length] = '\0';
        char *end;
        double number = numbers[i] = strtod(digits, &end);
        if (*end || (float)number < type->low || (float)number > type->high ||
            (whole && number != floor(number)))
            return false;
        text += length;
        text += strspn(text, " ");
        if (i + 1 < count && (!*text || !strchr(separators, *text++)))
            return false;
    }
    return *text == '\0';
}

static bool read_choice(const char *words, const char *text, uint32_t *place)
{
    for (uint32_t i = 0; *words; i++) {
        size_t length = strcspn(words, "|");
        if (strlen(text) == length && strncasecmp(words, text, length) == 0) {
            *place = i;
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

static bool read_value(const value_type *type, const char *text, void *value)
{
    if (type->kind == FLAG) {
        *(uint32_t *)value = 1;
        return true;
    }
    if (type->kind == COLOR)
        return parse_color(text, value);
    if (type->kind == CHOICE)
        return read_choice(type->words, text, value);
    if (type->kind == PATH) {
        *(const char **)value = text;
        return *text != '\0';
    }
    if (type->kind == PAD && strcasecmp(text, "auto") == 0) {
        *(int32_t *)value = SEPGLOW_PAD_AUTO;
        return true;
    }

    double numbers[4];
    int count = type->kind == REGION ? 4 : type->kind == OFFSET || type->kind == SIZE ? 2 : 1;
    if (!read_numbers(type, text, type->kind == SIZE ? "xX" : ",", numbers, count) ||
        (type->kind == FRACTION && ((float)numbers[0] == 0 || (float)numbers[0] == 1)) ||
        (type->kind == REGION && (numbers[2] == 0 || numbers[3] == 0)))
        return false;
    for (size_t i = 0; i < (size_t)count; i++) {
        float real = (float)numbers[i];
        int32_t whole = (int32_t)numbers[i];
        bool is_real = type->kind == NUMBER || type->kind == FRACTION || type->kind == OFFSET;
        memcpy((char *)value + 4 * i, is_real ? (void *)&real : (void *)&whole, 4);
    }
    return true;
}

size_t value_size(const value_type *type)
{
    switch (type->kind) {
    case PATH:
        return sizeof(const char *);
    case RAMP:
        return sizeof(sepglow_ramp);
    case COLOR:
    case REGION:
        return 4 * sizeof(uint32_t);
    case OFFSET:
    case SIZE:
        return 2 * sizeof(uint32_t);
    default:
        return sizeof(uint32_t);
    }
}

bool parse_value(const value_type *type, const char *name, const char *text, void *value,
                 sepglow_error *error)
{
    static const char *const wanted[] = {
        [PATH] = "a path",
        [NUMBER] = "a number",
        [FRACTION] = "a number above 0 and below 1",
        [WHOLE] = "a whole number",
        [PAD] = "auto or a whole number",
        [COLOR] = "a colour: a CSS name, #rgb, #rrggbb or #rrggbbaa",
        [OFFSET] = "X,Y: two numbers",
        [SIZE] = "WxH: two whole numbers",
        [REGION] = "X,Y,W,H with W and H not 0: four whole numbers",
    };
    if (type->kind == RAMP)
        return parse_ramp(name, text, value, error);
    if (read_value(type, text, value))
        return true;
    char range[64] = "";
    if (type->low < type->high && type->kind != FRACTION)
        snprintf(range, sizeof range, " from %g to %g", type->low, type->high);
    return refuse(error, "%s takes %s%s, not '%.80s'", name,
                  type->kind == CHOICE ? type->words : wanted[type->kind], range, text);
}
