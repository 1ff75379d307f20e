#include "cli/style.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";

static char *trim(char *text)
{
    text += strspn(text, blanks);
    for (char *end = strchr(text, '\0'); end > text && strchr(blanks, end[-1]);)
        *--end = '\0';
    return text;
}

/* A # starts a comment, except where a colour can start: first, or after a comma or bracket. */
static void cut_comment(char *value, bool takes_colors)
{
    bool color_next = takes_colors;
    for (char *c = value; *c; c++) {
        if (*c == '#' && !(color_next && c[1] && !strchr(blanks, c[1]))) {
            *c = '\0';
            return;
        }
        if (!strchr(" \t'\"", *c))
            color_next = takes_colors && (*c == ',' || *c == '(');
    }
}

/* Lines get pasted from a shell. */
static char *unquote(char *value)
{
    size_t length = strlen(value);
    if (length < 2 || !strchr("'\"", value[0]) || value[length - 1] != value[0])
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

static bool read_line(char *line, style_line *take, void *user, sepglow_error *error)
{
    char name[96];
    size_t length = strcspn(line, " \t=:#");
    snprintf(name, sizeof name, "%s%.*s", *line == '-' ? "" : "--", (int)length, line);
    const char *none;
    const option *entry = find_option(name, &none, error);
    if (!entry)
        return false;
    if (entry->type.kind == PATH || entry->type.kind == GLOB)
        return refuse(error, "%s belongs on the command line, not in a style", entry->name);

    char *value = trim(line + length);
    value += *value == '=' || *value == ':';
    cut_comment(value, entry->type.kind == COLOR || entry->type.kind == RAMP);
    if (strstr(value, "--"))
        return refuse(error, "a style takes one option to a line");
    value = unquote(trim(value));
    return take(user, entry, *value ? value : NULL, error);
}

static bool read_lines(const char *path, char *text, style_line *take, void *user,
                       sepglow_error *error)
{
    bool has_options = false;
    for (int number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        line = trim(line);
        if (*line == '\0' || *line == '#')
            continue;
        has_options = true;
        sepglow_error cause;
        if (!read_line(line, take, user, &cause))
            return refuse(error, "%.200s:%d: %s", path, number, cause.message);
    }
    return has_options || refuse(error, "%.200s: the style holds no options", path);
}

/* `text` has room for a byte more than the limit, and is zeroed. */
static bool load_text(const char *path, char *text, sepglow_error *error)
{
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(text, 1, MAX_STYLE_BYTES + 1, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause)
        return refuse(error, "%.200s: cannot read the style: %s", path, strerror(cause));
    if (memchr(text, '\0', size))
        return refuse(error, "%.200s: a style must be plain text, saved as UTF-8 and not UTF-16",
                      path);
    return size <= MAX_STYLE_BYTES || refuse(error, "%.200s: the style is past the limit of %d KiB",
                                             path, MAX_STYLE_BYTES / 1024);
}

bool read_style(const char *path, style_line *take, void *user, sepglow_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = calloc(MAX_STYLE_BYTES + 1, 1);
    if (!text)
        return refuse(error, "out of memory");
    bool done = load_text(path, text, error) &&
                read_lines(path, text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0), take,
                           user, error);
    free(text);
    return done;
}
