/* Splits the text of a style into options. sepglow(1) describes the format. */
#include "style/style.h"
#include "style/text.h"

#include <stdio.h>
#include <string.h>

/* A # starts a comment, except where a colour can start: first, or after a comma or bracket. */
static void cut_comment(char *value, bool takes_colors)
{
    bool color_next = takes_colors;
    for (char *c = value; *c; c++) {
        if (*c == '#' && !(color_next && c[1] && !strchr(" \t", c[1]))) {
            *c = '\0';
            return;
        }
        if (!strchr(" \t'\"", *c))
            color_next = takes_colors && (*c == ',' || *c == '(');
    }
}

static bool holds_another_option(const char *value)
{
    const char *end = strchr(value, ';');
    return strstr(value, "--") || (end && end[strspn(end, ";\\ \t'\"")]);
}

static sepglow_status read_style_line(sepglow_style *style, char *line, int32_t number,
                                      sepglow_error *error)
{
    char name[96];
    size_t length = strcspn(line, " \t=:#;\\"), layer = style->layer_count - 1;
    snprintf(name, sizeof name, "%.*s", (int)length, line);
    const struct style_option *option = find_style_option(name, error);
    if (!option)
        return SEPGLOW_ERROR_INVALID;

    char *value = trim_blanks(line + length);
    value += *value == '=' || *value == ':';
    cut_comment(value, option->type.kind == VALUE_COLOR || option->type.kind == VALUE_RAMP);
    if (holds_another_option(value))
        return INVALID(error, "a style takes one option to a line");
    if (option->type.kind != VALUE_LAYER && where_given(style, layer, option) != NOT_GIVEN)
        return INVALID(error, "--%s is given twice%s", option->name,
                       option->in_layer ? "; --layer starts more effects" : "");
    return give_option(style, layer, option, value, number, error);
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
    for (int32_t number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        line += strspn(line, " \t;\\");
        if (*line == '\0' || *line == '#')
            continue;
        sepglow_status status = read_style_line(style, line, number, &cause);
        if (status != SEPGLOW_OK)
            return FAIL(error, status, "line %d: %s", (int)number, cause.message);
    }
    resolve_style(style);
    sepglow_status status = check_style(style, &cause);
    if (status != SEPGLOW_OK)
        set_message(error, "line %d: %s", (int)line_of_fault(style, &cause), cause.message);
    return status;
}
