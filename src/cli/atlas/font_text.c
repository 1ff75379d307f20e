/* BMFont as text: every line is a record, `tag key=value key="a value"`. */
#include "cli/atlas/font.h"
#include "cli/atlas/lines.h"

#include <ctype.h>
#include <string.h>

static bool ends_word(char c)
{
    return c == '\0' || c == ' ' || c == '\t';
}

/* There are no escapes, so a quote closes a value only at the end of a word: letter=""". */
static size_t value_length(const char *value)
{
    if (*value == '"')
        for (const char *quote = value; (quote = strchr(quote + 1, '"'));)
            if (ends_word(quote[1]))
                return (size_t)(quote + 1 - value);
    return *value == '"' ? strlen(value) : strcspn(value, " \t");
}

/* The start of a field's value, with its quotes. Or NULL. */
static const char *find(const line *l, const char *key)
{
    for (const char *at = skip_blanks(l->text); *at; at = skip_blanks(at)) {
        size_t length = strcspn(at, "= \t");
        bool wanted = length == strlen(key) && strncmp(at, key, length) == 0;
        at += length;
        if (*at != '=')
            continue;
        if (wanted)
            return at + 1;
        at += 1 + value_length(at + 1);
    }
    return NULL;
}

static bool starts_number(const char *text)
{
    return isdigit((unsigned char)text[*text == '-']);
}

/* Copies numbers with commas between them, less the blanks after a comma. Returns their end. */
static const char *copy_numbers(const char *from, char **to)
{
    while (*from && strchr("0123456789-.,", *from)) {
        *(*to)++ = *from++;
        if (from[-1] == ',' && starts_number(skip_blanks(from)))
            from = skip_blanks(from);
    }
    return from;
}

static bool starts_field(const char *text)
{
    const char *end = text;
    while (isalpha((unsigned char)*end))
        end++;
    return end > text && *end == '=';
}

/* Mends what some tools write and only some engines read: tabs, `padding=0, 0` and `id=65x=0`. */
static const char *tidied(atlas *a, const char *from)
{
    char *text = atlas_alloc(a, 2 * strlen(from) + 1, 1), *to = text;
    while (*from) {
        char c = *from++;
        *to++ = (char)(c == '\t' ? ' ' : c);
        if (c != '=')
            continue;
        if (starts_number(from)) {
            from = copy_numbers(from, &to);
            if (starts_field(from))
                *to++ = ' ';
        } else {
            size_t length = value_length(from);
            memcpy(to, from, length);
            to += length;
            from += length;
        }
    }
    return text;
}

static void *next(void *record)
{
    return ((line *)record)->next;
}

static bool has_tag(void *record, const char *tag)
{
    const char *text = skip_blanks(((line *)record)->text);
    return strncmp(text, tag, strlen(tag)) == 0 && ends_word(text[strlen(tag)]);
}

static const char *get(atlas *a, void *record, const char *key)
{
    const char *value = find(record, key);
    if (!value)
        return NULL;
    int length = (int)value_length(value);
    int quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    return atlas_text(a, "%.*s", length - 2 * quoted, value + quoted);
}

static void set(atlas *a, void *record, const char *key, const char *text)
{
    line *l = record;
    const char *value = find(l, key);
    if (strcmp(key, "file") == 0)
        text = atlas_text(a, "\"%s\"", text);
    if (value)
        splice_line(a, l, value, value_length(value), text);
    else
        l->text = atlas_text(a, "%s %s=%s", l->text, key, text);
    if (!find(l, key))
        fail(a, "a quote is not closed in the line '%.60s'", l->text);
}

static void *repeat(atlas *a, void *record)
{
    return insert_line(a, record, ((line *)record)->text);
}

static const font_syntax syntax = {next, has_tag, get, set, repeat};

static void read_font_text(atlas *a, char *text)
{
    a->document = split_lines(a, text + strspn(text, " \t\r\n"));
    for (line *l = a->document; l; l = l->next)
        l->text = tidied(a, l->text);
    read_font(a, &syntax, a->document);
}

static void write_font_text(atlas *a)
{
    write_font(a, &syntax, a->document);
    for (const line *l = a->document; l; l = l->next)
        put_line(a, l->text);
}

const atlas_format font_text_format = {read_font_text, write_font_text, NULL};
