/* TexturePacker's JSON, as a hash or an array; Aseprite's; and Phaser's multiatlas. */
#include "cli/atlas/json_text.h"
#include "cli/atlas/json_tree.h"

#include <string.h>

static const char *const box_keys[] = {"x", "y", "w", "h"};
static const char *const *const size_keys = box_keys + 2;
static const char *const border_keys[] = {"left", "right", "top", "bottom"};

static const char *text_of(json_object *object, const char *key)
{
    return json_object_get_string(member(object, key));
}

static double number_of(atlas *a, json_object *object, const char *key)
{
    return read_number(a, key, text_of(object, key));
}

/* Sets members of object[key], which it makes if need be. */
static void set_numbers(atlas *a, json_object *object, const char *key, const char *const *keys,
                        const double *values, size_t count)
{
    if (!typed_member(object, key, json_type_object))
        set_member(object, key, json_object_new_object());
    for (size_t i = 0; i < count; i++)
        set_number(a, member(object, key), keys[i], values[i]);
}

static void get_numbers(atlas *a, json_object *object, const char *key, const char *const *keys,
                        double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char label[40];
        snprintf(label, sizeof label, "%s.%s", key, keys[i]);
        values[i] = read_number(a, label, text_of(member(object, key), keys[i]));
    }
}

/* ---- Reading ---- */

/* PixiJS divides every other length by the page's scale, but not a nine-slice's borders. */
static double pixels_per_border_unit(const atlas *a, const atlas_frame *f)
{
    double scale = json_object_get_double(member(a->pages[f->page].node, "scale"));
    return scale > 0 && scale < SEPGLOW_MAX_IMAGE_SIDE ? scale : 1;
}

/* To Phaser, a centre of the full height makes a three-slice, which stretches only across. */
static bool is_three_slice(const atlas_frame *f, const double centre[4])
{
    return centre[1] == 0 && centre[3] == f->full_height;
}

static void read_nine_slice(atlas *a, atlas_frame *f)
{
    if (f->left < 0 || f->left + f->area.width > f->full_width || f->top < 0 ||
        f->top + f->area.height > f->full_height)
        fail(a, "it is a nine-slice that overhangs its 'sourceSize'");
    f->untrim = true;
    double v[4];
    if (member(f->node, "borders")) {
        get_numbers(a, f->node, "borders", border_keys, v, 4);
        for (int i = 0; i < 4; i++)
            v[i] *= pixels_per_border_unit(a, f);
        set_borders(f, v);
        return;
    }
    get_numbers(a, f->node, "scale9Borders", box_keys, v, 4);
    set_borders(f,
                (double[]){v[0], f->full_width - v[0] - v[2], v[1], f->full_height - v[1] - v[3]});
    if (is_three_slice(f, v))
        f->middle[DOWN].length = 0;
}

static void read_trim(atlas *a, atlas_frame *f)
{
    double v[2];
    if (member(f->node, "spriteSourceSize")) {
        get_numbers(a, f->node, "spriteSourceSize", box_keys, v, 2);
        f->left = v[0];
        f->top = v[1];
    }
    if (member(f->node, "sourceSize")) {
        get_numbers(a, f->node, "sourceSize", size_keys, v, 2);
        f->full_width = v[0];
        f->full_height = v[1];
    }
}

static void read_frame(atlas *a, const char *name, json_object *node)
{
    atlas_frame *f = add_frame(a, name, node);
    if (member(node, "vertices") || member(node, "triangles"))
        fail(a, "it is a polygon mesh, which would clip the effects: pack it as a rectangle");
    double box[4];
    get_numbers(a, node, "frame", box_keys, box, 4);
    set_area(a, f, box);
    f->turns = read_flag(a, "rotated", text_of(node, "rotated"));
    /* The engines ignore both sizes of a frame that says it is not trimmed. */
    if (!member(node, "trimmed") || read_flag(a, "trimmed", text_of(node, "trimmed")))
        read_trim(a, f);
    f->nine_slice = member(node, "borders") || member(node, "scale9Borders");
    if (f->nine_slice && !is_empty(f))
        read_nine_slice(a, f);
}

/* `about` has the page's name and size, and may be NULL. */
static void read_page(atlas *a, json_object *about, json_object *frames)
{
    atlas_page *page = add_page(a, text_of(about, "image"), about);
    if (member(about, "normalMap"))
        fail(a, "its 'normalMap' would not match the repacked page: export it without one");
    if (member(about, "size")) {
        double size[2];
        get_numbers(a, about, "size", size_keys, size, 2);
        page->width = (int)size[0];
        page->height = (int)size[1];
    }
    if (json_object_is_type(frames, json_type_object)) {
        struct json_object_iterator at = json_object_iter_begin(frames),
                                    end = json_object_iter_end(frames);
        for (; !a->failed && !json_object_iter_equal(&at, &end); json_object_iter_next(&at))
            read_frame(a, json_object_iter_peek_name(&at), json_object_iter_peek_value(&at));
    } else if (!json_object_is_type(frames, json_type_array)) {
        fail(a, "it is JSON, but not an atlas: it has no list of 'frames'");
    }
    for (size_t i = 0; !a->failed && i < length_of(frames); i++) {
        json_object *node = json_object_array_get_idx(frames, i);
        read_frame(a, text_of(node, "filename"), node);
    }
}

static json_object *parse(atlas *a, const char *text)
{
    size_t length = strlen(text);
    json_tokener *tokener = must(json_tokener_new_ex(256));
    json_object *root = json_tokener_parse_ex(tokener, text, (int)length + 1);
    const char *end = text + MIN(json_tokener_get_parse_end(tokener), length);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    if (!root && error == json_tokener_success) /* it has no code for this */
        fail(a, "out of memory");
    else if (!root || *end)
        fail(a, "bad JSON in line %zu: %s", line_number(text, end),
             root ? "text follows the end" : json_tokener_error_desc(error));
    json_tokener_free(tokener);
    return root;
}

static json_object *related_packs(json_object *root)
{
    return member(member(root, "meta"), "related_multi_packs");
}

static void read_json(atlas *a, char *text)
{
    json_object *root = a->document = parse(a, text);
    json_object *textures = typed_member(root, "textures", json_type_array);
    if (member(root, "distanceField"))
        fail(a, "it is a distance-field font, whose pixels are not the letters' shapes");
    if (member(root, "chars") && !member(root, "frames") && !textures) {
        read_font_json(a);
        return;
    }
    a->many_pages = textures != NULL;
    if (!textures && !a->failed)
        read_page(a, typed_member(root, "meta", json_type_object), member(root, "frames"));
    for (size_t i = 0; !a->failed && i < length_of(textures); i++) {
        json_object *texture = json_object_array_get_idx(textures, i);
        read_page(a, texture, typed_member(texture, "frames", json_type_array));
    }

    json_object *packs = related_packs(root);
    a->related = atlas_alloc(a, length_of(packs), sizeof *a->related);
    for (size_t i = 0; i < length_of(packs); i++) {
        json_object *name = json_object_array_get_idx(packs, i);
        if (json_object_is_type(name, json_type_string))
            a->related[a->related_count++] = atlas_text(a, "%s", json_object_get_string(name));
    }
}

/* ---- Writing ---- */

static void move_anchor(atlas *a, const atlas_frame *f, const char *key)
{
    double v[2] = {0, 0};
    if (member(f->node, key))
        get_numbers(a, f->node, key, box_keys, v, 2);
    for (int axis = 0; axis < AXES; axis++)
        v[axis] = moved_anchor(f, axis, v[axis]);
    set_numbers(a, f->node, key, box_keys, v, 2);
}

static void write_nine_slice(atlas *a, const atlas_frame *f)
{
    json_object *node = f->node;
    double v[4];
    if (member(node, "borders")) {
        get_numbers(a, node, "borders", border_keys, v, 4);
        for (int i = 0; i < 4; i++)
            v[i] += border_growth(f, i / 2, i % 2) / pixels_per_border_unit(a, f);
        set_numbers(a, node, "borders", border_keys, v, 4);
    }
    if (member(node, "scale9Borders")) {
        get_numbers(a, node, "scale9Borders", box_keys, v, 4);
        bool three = is_three_slice(f, v);
        for (int axis = 0; axis < AXES; axis++) {
            const int *lost = f->middle[axis].lost;
            if (three && axis == DOWN) {
                v[2 + axis] = grown_side(f, axis, v[2 + axis], 2);
            } else {
                v[axis] = grown(f, v[axis] + lost[0], 1);
                v[2 + axis] = grown_side(f, axis, v[2 + axis] - lost[0] - lost[1], 0);
            }
        }
        set_numbers(a, node, "scale9Borders", box_keys, v, 4);
    }
    /* Without an anchor, PixiJS uses the corner, which moves. Phaser uses the centre. */
    if (member(node, "anchor") || (member(node, "borders") && f->pad > 0))
        move_anchor(a, f, "anchor");
    if (member(node, "pivot"))
        move_anchor(a, f, "pivot");
}

/* A frame overhangs its old size, which keeps layouts and anchors. A nine-slice cannot. */
static void write_frame(atlas *a, const atlas_frame *f)
{
    json_object *node = f->node;
    a->current = f->name;
    sepglow_rect p = f->place;
    int pads = f->untrim ? 2 : 0;
    double trim[] = {f->untrim ? 0 : grown(f, f->left, -1), f->untrim ? 0 : grown(f, f->top, -1),
                     p.width, p.height};
    double full[] = {grown_side(f, ACROSS, f->full_width, pads),
                     grown_side(f, DOWN, f->full_height, pads)};
    bool trimmed = trim[0] != 0 || trim[1] != 0 || full[0] != p.width || full[1] != p.height;

    set_numbers(a, node, "frame", box_keys, (double[]){p.x, p.y, p.width, p.height}, 4);
    if (f->turns)
        set_member(node, "rotated", json_object_new_boolean(false));
    set_member(node, "trimmed", json_object_new_boolean(trimmed));
    set_numbers(a, node, "spriteSourceSize", box_keys, trim, 4);
    set_numbers(a, node, "sourceSize", size_keys, full, 2);
    if (f->nine_slice)
        write_nine_slice(a, f);
}

static void write_page(atlas *a, json_object *about, const new_page *page)
{
    set_member(about, "image", json_object_new_string(page->name));
    if (member(about, "size"))
        set_numbers(a, about, "size", size_keys, (double[]){page->width, page->height}, 2);
    if (a->scale == 1)
        return;
    double scale = a->scale * (member(about, "scale") ? number_of(a, about, "scale") : 1);
    if (typed_member(about, "scale", json_type_string))
        set_member(about, "scale", json_object_new_string(number_text(a, &scale, 1, "")));
    else
        set_number(a, about, "scale", scale);
}

/* Each new page is a copy of the old page that it comes from, with its own share of the frames. */
static void write_textures(atlas *a, json_object *root)
{
    json_object *textures = must(json_object_new_array());
    for (size_t i = 0; i < a->frame_count; i++)
        json_object_get(a->frames[i].node); /* for its new list */
    for (size_t i = 0; i < a->new_page_count; i++) {
        const new_page *page = &a->new_pages[i];
        json_object *old = a->pages[page->source].node, *copy = NULL;
        set_member(old, "frames", json_object_new_array());
        json_object_deep_copy(old, &copy, NULL);
        json_object *frames = must(json_object_new_array());
        for (size_t j = 0; j < page->frame_count; j++)
            append(frames, page->frames[j]->node);
        set_member(must(copy), "frames", frames);
        write_page(a, copy, page);
        append(textures, copy);
    }
    set_member(root, "textures", textures);
}

/* Aseprite's slices are in the untrimmed sprite, so only a scale changes them. */
static void scale_slices(atlas *a, json_object *slices)
{
    static const struct {
        const char *key;
        size_t count;
    } parts[] = {{"bounds", 4}, {"center", 4}, {"pivot", 2}};
    for (size_t i = 0; i < length_of(slices); i++) {
        json_object *keys = member(json_object_array_get_idx(slices, i), "keys");
        for (size_t j = 0; j < length_of(keys) * LENGTH(parts); j++) {
            json_object *node = json_object_array_get_idx(keys, j / LENGTH(parts));
            const char *key = parts[j % LENGTH(parts)].key;
            size_t count = parts[j % LENGTH(parts)].count;
            double v[4];
            if (!member(node, key))
                continue;
            get_numbers(a, node, key, box_keys, v, count);
            for (size_t k = 0; k < count; k++)
                v[k] *= a->scale;
            set_numbers(a, node, key, box_keys, v, count);
        }
    }
}

static void write_frames(atlas *a)
{
    json_object *root = a->document, *packs = related_packs(root);
    for (size_t i = 0; i < a->frame_count; i++)
        write_frame(a, &a->frames[i]);
    a->current = NULL;
    if (a->many_pages)
        write_textures(a, root);
    else if (a->pages[0].node)
        write_page(a, a->pages[0].node, &a->new_pages[0]);
    if (a->scale > 1)
        scale_slices(a, member(member(root, "meta"), "slices"));
    for (size_t i = 0, related = 0; i < length_of(packs); i++) {
        json_object *name = json_object_array_get_idx(packs, i);
        if (json_object_is_type(name, json_type_string))
            json_object_set_string(name, a->related[related++]);
    }
}

static void write_json(atlas *a)
{
    json_object *root = a->document;
    (a->is_font ? write_font_json : write_frames)(a);
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_PRETTY_TAB | JSON_C_TO_STRING_SPACED |
                JSON_C_TO_STRING_NOSLASHESCAPE;
    put_line(a, (char *)must((char *)json_object_to_json_string_ext(root, style)));
}

static void free_json(void *root)
{
    json_object_put(root);
}

const atlas_format json_format = {read_json, write_json, free_json};
