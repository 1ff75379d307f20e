/* Gives a style one option, from its value as people type it. */
#include "style/color.h"
#include "style/style.h"
#include "style/text.h"

#include <stdio.h>
#include <string.h>

/* Values get pasted from a shell or a style sheet, with their quotes and what ends the line. */
static char *bare_value(char *value)
{
    size_t length = strlen(value = trim_blanks(value));
    for (int quotes = 0; quotes < 2; quotes++) {
        while (length > 0 && strchr(";\\ \t", value[length - 1]))
            value[--length] = '\0';
        if (quotes == 0 && length >= 2 && strchr("'\"", value[0]) &&
            value[length - 1] == value[0]) {
            value[length - 1] = '\0';
            length = strlen(value = trim_blanks(value + 1));
        }
    }
    return value;
}

/* Takes a colour from either end of an effect's value, as in "2px solid red". Returns the rest. */
static char *take_color_from(char *value, sepglow_color *color, bool *has_color)
{
    const char *at = value;
    double length;
    if (take_number(&at, &length)) {
        const char *unit = skip_blanks(at);
        const char *rest = skip_blanks(take_word(&unit, "px") ? at = unit : at);
        if (take_word(&rest, "solid "))
            rest = skip_blanks(rest);
        *has_color = rest > at && parse_unmistakable_color(rest, color);
        if (*has_color)
            value[at - value] = '\0';
        return value;
    }
    char *blank = strrchr(value, ' ');
    if (!blank)
        return value;
    *blank = '\0';
    *has_color = parse_unmistakable_color(value, color);
    *blank = ' ';
    return *has_color ? blank + 1 : value;
}

/* A layer may have a name, but not one that reads as an option or as "no". */
static sepglow_status check_layer_name(const char *name, sepglow_error *error)
{
    char first[32];
    size_t length = strcspn(name, " \t=:");
    snprintf(first, sizeof first, "%.*s", (int)length, name);
    const char *rest = skip_blanks(name + length + (name[length] != '\0'));
    double number;
    sepglow_color color;
    if (find_style_option(first, NULL) &&
        (take_number(&rest, &number) || parse_color(rest, &color)))
        return INVALID(error, "a style takes one option to a line: start a new one after --layer");
    return parse_switch(name) == 0
               ? INVALID(error, "--layer takes a name or no value, not '%s'", name)
               : SEPGLOW_OK;
}

sepglow_status give_option(sepglow_style *style, size_t layer, const struct style_option *option,
                           char *value, int32_t where, sepglow_error *error)
{
    const struct style_option *its_color = color_of_effect(option);
    sepglow_color color;
    bool has_color = false;
    value = bare_value(value);
    if (its_color)
        value = take_color_from(value, &color, &has_color);
    if (has_color && where > 0 && where_given(style, layer, its_color) > 0)
        return INVALID(error, "--%s is given twice", its_color->name);
    if (option->type.kind == VALUE_LAYER) {
        TRY(check_layer_name(value, error));
        TRY(add_style_layer(style, error));
        layer = style->layer_count - 1;
    } else {
        TRY(parse_value(&option->type, option->name, value,
                        (void *)option_value(style, layer, option), error));
    }
    if (has_color) {
        *(sepglow_color *)option_value(style, layer, its_color) = color;
        mark_given(style, layer, its_color, where);
    }
    mark_given(style, layer, option, where);
    return SEPGLOW_OK;
}
