/* From a data file's bytes to its format, and back. */
#include "cli/atlas/atlas.h"
#include "cli/atlas/json_text.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

/* A copy with no byte-order mark, and in UTF-8 if it was in UTF-16. */
static char *decode(atlas *a, const char *bytes, size_t *size)
{
    size_t left = *size, room = left + left / 2;
    char *text = atlas_alloc(a, room + 1, 1);
    if (!starts_with(bytes, left, "\xff\xfe") && !starts_with(bytes, left, "\xfe\xff")) {
        size_t mark = starts_with(bytes, left, "\xef\xbb\xbf") ? 3 : 0;
        *size -= mark;
        return memcpy(text, bytes + mark, *size);
    }
    char *in = (char *)bytes, *out = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        fail(a, "this system cannot read UTF-16: save the file as UTF-8");
    } else {
        if (iconv(converter, &in, &left, &out, &room) == (size_t)-1)
            fail(a, "its UTF-16 text is damaged at byte %zu", *size - left);
        iconv_close(converter);
    }
    *size = (size_t)(out - text);
    return text;
}

static const atlas_format *find_format(atlas *a, const char *text, size_t size)
{
    static const struct {
        const char *start, *refusal;
        const atlas_format *format;
    } signs[] = {
        {"\x89PNG", "it is a picture: name the atlas's data file, or use `sepglow render`", NULL},
        {"RIFF", "it is a picture or a sound: name the atlas's data file", NULL},
        {"bplist", "it is a binary plist: convert it with `plutil -convert xml1`", NULL},
        {"BMF\3", "it is a binary BMFont file: export the font as text or XML", NULL},
        {"<", NULL, &xml_format},
        {"info ", NULL, &font_text_format},
        {"info\t", NULL, &font_text_format},
        {"common lineHeight", NULL, &font_text_format},
        {"common\tlineHeight", NULL, &font_text_format},
    };
    const char *start = text + strspn(text, " \t\r\n");
    const atlas_format *format = &gdx_format; /* which starts with any name */
    if (*skip_json_blanks(start) == '{')
        format = &json_format;
    for (size_t i = 0; i < LENGTH(signs); i++) {
        if (strncmp(start, signs[i].start, strlen(signs[i].start)) != 0)
            continue;
        if (signs[i].refusal)
            fail(a, "%s", signs[i].refusal);
        else
            format = signs[i].format;
    }
    if (strlen(text) < size)
        fail(a, "it holds zero bytes: it is not text, or is UTF-16 with no byte-order mark");
    if (!*start)
        fail(a, "it is empty");
    return format;
}

/* A tree takes seconds and gigabytes to build, so a file far past the limit must not get there. */
static void estimate_frames(atlas *a, const char *text)
{
    static const char *const signs[] = {"\"frame\"", "<SubTexture", "<char ", "<dict"};
    size_t count = 0;
    for (; *text && count <= (size_t)2 * MAX_FRAMES; text++)
        for (size_t i = 0; i < LENGTH(signs); i++)
            count += *text == *signs[i] && strncmp(text, signs[i], strlen(signs[i])) == 0;
    if (count > (size_t)2 * MAX_FRAMES)
        fail(a, "it has too many frames: the limit is %d", MAX_FRAMES);
}

/* Each of `marks` starts or ends one of the items that `what` names. */
static void count_items(atlas *a, const char *text, const char *marks, const char *what)
{
    size_t count = 0;
    for (; count <= MAX_ITEMS && (text = strpbrk(text, marks)); text++)
        count += text[0] != '\r' || text[1] != '\n';
    if (count > MAX_ITEMS)
        fail(a, "it has too many %s: the limit is %d", what, MAX_ITEMS);
}

bool parse_atlas(atlas *a, const char *bytes, size_t size)
{
    char *text = decode(a, bytes, &size);
    a->format = find_format(a, text, size);
    if (a->format == &json_format || a->format == &xml_format)
        estimate_frames(a, text);
    if (a->format == &json_format)
        check_json_text(a, text);
    else if (a->format == &xml_format)
        count_items(a, text, "<=", "tags and attributes");
    else
        count_items(a, text, "\r\n", "lines");
    if (!a->failed)
        a->format->read(a, text);
    a->current = NULL;
    if (a->frame_count == 0)
        fail(a, "it has no frames");
    return !a->failed;
}

bool load_atlas(atlas *a, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(a, "cannot open: %s", strerror(errno));
    size_t limit = (size_t)MAX_DATA_MIB << 20;
    char *bytes = must(malloc(limit + 1)); /* only the part that is filled takes memory */
    size_t size = fread(bytes, 1, limit + 1, file);
    if (ferror(file))
        fail(a, "cannot read: %s", strerror(errno));
    else if (size > limit)
        fail(a, "it is larger than the limit of %d MiB", MAX_DATA_MIB);
    else
        parse_atlas(a, bytes, size);
    fclose(file);
    free(bytes);
    return !a->failed;
}

const char *print_atlas(atlas *a)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = must(open_memstream(&text, &size));
    a->format->write(a, out);
    a->current = NULL;
    if (ferror(out) | fclose(out))
        fail(a, "out of memory");
    const char *kept = a->failed ? NULL : atlas_text(a, "%s", text);
    free(text);
    return kept;
}
