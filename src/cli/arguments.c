#include "cli/arguments.h"

#include "cli/parallel.h"
#include "cli/style.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The options that not every command takes. */
static const struct {
    const char *name;
    unsigned commands;
} restricted[] = {
    {"glow-source", FOR_RENDER | FOR_ATLAS},
    {"glow-ramp", FOR_RENDER | FOR_ATLAS},
    {"glow-knockout", FOR_RENDER | FOR_ATLAS},
    {"inner-glow-offset", FOR_RENDER | FOR_ATLAS},
    {"inner-glow-ramp", FOR_RENDER | FOR_ATLAS},
    {"stroke-live", FOR_RENDER | FOR_ATLAS},
    {"stroke-softness", FOR_RENDER | FOR_ATLAS},
    {"stroke-gap", FOR_RENDER | FOR_ATLAS},
    {"stroke-ramp", FOR_RENDER | FOR_ATLAS},
    {"fill", FOR_RENDER | FOR_ATLAS},
    {"bevel", FOR_RENDER | FOR_ATLAS},
    {"extrude", FOR_RENDER | FOR_ATLAS},
    {"inner-glow-spread", FOR_RENDER | FOR_ATLAS},
    {"sprite-opacity", FOR_RENDER | FOR_ATLAS},
    {"ramp-box", FOR_RENDER | FOR_ATLAS},
    {"gl", FOR_RENDER | FOR_ATLAS},
    {"jobs", FOR_RENDER | FOR_ATLAS},
    {"pixel-art", FOR_RENDER | FOR_ATLAS},
    {"input-alpha", FOR_RENDER | FOR_ATLAS},
    {"premultiplied", FOR_RENDER | FOR_ATLAS},
    {"no-bleed", FOR_RENDER | FOR_ATLAS},
    {"region", FOR_RENDER | FOR_COMPARE},
    {"frames", FOR_RENDER | FOR_COMPARE},
    {"period", FOR_RENDER | FOR_COMPARE},
    {"cell-size", FOR_RENDER},
    {"cell-spacing", FOR_RENDER},
    {"cell-margin", FOR_RENDER},
    {"breathe", FOR_RENDER},
    {"breathe-min", FOR_RENDER},
    {"breathe-curve", FOR_RENDER},
    {"steady", FOR_RENDER},
    {"frames-as", FOR_RENDER},
    {"suffix", FOR_RENDER},
    {"letter-spacing", FOR_ATLAS},
    {"max-size", FOR_ATLAS},
    {"power-of-two", FOR_ATLAS},
    {"only", FOR_ATLAS},
    {"except", FOR_ATLAS},
};

_Static_assert(LENGTH(restricted) <= LENGTH(((options *)0)->ignored), "all may be ignored");

/* More than there are. */
enum { MOST_OPTIONS = 128 };

typedef struct parser {
    options *o;
    sepglow_style *style;
    int argc, at;
    char **argv;
    size_t layer;
    /* The options so far, less those of earlier layers. */
    sepglow_style_option seen[MOST_OPTIONS];
    size_t seen_count;
} parser;

/* An argument that starts with a dash. */
typedef struct named_value {
    char name[96];
    const char *value; /* NULL if the name stands alone */
} named_value;

const char *command_name(command_kind command)
{
    return command == FOR_RENDER ? "render" : command == FOR_COMPARE ? "compare" : "atlas";
}

bool is_option(const char *argument, const char *name, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(argument, name, length) != 0 || (argument[length] && argument[length] != '='))
        return false;
    *value = argument[length] ? argument + length + 1 : NULL;
    return true;
}

/* A line that is copied from a web page may have a no-break space, at which no shell splits. */
static named_value split_argument(const char *argument)
{
    static const char no_break_space[] = "\xC2\xA0";
    named_value split = {.value = NULL};
    size_t length = strcspn(argument, "=");
    const char *space = strstr(argument, no_break_space);
    if (space && space < argument + length) {
        length = (size_t)(space - argument);
        split.value = space[2] ? space + 2 : NULL;
    } else if (argument[length]) {
        split.value = argument + length + 1;
    }
    while (!split.value && length > 0 && strchr(";\\", argument[length - 1]))
        length--;
    snprintf(split.name, sizeof split.name, "%.*s", (int)MIN(length, 90), argument);
    if (strcmp(split.name, "-o") == 0)
        snprintf(split.name, sizeof split.name, "--output");
    return split;
}

/* The next argument, unless that is an option. */
static const char *next_value(const parser *p)
{
    bool exists = p->at + 1 < p->argc && strncmp(p->argv[p->at + 1], "--", 2) != 0;
    return exists ? p->argv[p->at + 1] : NULL;
}

static const char *take_value(parser *p, const named_value *argument)
{
    const char *value = argument->value ? argument->value : next_value(p);
    p->at += value && !argument->value;
    return value;
}

static bool is_true_or_false(const char *word)
{
    return strcasecmp(word, "true") == 0 || strcasecmp(word, "false") == 0;
}

/* Any other word after a switch is an input. */
static const char *take_switch_value(parser *p, const named_value *argument)
{
    const char *next = next_value(p);
    return next && is_true_or_false(next) ? take_value(p, argument) : argument->value;
}

static bool check_command_takes(const options *o, const char *name, sepglow_error *error)
{
    for (size_t i = 0; i < LENGTH(restricted); i++)
        if (strcmp(name, restricted[i].name) == 0 && !(restricted[i].commands & o->command))
            return refuse(error, "%s takes no --%s", command_name(o->command), name);
    return true;
}

/* ---- The options that no style holds ---- */

/* Give either `path` or `list`. */
static bool take_text(parser *p, const named_value *argument, const char *name, const char **path,
                      glob_list *list, sepglow_error *error)
{
    const char *value = take_value(p, argument);
    if (!check_command_takes(p->o, name, error))
        return false;
    if (!value || !*value)
        return refuse(error, "--%s needs a value", name);
    if (path && *path)
        return refuse(error, "--%s is given twice", name);
    if (list && list->count == MAX_GLOBS)
        return refuse(error, "too many --%s: the limit is %d", name, MAX_GLOBS);
    if (path)
        *path = value;
    else if (list)
        list->patterns[list->count++] = value;
    return true;
}

static bool take_gl(parser *p, const named_value *argument, sepglow_error *error)
{
    const char *value = take_switch_value(p, argument);
    if (value && !is_true_or_false(value))
        return refuse(error, "--gl takes no value, but got '%.80s'", value);
    p->o->gl = !value || strcasecmp(value, "true") == 0;
    return check_command_takes(p->o, "gl", error);
}

static bool take_whole_number(parser *p, const named_value *argument, const char *name, int low,
                              int high, int32_t *number, sepglow_error *error)
{
    const char *value = take_value(p, argument);
    if (!check_command_takes(p->o, name, error))
        return false;
    if (!value || !*value)
        return refuse(error, "--%s needs a value", name);
    char *end = NULL;
    long read = strtol(value, &end, 10);
    if (end == value || (*end && strcasecmp(end, "px") != 0) || read < low || read > high)
        return refuse(error, "--%s takes a whole number from %d to %d, not '%.80s'", name, low,
                      high, value);
    *number = (int32_t)read;
    return true;
}

/* ---- The options of a style ---- */

static bool note_as_seen(parser *p, const sepglow_style_option *option, sepglow_error *error)
{
    if (strcmp(option->name, "layer") == 0) {
        size_t kept = 0;
        for (size_t i = 0; i < p->seen_count; i++)
            if (!p->seen[i].in_layer)
                p->seen[kept++] = p->seen[i];
        p->seen_count = kept;
        p->layer = sepglow_style_layer_count(p->style);
        return true;
    }
    for (size_t i = 0; i < p->seen_count; i++)
        if (strcmp(p->seen[i].name, option->name) == 0)
            return refuse(error, "--%s is given twice%s", option->name,
                          option->in_layer ? "; --layer starts more effects" : "");
    if (p->seen_count < MOST_OPTIONS)
        p->seen[p->seen_count++] = *option;
    return true;
}

/*
 * Without quotes, "2 3", "2px red" and "rgb(1, 2, 3)" are several arguments. The value takes as
 * many as fit, but once it is whole, never the name of a file.
 */
static bool set_value(parser *p, const char *value, const char *name, sepglow_error *error)
{
    bool is_set = sepglow_style_set(p->style, p->layer, name, value, error) == SEPGLOW_OK;
    char joined[512];
    size_t length = (size_t)snprintf(joined, sizeof joined, "%s", value);
    int last = p->at;
    for (const char *next; length < sizeof joined && (next = next_value(p)) && *next;) {
        if (is_set && access(next, F_OK) == 0)
            break;
        length += (size_t)snprintf(joined + length, sizeof joined - length, " %s", next);
        p->at++;
        if (length < sizeof joined &&
            sepglow_style_set(p->style, p->layer, name, joined, NULL) == SEPGLOW_OK) {
            is_set = true;
            last = p->at;
        }
    }
    p->at = last;
    return is_set;
}

static bool takes_colors(const sepglow_style_option *option)
{
    return option->count == 0 || (option->count == 4 && strcmp(option->name, "region") != 0);
}

static bool take_style_option(parser *p, const named_value *argument, sepglow_error *error)
{
    sepglow_style_option option;
    if (sepglow_style_get(p->style, p->layer, argument->name, &option, sizeof option, error) !=
            SEPGLOW_OK ||
        !check_command_takes(p->o, option.name, error) || !note_as_seen(p, &option, error))
        return false;
    if (option.is_switch)
        return sepglow_style_set(p->style, p->layer, option.name, take_switch_value(p, argument),
                                 error) == SEPGLOW_OK;
    const char *value = take_value(p, argument);
    if (!value)
        return refuse(error, "--%s needs a value%s", option.name,
                      takes_colors(&option) ? "; in a shell, quote a # or leave it out" : "");
    return set_value(p, value, option.name, error);
}

static bool take_option(parser *p, const char **style_name, sepglow_error *error)
{
    options *o = p->o;
    named_value argument = split_argument(p->argv[p->at]);
    if (strcasecmp(argument.name, "--output") == 0)
        return take_text(p, &argument, "output", &o->output, NULL, error);
    if (strcasecmp(argument.name, "--style") == 0)
        return take_text(p, &argument, "style", style_name, NULL, error);
    if (strcasecmp(argument.name, "--only") == 0)
        return take_text(p, &argument, "only", NULL, &o->only, error);
    if (strcasecmp(argument.name, "--except") == 0)
        return take_text(p, &argument, "except", NULL, &o->except, error);
    if (strcasecmp(argument.name, "--gl") == 0)
        return take_gl(p, &argument, error);
    if (strcasecmp(argument.name, "--jobs") == 0)
        return take_whole_number(p, &argument, "jobs", 1, MAX_JOBS, &o->jobs, error);
    if (strcasecmp(argument.name, "--suffix") == 0)
        return take_text(p, &argument, "suffix", &o->suffix, NULL, error);
    if (strcasecmp(argument.name, "--letter-spacing") == 0 ||
        strcasecmp(argument.name, "--letter_spacing") == 0) {
        o->has_letter_spacing = true;
        return take_whole_number(p, &argument, "letter-spacing", -SEPGLOW_MAX_WIDTH,
                                 SEPGLOW_MAX_WIDTH, &o->letter_spacing, error);
    }
    return take_style_option(p, &argument, error);
}

/* ---- The whole line ---- */

/* The style comes first, wherever it is named. */
static bool start_style(parser p, sepglow_style **style, sepglow_error *error)
{
    for (; p.at < p.argc && strcmp(p.argv[p.at], "--") != 0; p.at++) {
        named_value argument = split_argument(p.argv[p.at]);
        const char *name = strcasecmp(argument.name, "--style") ? NULL : take_value(&p, &argument);
        if (name && *name)
            return load_style(name, style, error);
    }
    return sepglow_style_parse(NULL, 0, style, error) == SEPGLOW_OK;
}

/* One style is to serve every command. */
static void drop_foreign_options(options *o, sepglow_style *style)
{
    for (size_t i = 0; i < LENGTH(restricted); i++) {
        const char *name = restricted[i].name;
        bool is_set = false;
        for (size_t layer = 0; layer < sepglow_style_layer_count(style); layer++) {
            if (option_of(style, layer, name).is_set && !(restricted[i].commands & o->command))
                is_set = sepglow_style_unset(style, layer, name, NULL) == SEPGLOW_OK;
        }
        if (is_set)
            o->ignored[o->ignored_count++] = name;
    }
}

bool read_arguments(options *o, sepglow_style **style, int argc, char **argv, sepglow_error *error)
{
    parser p = {.o = o, .argc = argc, .argv = argv};
    if (!start_style(p, style, error))
        return false;
    p.style = *style;
    drop_foreign_options(o, *style);
    if (o->command == FOR_COMPARE &&
        sepglow_style_set(*style, 0, "classic", NULL, error) != SEPGLOW_OK)
        return false;

    const char *style_name = NULL;
    for (bool only_inputs = false; p.at < argc; p.at++) {
        char *argument = argv[p.at];
        if (only_inputs || argument[0] != '-' || argument[1] == '\0')
            o->inputs[o->input_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            only_inputs = true;
        else if (!take_option(&p, &style_name, error))
            return false;
    }
    return true;
}
