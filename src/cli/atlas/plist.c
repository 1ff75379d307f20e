/* The plists of cocos2d and axmol. An offset runs between centres, so growing leaves it alone. */
#include "cli/atlas/xml.h"

#include <math.h>
#include <string.h>

/* Format 0 has a key for each number. */
static const char *const first_keys[] = {"x",       "y",       "width",         "height",
                                         "offsetX", "offsetY", "originalWidth", "originalHeight"};
enum { FIRST_OFFSET = 4, FIRST_FULL_SIZE = 6 };

/* Formats 1 and 2 share one set of keys, and format 3 has another. */
static const struct keys {
    const char *rect, *size, *rotated, *offset, *full_size;
} old_keys = {"frame", NULL, "rotated", "offset", "sourceSize"},
  new_keys = {"textureRect", "spriteSize", "textureRotated", "spriteOffset", "spriteSourceSize"};

/* The value of a key, or NULL. */
static xmlNode *find(xmlNode *dict, const char *key)
{
    for (xmlNode *node = is_element(dict, "dict") ? dict->children : NULL; node; node = node->next)
        if (is_element(node, "key") && node->children && node->children->type == XML_TEXT_NODE &&
            xmlStrEqual(node->children->content, BAD_CAST key))
            return xmlNextElementSibling(node);
    return NULL;
}

static const char *text_of(atlas *a, xmlNode *dict, const char *key)
{
    xmlNode *value = find(dict, key);
    if (is_element(value, "true") || is_element(value, "false"))
        return (const char *)value->name;
    return content(a, value);
}

/* Leaves the values alone if the key is missing, and returns whether it is there. */
static bool get_numbers(atlas *a, xmlNode *dict, const char *key, double *values, size_t count)
{
    const char *text = text_of(a, dict, key);
    if (text)
        read_numbers(a, key, text, values, count);
    return text != NULL;
}

/* Or else a key that we add could become the value of another. */
static void check_pairs(atlas *a, xmlNode *dict)
{
    for (xmlNode *node = xmlFirstElementChild(dict); node; node = xmlNextElementSibling(node)) {
        xmlNode *value = xmlNextElementSibling(node);
        if (is_element(node, "key") && (!value || is_element(value, "key")))
            fail(a, "the key '%.40s' has no value", content(a, node));
    }
}

static const struct keys *keys_of(xmlNode *dict)
{
    return find(dict, new_keys.rect) ? &new_keys : &old_keys;
}

static bool is_format_zero(xmlNode *dict)
{
    return find(dict, first_keys[0]) && !find(dict, keys_of(dict)->rect);
}

/* The numbers of a frame, in the order of `first_keys`. A size that is missing stays 0. */
static void read_numbers_of(atlas *a, xmlNode *dict, double v[LENGTH(first_keys)])
{
    const struct keys *keys = keys_of(dict);
    if (is_format_zero(dict)) {
        for (size_t i = 0; i < LENGTH(first_keys); i++)
            if (i < FIRST_OFFSET || find(dict, first_keys[i]))
                v[i] = read_number(a, first_keys[i], text_of(a, dict, first_keys[i]));
        /* Zwoptex wrote negative sizes, and the engines drop the sign. */
        for (size_t i = FIRST_FULL_SIZE; i < LENGTH(first_keys); i++)
            v[i] = fabs(v[i]);
        return;
    }
    read_numbers(a, keys->rect, text_of(a, dict, keys->rect), v, 4);
    if (keys->size) /* Zwoptex swaps the rectangle's sides when it is rotated */
        get_numbers(a, dict, keys->size, v + 2, 2);
    get_numbers(a, dict, keys->offset, v + FIRST_OFFSET, 2);
    get_numbers(a, dict, keys->full_size, v + FIRST_FULL_SIZE, 2);
}

static void read_frame(atlas *a, const char *name, xmlNode *dict)
{
    atlas_frame *f = add_frame(a, name, dict);
    const struct keys *keys = keys_of(dict);
    check_pairs(a, dict);
    if (find(dict, "vertices") || find(dict, "triangles"))
        fail(a, "it is a polygon mesh, which would clip the effects: pack it as a rectangle");
    double box[LENGTH(first_keys)] = {0}, *offset = box + FIRST_OFFSET,
           *full = box + FIRST_FULL_SIZE;
    read_numbers_of(a, dict, box);
    set_area(a, f, box);
    f->turns =
        !is_format_zero(dict) && read_flag(a, keys->rotated, text_of(a, dict, keys->rotated));
    if (full[0] == 0 && full[1] == 0)
        full = box + 2;
    f->full_width = full[0];
    f->full_height = full[1];
    f->left = (full[0] - box[2]) / 2 + offset[0];
    f->top = (full[1] - box[3]) / 2 - offset[1];
    size_t length = strlen(f->name);
    f->nine_slice = f->marked =
        length > 6 && strcmp(f->name + length - 6, ".9.png") == 0 && box[2] > 2 && box[3] > 2;
}

void read_plist(atlas *a, xmlNode *root)
{
    xmlNode *top = xmlFirstElementChild(root), *frames = find(top, "frames");
    xmlNode *about = find(top, "metadata");
    if (!is_element(frames, "dict")) {
        fail(a, "it is a plist, but not an atlas: it has no 'frames'");
        return;
    }
    check_pairs(a, about);
    double format = 0, size[2] = {0, 0};
    get_numbers(a, about, "format", &format, 1);
    if (format != 0 && format != 1 && format != 2 && format != 3)
        fail(a, "it is a plist of format %g, and only 0 to 3 are known", format);

    /* The real name has the suffix, such as -hd, that the engine adds to the other. */
    const char *real = text_of(a, about, "realTextureFileName");
    atlas_page *page = add_page(a, real && *real ? real : text_of(a, about, "textureFileName"),
                                is_element(about, "dict") ? about : NULL);
    get_numbers(a, find(top, "texture"), "width", size, 1);
    get_numbers(a, find(top, "texture"), "height", size + 1, 1);
    get_numbers(a, about, "size", size, 2);
    page->width = (int)size[0];
    page->height = (int)size[1];
    page->premultiplied = read_flag(a, "premultiplyAlpha", text_of(a, about, "premultiplyAlpha"));
    page->states_alpha = find(about, "premultiplyAlpha") != NULL;
    a->records_premultiplied = xmlFirstElementChild(page->node) != NULL;
    a->deaf_engines = "Cocos2d-x and axmol";

    for (xmlNode *node = frames->children; node && !a->failed; node = node->next)
        if (is_element(node, "key"))
            read_frame(a, content(a, node), xmlNextElementSibling(node));
}

/* Sets a key of a dictionary that is not empty. With no text, `type` is "true" or "false". */
static void set(xmlNode *dict, const char *key, const char *type, const char *text)
{
    xmlNode *value = find(dict, key);
    if (!value) {
        xmlNode *name = insert_after(xmlLastElementChild(dict), xmlNewNode(NULL, BAD_CAST "key"));
        set_content(name, key);
        value = insert_after(name, xmlNewNode(NULL, BAD_CAST type));
    }
    xmlNodeSetName(value, BAD_CAST type);
    set_content(value, text);
}

/* These three change only what is there. */
static void update_number(atlas *a, xmlNode *dict, const char *key, double value)
{
    if (find(dict, key))
        set_content(find(dict, key), number_text(a, &value, 1, ""));
}

static void update_pair(atlas *a, xmlNode *dict, const char *key, double x, double y)
{
    if (key && find(dict, key))
        set(dict, key, "string", atlas_text(a, "{%s}", number_text(a, (double[]){x, y}, 2, ",")));
}

static void update_rect(atlas *a, xmlNode *dict, const char *key, const double box[4])
{
    if (find(dict, key))
        set(dict, key, "string",
            atlas_text(a, "{{%s},{%s}}", number_text(a, box, 2, ","),
                       number_text(a, box + 2, 2, ",")));
}

static void write_format_zero(atlas *a, const atlas_frame *f, const double full[2])
{
    double old[LENGTH(first_keys)] = {0};
    read_numbers_of(a, f->node, old);
    sepglow_rect p = f->place;
    double v[] = {p.x,
                  p.y,
                  p.width,
                  p.height,
                  old[FIRST_OFFSET] * f->scale,
                  old[FIRST_OFFSET + 1] * f->scale,
                  full[0],
                  full[1]};
    for (size_t i = 0; i < LENGTH(first_keys); i++)
        if (i < FIRST_OFFSET || (old[i] != 0 && v[i] != old[i]))
            update_number(a, f->node, first_keys[i], v[i]);
}

static void write_frame(atlas *a, const atlas_frame *f)
{
    static const char *const color_rects[] = {"sourceColorRect", "spriteColorRect"};
    xmlNode *dict = f->node;
    a->current = f->name;
    sepglow_rect p = f->place;
    /* A nine-patch cannot overhang, so its untrimmed size grows with it. */
    double full[] = {f->marked ? p.width + (f->full_width - f->area.width) * f->scale
                               : f->full_width * f->scale,
                     f->marked ? p.height + (f->full_height - f->area.height) * f->scale
                               : f->full_height * f->scale};
    if (is_format_zero(dict)) {
        write_format_zero(a, f, full);
        return;
    }

    const struct keys *keys = keys_of(dict);
    update_rect(a, dict, keys->rect, (double[]){p.x, p.y, p.width, p.height});
    update_pair(a, dict, keys->size, p.width, p.height);
    if (f->turns)
        set(dict, keys->rotated, "false", NULL);
    set(dict, keys->full_size, "string", atlas_text(a, "{%s}", number_text(a, full, 2, ",")));
    double v[4];
    if (f->scale > 1 && get_numbers(a, dict, keys->offset, v, 2))
        update_pair(a, dict, keys->offset, v[0] * f->scale, v[1] * f->scale);
    if (f->marked && get_numbers(a, dict, "anchor", v, 2))
        update_pair(a, dict, "anchor", moved_anchor(f, ACROSS, v[0]), moved_anchor(f, DOWN, v[1]));
    int pads = f->marked ? 0 : -1;
    for (size_t i = 0; i < LENGTH(color_rects); i++)
        if (get_numbers(a, dict, color_rects[i], v, 4))
            update_rect(a, dict, color_rects[i],
                        (double[]){grown(f, v[0], pads), grown(f, v[1], pads), p.width, p.height});
    if (find(dict, "spriteTrimmed") && (full[0] != p.width || full[1] != p.height))
        set(dict, "spriteTrimmed", "true", NULL);
}

static void write_page(atlas *a, xmlNode *about, const new_page *page)
{
    const char *real = text_of(a, about, "realTextureFileName");
    const char *plain = text_of(a, about, "textureFileName");
    bool has_real = real && *real, suffixed = has_real && plain && strcmp(real, plain) != 0;
    if (has_real)
        set(about, "realTextureFileName", "string", page->name);
    set(about, "textureFileName", "string", suffixed ? file_name(plain) : page->name);
    update_pair(a, about, "size", page->width, page->height);
    if (page->premultiplied || find(about, "premultiplyAlpha"))
        set(about, "premultiplyAlpha", page->premultiplied ? "true" : "false", NULL);
    if (find(about, "pixelFormat")) /* with fewer bits, a soft edge has bands or is cut off */
        set(about, "pixelFormat", "string", "RGBA8888");
}

void write_plist(atlas *a, xmlNode *root)
{
    xmlNode *texture = find(xmlFirstElementChild(root), "texture");
    update_number(a, texture, "width", a->new_pages[0].width);
    update_number(a, texture, "height", a->new_pages[0].height);
    if (xmlFirstElementChild(a->pages[0].node))
        write_page(a, a->pages[0].node, a->new_pages);
    for (size_t i = 0; i < a->frame_count; i++)
        write_frame(a, &a->frames[i]);
}
