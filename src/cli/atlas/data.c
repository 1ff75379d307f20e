/* From a data file's bytes to its format, and back. */
#include "cli/atlas/atlas.h"
#include "cli/atlas/json_text.h"

#include <errno.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

/* libxml2 would print it. */
static PRINTF_LIKE(2) void ignore_message(void *context, const char *format, ...)
{
    (void)context;
    (void)format;
}

static char *decode_utf16(atlas *a, const char *bytes, size_t *size)
{
    xmlCharEncodingHandler *decoder = must(xmlGetCharEncodingHandler(
        bytes[0] == '\xff' ? XML_CHAR_ENCODING_UTF16LE : XML_CHAR_ENCODING_UTF16BE));
    xmlBuffer *in = must(xmlBufferCreate()), *out = must(xmlBufferCreateSize(2 * *size + 8));
    if (xmlBufferAdd(in, (const xmlChar *)bytes + 2, (int)*size - 2) != 0)
        must(NULL);
    xmlSetGenericErrorFunc(NULL, ignore_message);
    xmlCharEncInFunc(decoder, out, in);
    if (xmlBufferLength(in) > 0)
        fail(a, "its UTF-16 text is damaged at byte %zu", *size - (size_t)xmlBufferLength(in));
    *size = (size_t)xmlBufferLength(out);
    char *text = memcpy(atlas_alloc(a, *size + 1, 1), xmlBufferContent(out), *size);
    xmlBufferFree(in);
    xmlBufferFree(out);
    xmlCharEncCloseFunc(decoder);
    return text;
}

/* A copy with no byte-order mark, and in UTF-8 if it was in UTF-16. */
static char *decode(atlas *a, const char *bytes, size_t *size)
{
    if (starts_with(bytes, *size, "\xff\xfe") || starts_with(bytes, *size, "\xfe\xff"))
        return decode_utf16(a, bytes, size);
    size_t mark = starts_with(bytes, *size, "\xef\xbb\xbf") ? 3 : 0;
    *size -= mark;
    return memcpy(atlas_alloc(a, *size + 1, 1), bytes + mark, *size);
}

/* TrueType, OpenType, a collection of those, or one that is packed for the web. */
static bool is_outline_font(const char *bytes, size_t size)
{
    static const char tags[][5] = {"\0\1\0\0", "true", "OTTO", "ttcf", "wOFF", "wOF2"};
    for (size_t i = 0; i < LENGTH(tags) && size >= 12; i++)
        if (memcmp(bytes, tags[i], 4) == 0 && memchr(bytes + 4, 0, 8))
            return true;
    return false;
}

static const atlas_format *find_format(atlas *a, const char *text, size_t size)
{
    static const char old_binary[] =
        "it is a binary BMFont file of a version before 3: export the font again";
    static const struct {
        const char *start, *refusal;
        const atlas_format *format;
    } signs[] = {
        {"\x89PNG", "it is a picture: name the atlas's data file, or use `sepglow render`", NULL},
        {"RIFF", "it is a picture or a sound: name the atlas's data file", NULL},
        {"bplist", "it is a binary plist: convert it with `plutil -convert xml1`", NULL},
        {"BMF\1", old_binary, NULL},
        {"BMF\2", old_binary, NULL},
        {"<", NULL, &xml_format},
        {"info ", NULL, &font_text_format},
        {"info\t", NULL, &font_text_format},
        {"common lineHeight", NULL, &font_text_format},
        {"common\tlineHeight", NULL, &font_text_format},
    };
    if (starts_with(text, size, "BMF\3"))
        return &font_binary_format;
    if (is_outline_font(text, size))
        fail(a, "it is a TrueType or OpenType font, which holds outlines and no pixels: make a "
                "bitmap font from it with a generator such as BMFont, Hiero or fontbm, and name "
                "the .fnt file");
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
    a->size = size;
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

bool print_atlas(atlas *a)
{
    a->format->write(a);
    a->current = NULL;
    return !a->failed;
}
