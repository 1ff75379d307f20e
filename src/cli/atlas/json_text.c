#include "cli/atlas/json_text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* json-c takes about a kilobyte for each. */
enum { MAX_OBJECTS = 16 * MAX_FRAMES };

const char *skip_json_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (text[0] != '/' || (text[1] != '/' && text[1] != '*'))
            return text;
        const char *closing = text[1] == '/' ? "\n" : "*/", *end = strstr(text + 2, closing);
        text = end ? end + strlen(closing) : text + strlen(text);
    }
}

size_t line_number(const char *text, const char *at)
{
    size_t number = 1;
    for (; text < at; text++)
        number += *text == '\n';
    return number;
}

/* The value of an escape such as \u00e9, or -1 if there is none here. */
static long escaped_unit(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    return strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

static bool is_surrogate(long unit, long first)
{
    return unit >= first && unit < first + 0x400;
}

/* json-c ends a key at \u0000, and replaces half a surrogate pair. Returns the string's end. */
static const char *check_string(atlas *a, const char *text, const char *at)
{
    const char quote = *at++, *zero = NULL;
    for (; *at && *at != quote && !a->failed; at += at[0] == '\\' && at[1] ? 2 : 1) {
        long unit = escaped_unit(at);
        if (unit == 0)
            zero = at;
        else if (is_surrogate(unit, 0xd800) && is_surrogate(escaped_unit(at + 6), 0xdc00))
            at += 6;
        else if (is_surrogate(unit, 0xd800) || is_surrogate(unit, 0xdc00))
            fail(a, "line %zu holds %.6s, half a character, which cannot be kept",
                 line_number(text, at), at);
    }
    at += *at != '\0';
    if (zero && *skip_json_blanks(at) == ':')
        fail(a, "a name in line %zu holds \\u0000, which cannot be kept: rename it",
             line_number(text, zero));
    return at;
}

/* json-c keeps the spelling of a fraction, but clamps an integer. Returns the number's end. */
static const char *check_number(atlas *a, const char *text, const char *at)
{
    size_t length = strspn(at, "0123456789+-.eE");
    char *end;
    errno = 0;
    if (*at == '-')
        (void)strtoll(at, &end, 10);
    else
        (void)strtoull(at, &end, 10);
    if (errno == ERANGE && end == at + length)
        fail(a,
             "the integer %.*s in line %zu is past 64 bits, and cannot be kept: put it in quotes",
             (int)MIN(length, 40), at, line_number(text, at));
    return at + length;
}

void check_json_text(atlas *a, const char *text)
{
    size_t objects = 0, values = 0;
    for (const char *at = text; !a->failed && *(at = skip_json_blanks(at));) {
        objects += *at == '{';
        values += *at == '{' || *at == '[' || *at == ',';
        if (objects > MAX_OBJECTS)
            fail(a, "it has too many objects for the limit of %d frames", MAX_FRAMES);
        else if (values > MAX_ITEMS)
            fail(a, "it has too many values: the limit is %d", MAX_ITEMS);
        else if (*at == '"' || *at == '\'')
            at = check_string(a, text, at);
        else if (*at == '-' || isdigit((unsigned char)*at))
            at = check_number(a, text, at);
        else
            at++;
    }
}
