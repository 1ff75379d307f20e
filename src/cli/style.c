#include "cli/style.h"

#include "style_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* They are built in, so that the command finds them wherever it is run from or moved to. */
static const struct {
    const char *name, *text;
} shipped[] = {{"candy", candy_style}, {"glass", glass_style},
               {"gold", gold_style},   {"ice", ice_style},
               {"neon", neon_style},   {"pixel", pixel_style},
               {"logo", logo_style},   {"long-shadow", long_shadow_style},
               {"stone", stone_style}, {"sticker", sticker_style}};

bool get_shipped_style(size_t index, const char **name, const char **text)
{
    if (index >= LENGTH(shipped))
        return false;
    *name = shipped[index].name;
    *text = shipped[index].text;
    return true;
}

/* Compilers write "file:3: ", and editors jump there. */
static bool parse_named(const char *name, const char *text, size_t length, sepglow_style **style,
                        sepglow_error *error)
{
    static const char line[] = "line ";
    sepglow_error cause;
    if (sepglow_style_parse(text, length, style, &cause) == SEPGLOW_OK)
        return true;
    if (strncmp(cause.message, line, strlen(line)) == 0)
        return refuse(error, "%.200s:%s", name, cause.message + strlen(line));
    return refuse(error, "%.200s: %s", name, cause.message);
}

static bool load_shipped(const char *name, int cause, sepglow_style **style, sepglow_error *error)
{
    char names[128] = "";
    for (size_t i = 0; i < LENGTH(shipped) && (cause == ENOENT || cause == EISDIR); i++) {
        if (strcasecmp(name, shipped[i].name) == 0)
            return parse_named(name, shipped[i].text, strlen(shipped[i].text), style, error);
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s",
                 i ? ", " : "; the built-in ones are ", shipped[i].name);
    }
    return refuse(error, "%.200s: cannot read the style: %s%s", name, strerror(cause),
                  strpbrk(name, "./") ? "" : names);
}

bool load_style(const char *name, sepglow_style **style, sepglow_error *error)
{
    enum { ROOM = SEPGLOW_MAX_STYLE_BYTES + 1 }; /* the extra byte shows that it is too long */
    char *text = malloc(ROOM);
    if (!text)
        return refuse(error, "out of memory");
    FILE *file = fopen(name, "rb");
    size_t length = file ? fread(text, 1, ROOM, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    bool done = cause ? load_shipped(name, cause, style, error)
                      : parse_named(name, text, length, style, error);
    free(text);
    return done;
}
