/* Splits the text of a style into options. sepglow(1) describes the format. */
#include "style/style.h"
#include "style/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The text that is still to be read, and the number of the line that it starts in. */
struct style_reader {
    char *text;
    int32_t number;
};

/* Ends the line that the reader is at with a NUL, and steps to the next. */
static char *take_line(struct style_reader *reader)
{
    char *line = reader->text, *end = line + strcspn(line, "\r\n");
    reader->text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    reader->number++;
    *end = '\0';
    return line;
}

static bool starts_hex_color(const char *text)
{
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
           strchr(" \t,;)'\"\\/", text[1 + digits]);
}

/*
 * A // starts a comment. So does a #, except where a colour must come: first, or after a comma or
 * a bracket. With `colors_anywhere`, hex digits after any other # are a colour too.
 */
static char *find_comment(char *value, bool takes_colors, bool colors_anywhere)
{
    bool color_next = takes_colors;
    char *c = value;
    for (; *c && strncmp(c, "//", 2) != 0; c++) {
        bool is_color = *c == '#' && ((color_next && !strchr(" \t", c[1])) ||
                                      (colors_anywhere && starts_hex_color(c)));
        if (*c == '#' && !is_color)
            break;
        if (!strchr(" \t'\"", *c))
            color_next = takes_colors && (*c == ',' || *c == '(');
    }
    return c;
}

/* A ramp goes on in the next line after a comma, or while a bracket is open. */
static void join_ramp_lines(struct style_reader *reader, char *part)
{
    int open = 0;
    for (char last = '\0'; *reader->text; part = take_line(reader)) {
        char *end = find_comment(part, true, true);
        for (const char *c = part; c < end; c++) {
            open += (*c == '(') - (*c == ')');
            if (!strchr(" \t\\", *c))
                last = *c;
        }
        if (last != ',' && open <= 0)
            return;
        while (end > part && strchr(" \t\\", end[-1]))
            end--;
        memset(end, ' ', (size_t)(reader->text - end));
    }
}

static bool holds_another_option(const char *value)
{
    const char *end = strchr(value, ';');
    return strstr(value, "--") || (end && end[strspn(end, ";\\ \t'\"")]);
}

static bool is_given_twice(sepglow_style *style, size_t layer, const struct style_option *option)
{
    int32_t line = where_given(style, layer, option);
    if (option->type.kind == VALUE_LAYER || line == NOT_GIVEN)
        return false;
    /* The colour in "stroke 2 #f00" may be meant as a comment, so a line of its own replaces it. */
    const struct style_option *effect = effect_of_color(option);
    if (!effect || where_given(style, layer, effect) != line)
        return true;
    style->unused_color_line = line;
    return false;
}

static sepglow_status give_line_value(sepglow_style *style, const struct style_option *option,
                                      const char *start, const char *end, int32_t number,
                                      sepglow_error *error)
{
    char *value = calloc((size_t)(end - start) + 1, 1);
    if (!value)
        return NO_MEMORY(error);
    memcpy(value, start, (size_t)(end - start));
    sepglow_status status =
        holds_another_option(value)
            ? INVALID(error, "a style takes one option to a line")
            : give_option(style, style->layer_count - 1, option, value, number, error);
    free(value);
    return status;
}

static sepglow_status read_style_line(sepglow_style *style, char *line, struct style_reader *reader,
                                      sepglow_error *error)
{
    char name[96];
    int32_t number = reader->number;
    size_t length = strcspn(line, " \t=:#;\\/");
    snprintf(name, sizeof name, "%.*s", (int)length, line);
    const struct style_option *option = find_style_option(name, error);
    if (!option)
        return SEPGLOW_ERROR_INVALID;
    if (is_given_twice(style, style->layer_count - 1, option))
        return INVALID(error, "--%s is given twice%s", option->name,
                       option->in_layer ? "; --layer starts more effects" : "");

    char *value = line + length + strspn(line + length, " \t");
    value += *value == '=' || *value == ':';
    bool is_ramp = option->type.kind == VALUE_RAMP;
    bool takes_colors = is_ramp || option->type.kind == VALUE_COLOR;
    if (is_ramp)
        join_ramp_lines(reader, value);
    char *first = find_comment(value, takes_colors, false);
    char *last = find_comment(value, takes_colors, is_ramp || color_of_effect(option));
    sepglow_status status = give_line_value(style, option, value, last, number, error);
    if (status != SEPGLOW_ERROR_INVALID || first == last)
        return status;
    /* A comment may start with what looks like a colour, as in "#bad idea". */
    if (give_line_value(style, option, value, first, number, NULL) != SEPGLOW_OK)
        return status;
    style->unused_color_line = number;
    return SEPGLOW_OK;
}

/* Takes back the option of the latest line, and returns that line. */
static int32_t take_back_last_line(sepglow_style *style)
{
    int32_t last = NOT_GIVEN;
    size_t layer = 0, index = 0;
    for (size_t l = 0; l < style->layer_count; l++) {
        for (size_t i = 0; i < STYLE_OPTION_COUNT; i++) {
            if (style->options[l].given[i] > last) {
                last = style->options[l].given[i];
                layer = l;
                index = i;
            }
        }
    }
    if (style_option_at(index)->type.kind == VALUE_LAYER)
        style->layer_count--;
    else
        take_back_option(style, layer, style_option_at(index));
    return last;
}

/* Options that contradict each other are blamed on the last of them. This spoils the style. */
static int32_t line_of_fault(sepglow_style *style, const sepglow_error *fault)
{
    int32_t line;
    do {
        line = take_back_last_line(style);
        resolve_style(style);
    } while (style->status != SEPGLOW_OK && strcmp(style->fault.message, fault->message) == 0);
    return line;
}

sepglow_status read_style_lines(sepglow_style *style, char *text, sepglow_error *error)
{
    sepglow_error cause;
    struct style_reader reader = {0};
    for (reader.text = text; *reader.text;) {
        char *line = take_line(&reader);
        int32_t number = reader.number;
        line += strspn(line, " \t;\\");
        if (find_comment(line, false, false) == line)
            continue;
        sepglow_status status = read_style_line(style, line, &reader, &cause);
        if (status != SEPGLOW_OK)
            return FAIL(error, status, "line %d: %s", (int)number, cause.message);
    }
    resolve_style(style);
    sepglow_status status = check_style(style, &cause);
    if (status != SEPGLOW_OK)
        set_message(error, "line %d: %s", (int)line_of_fault(style, &cause), cause.message);
    return status;
}
