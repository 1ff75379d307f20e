/* What atlases and fonts in JSON share. */
#ifndef ATLAS_JSON_TREE_H
#define ATLAS_JSON_TREE_H

#include "cli/atlas/atlas.h"

#include <json.h>

/* These take the tree from a->document. */
void read_font_json(atlas *a);
void write_font_json(atlas *a);

/* NULL unless `object` is one, and has the key. */
static inline json_object *member(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

static inline json_object *typed_member(json_object *object, const char *key, json_type type)
{
    json_object *value = member(object, key);
    return json_object_is_type(value, type) ? value : NULL;
}

static inline size_t length_of(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

static inline void set_member(json_object *object, const char *key, json_object *value)
{
    if (json_object_object_add(object, key, must(value)) != 0)
        must(NULL);
}

static inline json_object *new_number(atlas *a, double value)
{
    return must(json_object_new_double_s(value, number_text(a, &value, 1, "")));
}

static inline void set_number(atlas *a, json_object *object, const char *key, double value)
{
    json_object *old = member(object, key);
    if (!old || json_object_get_double(old) != value) /* or else it keeps its spelling */
        set_member(object, key, new_number(a, value));
}

static inline void append(json_object *array, json_object *value)
{
    if (json_object_array_add(array, value) != 0)
        must(NULL);
}

#endif
