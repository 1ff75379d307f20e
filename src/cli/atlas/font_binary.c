/*
 * BMFont's binary form, version 3. After "BMF" and the version come blocks, each a kind, a length
 * and records of a fixed layout. Numbers have their lowest byte first.
 */
#include "cli/atlas/font.h"

#include <string.h>

enum { FILE_HEADER = 4, BLOCK_HEADER = 5 };
enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_CHARS, BLOCK_KERNINGS };

/* Only the last two blocks have many records of this size. The first two may be longer. */
static const struct {
    const char *tag;
    size_t size;
} kinds[] = {[BLOCK_INFO] = {"info", 14},
             [BLOCK_COMMON] = {"common", 15},
             [BLOCK_PAGES] = {"page", 0},
             [BLOCK_CHARS] = {"char", 20},
             [BLOCK_KERNINGS] = {"kerning", 10}};

typedef struct field {
    const char *key;
    uint8_t block, offset, size, count;
    bool is_signed;
} field;

/* Those that restyling reads or changes. */
static const field fields[] = {
    {"size", BLOCK_INFO, 0, 2, 1, true},          {"padding", BLOCK_INFO, 7, 1, 4, false},
    {"lineHeight", BLOCK_COMMON, 0, 2, 1, false}, {"base", BLOCK_COMMON, 2, 2, 1, false},
    {"scaleW", BLOCK_COMMON, 4, 2, 1, false},     {"scaleH", BLOCK_COMMON, 6, 2, 1, false},
    {"pages", BLOCK_COMMON, 8, 2, 1, false},      {"alphaChnl", BLOCK_COMMON, 11, 1, 1, false},
    {"id", BLOCK_CHARS, 0, 4, 1, true},           {"x", BLOCK_CHARS, 4, 2, 1, false},
    {"y", BLOCK_CHARS, 6, 2, 1, false},           {"width", BLOCK_CHARS, 8, 2, 1, false},
    {"height", BLOCK_CHARS, 10, 2, 1, false},     {"xoffset", BLOCK_CHARS, 12, 2, 1, true},
    {"yoffset", BLOCK_CHARS, 14, 2, 1, true},     {"xadvance", BLOCK_CHARS, 16, 2, 1, true},
    {"page", BLOCK_CHARS, 18, 1, 1, false},       {"chnl", BLOCK_CHARS, 19, 1, 1, false},
    {"amount", BLOCK_KERNINGS, 8, 2, 1, true}};

/* One record of a block, or all of a block that is empty or not known. */
typedef struct record {
    struct record *next;
    uint8_t *bytes; /* of a page, its name with the NUL */
    size_t size, page_id;
    uint8_t block;
    bool starts_block;
} record;

static uint32_t unsigned_at(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static void store(uint8_t *bytes, size_t size, uint32_t value)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static double values_of(const field *f)
{
    return (double)((uint64_t)1 << 8 * f->size);
}

static const field *find(const record *r, const char *key)
{
    for (size_t i = 0; i < LENGTH(fields); i++)
        if (fields[i].block == r->block && strcmp(fields[i].key, key) == 0)
            return &fields[i];
    return NULL;
}

static void *next(void *r)
{
    return ((record *)r)->next;
}

static bool is_known(uint8_t block)
{
    return block >= BLOCK_INFO && block <= BLOCK_KERNINGS;
}

static bool has_tag(void *node, const char *tag)
{
    const record *r = node;
    return r->size > 0 && is_known(r->block) && strcmp(kinds[r->block].tag, tag) == 0;
}

static const char *get(atlas *a, void *node, const char *key)
{
    const record *r = node;
    if (r->block == BLOCK_PAGES)
        return strcmp(key, "id") == 0 ? atlas_text(a, "%zu", r->page_id) : (const char *)r->bytes;
    const field *f = find(r, key);
    const char *text = NULL;
    for (size_t i = 0; f && i < f->count; i++) {
        double value = unsigned_at(r->bytes + f->offset + i * f->size, f->size);
        value -= f->is_signed && value >= values_of(f) / 2 ? values_of(f) : 0;
        text = text ? atlas_text(a, "%s,%.0f", text, value) : atlas_text(a, "%.0f", value);
    }
    return text;
}

static void set(atlas *a, void *node, const char *key, const char *text)
{
    record *r = node;
    if (strcmp(key, "file") == 0) {
        r->bytes = (uint8_t *)atlas_text(a, "%s", text);
        r->size = strlen(text) + 1;
    }
    const field *f = find(r, key);
    if (!f) /* a page's id is its place in the list */
        return;
    double values[4], lowest = f->is_signed ? -values_of(f) / 2 : 0;
    read_numbers(a, key, text, values, f->count);
    for (size_t i = 0; i < f->count; i++) {
        if (values[i] < lowest || values[i] >= lowest + values_of(f))
            fail(a, "'%s' would be %g, which a binary font cannot hold: export it as text", key,
                 values[i]);
        store(r->bytes + f->offset + i * f->size, f->size, (uint32_t)(int32_t)values[i]);
    }
}

static void *repeat(atlas *a, void *node)
{
    record *r = node, *copy = atlas_alloc(a, 1, sizeof *copy);
    *copy = *r;
    copy->starts_block = false;
    return r->next = copy;
}

static const font_syntax syntax = {next, has_tag, get, set, repeat};

/* Of the first record in these bytes, or 0 if that is cut short. */
static size_t record_size(uint8_t block, const uint8_t *bytes, size_t left)
{
    if (!is_known(block))
        return left;
    if (block == BLOCK_PAGES) {
        const uint8_t *end = memchr(bytes, 0, left);
        return end ? (size_t)(end + 1 - bytes) : 0;
    }
    return left < kinds[block].size ? 0 : block < BLOCK_PAGES ? left : kinds[block].size;
}

static void read_font_binary(atlas *a, char *text)
{
    uint8_t *at = (uint8_t *)text + FILE_HEADER, *end = (uint8_t *)text + a->size;
    record *first = NULL, **link = &first;
    for (size_t count = 0, pages = 0; at < end && !a->failed;) {
        size_t left = (size_t)(end - at), size = left < BLOCK_HEADER ? 0 : unsigned_at(at + 1, 4);
        if (left < BLOCK_HEADER || size > left - BLOCK_HEADER) {
            fail(a, "it is a binary font that is cut short");
            return;
        }
        uint8_t block = *at, *start = at += BLOCK_HEADER;
        do {
            record *r = *link = atlas_alloc(a, 1, sizeof *r);
            *r = (record){NULL, at, record_size(block, at, size), pages, block, at == start};
            if (r->size == 0 && size > 0)
                fail(a, "it is a binary font whose '%s' block is damaged", kinds[block].tag);
            if (++count > MAX_ITEMS)
                fail(a, "it has too many records: the limit is %d", MAX_ITEMS);
            pages += has_tag(r, "page");
            link = &r->next;
            at += r->size;
            size -= r->size;
        } while (size > 0 && !a->failed);
    }
    a->even_names = true; /* readers take the first name's length for all */
    a->document = first;
    read_font(a, &syntax, first);
}

static void write_font_binary(atlas *a)
{
    write_font(a, &syntax, a->document);
    put_bytes(a, "BMF\3", FILE_HEADER);
    size_t start = 0;
    for (const record *r = a->document; r; r = r->next) {
        if (r->starts_block) {
            put_bytes(a, (uint8_t[BLOCK_HEADER]){r->block}, BLOCK_HEADER);
            start = a->output_size;
        }
        put_bytes(a, r->bytes, r->size);
        store((uint8_t *)a->output + start - 4, 4, (uint32_t)(a->output_size - start));
    }
}

const atlas_format font_binary_format = {read_font_binary, write_font_binary, NULL};
