/*
 * Sparrow and Starling XML. Its readers cannot draw a frame that overhangs its untrimmed size, so
 * that size grows too. A pivot moves along, but none is added: Starling would put it in place of
 * the one that the game has set, at every change of frame.
 */
#include "cli/atlas/xml.h"

#include <ctype.h>
#include <libxml/hash.h>
#include <string.h>

enum { LONGEST_STEM = 255 };

static double number_or(atlas *a, xmlNode *node, const char *key, double otherwise)
{
    const char *text = attribute(a, node, key);
    return text ? read_number(a, key, text) : otherwise;
}

static void set_number(atlas *a, xmlNode *node, const char *key, double value)
{
    set_attribute(node, key, number_text(a, &value, 1, ""));
}

static void read_frame(atlas *a, xmlNode *node)
{
    atlas_frame *f = add_frame(a, attribute(a, node, "name"), node);
    for (xmlNode *child = node->children; child; child = child->next)
        if (is_element(child, "vertices") || is_element(child, "triangles"))
            fail(a, "it is a polygon mesh, which would clip the effects: pack it as a rectangle");
    f->turns = read_flag(a, "rotated", attribute(a, node, "rotated"));
    const char *keys[] = {"x", "y", f->turns ? "height" : "width", f->turns ? "width" : "height"};
    double box[4];
    for (int i = 0; i < 4; i++)
        box[i] = read_number(a, keys[i], attribute(a, node, keys[i]));
    set_area(a, f, box);
    f->left = -number_or(a, node, "frameX", 0);
    f->top = -number_or(a, node, "frameY", 0);
    double width = number_or(a, node, "frameWidth", 0),
           height = number_or(a, node, "frameHeight", 0);
    if (width > 0 && height > 0) {
        f->full_width = width;
        f->full_height = height;
    }
}

void read_sparrow(atlas *a, xmlNode *root)
{
    atlas_page *page = add_page(a, attribute(a, root, "imagePath"), root);
    page->width = (int)number_or(a, root, "width", 0);
    page->height = (int)number_or(a, root, "height", 0);
    for (xmlNode *node = root->children; node && !a->failed; node = node->next) {
        if (is_element(node, "SubTexture"))
            read_frame(a, node);
        else if (is_element(node, "sprite"))
            fail(a, "it is TexturePacker's generic XML: export it as Sparrow / Starling");
    }
}

typedef struct pivot {
    double x, y;
    const atlas_frame *owner;
} pivot;

static bool is_set(pivot p)
{
    return p.x != 0 || p.y != 0;
}

/*
 * Adobe Animate gives only the first frame of an animation a pivot. Starling lends that of
 * "walk0000" to every frame without one whose name starts with "walk".
 */
static pivot *find_pivots(atlas *a)
{
    pivot *pivots = atlas_alloc(a, a->frame_count, sizeof *pivots);
    xmlHashTable *lenders = must(xmlHashCreate((int)a->frame_count));
    char stem[LONGEST_STEM + 1];
    for (size_t i = 0; i < a->frame_count; i++) {
        const atlas_frame *f = &a->frames[i];
        a->current = f->name;
        pivots[i] =
            (pivot){number_or(a, f->node, "pivotX", 0), number_or(a, f->node, "pivotY", 0), f};
        size_t length = strlen(f->name);
        while (length > 1 && isdigit((unsigned char)f->name[length - 1]))
            length--;
        snprintf(stem, sizeof stem, "%.*s", (int)length, f->name);
        if (is_set(pivots[i]) && f->name[length])
            xmlHashAddEntry(lenders, BAD_CAST stem, &pivots[i]);
    }
    for (size_t i = 0; i < a->frame_count; i++) {
        snprintf(stem, sizeof stem, "%s", a->frames[i].name);
        for (size_t length = strlen(stem); length > 0 && !is_set(pivots[i]); length--) {
            stem[length] = '\0';
            const pivot *lent = xmlHashLookup(lenders, BAD_CAST stem);
            if (lent)
                pivots[i] = *lent;
        }
    }
    xmlHashFree(lenders, NULL);
    return pivots;
}

static void write_frame(atlas *a, const atlas_frame *f, pivot p)
{
    static const char *const trim[] = {"frameX", "frameY", "frameWidth", "frameHeight"};
    xmlNode *node = f->node;
    a->current = f->name;
    set_number(a, node, "x", f->place.x);
    set_number(a, node, "y", f->place.y);
    set_number(a, node, "width", f->place.width);
    set_number(a, node, "height", f->place.height);
    if (f->turns)
        set_attribute(node, "rotated", "false");
    for (int i = 0; i < 4; i++) {
        double old = number_or(a, node, trim[i], 0);
        if (old != 0) /* a size of 0 means that it is not trimmed */
            set_number(a, node, trim[i], grown(f, old, i < 2 ? 0 : 2));
    }
    if (!is_set(p)) {
        a->unpivoted += f->pad > 0;
    } else if (p.owner == f || p.owner->pad != f->pad) { /* or else the lent one still fits */
        set_number(a, node, "pivotX", grown(f, p.x, 1));
        set_number(a, node, "pivotY", grown(f, p.y, 1));
    }
}

void write_sparrow(atlas *a, xmlNode *root)
{
    const new_page *page = a->new_pages;
    set_attribute(root, "imagePath", page->name);
    if (attribute(a, root, "width"))
        set_number(a, root, "width", page->width);
    if (attribute(a, root, "height"))
        set_number(a, root, "height", page->height);
    const pivot *pivots = find_pivots(a);
    for (size_t i = 0; i < a->frame_count; i++)
        write_frame(a, &a->frames[i], pivots[i]);
}
