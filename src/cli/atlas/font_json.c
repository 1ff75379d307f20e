/* BMFont as JSON: "info" and "common" are records, and "pages", "chars" and "kernings" lists. */
#include "cli/atlas/font.h"
#include "cli/atlas/json_tree.h"

#include <string.h>

typedef struct record {
    struct record *next;
    const char *tag;
    json_object *value; /* an object; or for a page, usually just its name */
} record;

static void *next(void *r)
{
    return ((record *)r)->next;
}

static bool has_tag(void *r, const char *tag)
{
    return strcmp(((record *)r)->tag, tag) == 0;
}

static const char *get(atlas *a, void *node, const char *key)
{
    const record *r = node;
    if (json_object_is_type(r->value, json_type_string) && strcmp(key, "file") == 0)
        return json_object_get_string(r->value);
    if (has_tag(node, "page") && strcmp(key, "id") == 0 && !member(r->value, key))
        return atlas_text(a, "%zu", a->page_count); /* its place in the list */
    json_object *value = member(r->value, key);
    if (json_object_is_type(value, json_type_boolean))
        return json_object_get_boolean(value) ? "1" : "0";
    if (!json_object_is_type(value, json_type_array))
        return json_object_get_string(value);
    const char *text = "";
    for (size_t i = 0; i < MIN(length_of(value), 8); i++) {
        const char *part = json_object_get_string(json_object_array_get_idx(value, i));
        text = atlas_text(a, "%s%s%s", text, i ? "," : "", part ? part : "null");
    }
    return text;
}

/* A value keeps its type: some tools write numbers as strings. */
static void set(atlas *a, void *node, const char *key, const char *text)
{
    record *r = node;
    bool is_name = strcmp(key, "file") == 0;
    json_object *old = member(r->value, key);
    if (!json_object_is_type(r->value, json_type_object)) {
        if (is_name && !json_object_set_string(r->value, text))
            fail(a, "one of its 'pages' is not a name");
    } else if (is_name || json_object_is_type(old, json_type_string)) {
        set_member(r->value, key, json_object_new_string(text));
    } else if (json_object_is_type(old, json_type_array)) {
        double values[4];
        size_t count = MIN(length_of(old), LENGTH(values));
        read_numbers(a, key, text, values, count);
        set_member(r->value, key, json_object_new_array());
        for (size_t i = 0; i < count; i++)
            append(member(r->value, key), new_number(a, values[i]));
    } else {
        set_number(a, r->value, key, read_number(a, key, text));
    }
}

static void *repeat(atlas *a, void *node)
{
    record *r = node, *copy = atlas_alloc(a, 1, sizeof *copy);
    *copy = (record){r->next, r->tag, NULL};
    json_object_deep_copy(r->value, &copy->value, NULL);
    append(member(a->document, "pages"), must(copy->value)); /* put in order once all are there */
    return r->next = copy;
}

static const font_syntax syntax = {next, has_tag, get, set, repeat};

static record *list_records(atlas *a)
{
    static const char *const parts[][2] = {{"info", "info"},
                                           {"common", "common"},
                                           {"pages", "page"},
                                           {"chars", "char"},
                                           {"kernings", "kerning"}};
    record *first = NULL, **link = &first;
    for (size_t i = 0; i < LENGTH(parts); i++) {
        json_object *part = member(a->document, parts[i][0]);
        bool is_list = strcmp(parts[i][0], parts[i][1]) != 0;
        if (part && !json_object_is_type(part, is_list ? json_type_array : json_type_object))
            fail(a, "it is a font whose '%s' is not %s", parts[i][0],
                 is_list ? "a list" : "an object");
        for (size_t j = 0; j < (is_list ? length_of(part) : part != NULL); j++) {
            *link = atlas_alloc(a, 1, sizeof **link);
            **link =
                (record){NULL, parts[i][1], is_list ? json_object_array_get_idx(part, j) : part};
            link = &(*link)->next;
        }
    }
    return first;
}

void read_font_json(atlas *a)
{
    a->first_record = list_records(a);
    read_font(a, &syntax, a->first_record);
}

void write_font_json(atlas *a)
{
    write_font(a, &syntax, a->first_record);
    json_object *pages = must(json_object_new_array());
    for (record *r = a->first_record; r; r = r->next)
        if (has_tag(r, "page"))
            append(pages, json_object_get(r->value));
    set_member(a->document, "pages", pages);
}
