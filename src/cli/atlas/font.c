/* BMFont. A glyph grows and its offsets shrink, so the pen moves as it did. */
#include "cli/atlas/font.h"

#include <string.h>

/* What a channel of the pages holds. */
enum { CHANNEL_OF_GLYPHS = 0, CHANNEL_OF_ONES = 4 };

typedef struct font {
    atlas *a;
    const font_syntax *syntax;
} font;

static double number_of(font t, void *record, const char *key)
{
    return read_number(t.a, key, t.syntax->get(t.a, record, key));
}

static double number_or_zero(font t, void *record, const char *key)
{
    const char *text = t.syntax->get(t.a, record, key);
    return text && *text ? read_number(t.a, key, text) : 0;
}

static void read_glyph(font t, void *record, const double *page_ids, double line_height)
{
    static const char *const keys[] = {"x", "y", "width", "height"};
    atlas *a = t.a;
    const char *id = t.syntax->get(a, record, "id");
    atlas_frame *f = add_frame(a, id ? atlas_text(a, "char id=%s", id) : NULL, record);
    double box[4];
    for (int i = 0; i < 4; i++)
        box[i] = number_of(t, record, keys[i]);
    set_area(a, f, box);
    f->left = number_of(t, record, "xoffset");
    f->top = number_of(t, record, "yoffset");
    f->full_width = number_or_zero(t, record, "xadvance");
    f->full_height = line_height;

    double channel = number_or_zero(t, record, "chnl"), page = number_or_zero(t, record, "page");
    if (channel == 1 || channel == 2 || channel == 4)
        fail(a, "it is channel-packed: export the font with whole pixels for each glyph");
    for (f->page = 0; f->page < a->page_count && page_ids[f->page] != page;)
        f->page++;
    if (f->page == a->page_count && is_empty(f))
        f->page = 0;
    if (f->page == a->page_count)
        fail(a, "it is on page %g, which the font does not list", page);
}

void read_font(atlas *a, const font_syntax *syntax, void *first)
{
    font t = {a, syntax};
    a->is_font = a->many_pages = true;
    double *page_ids = atlas_alloc(a, MAX_PAGES + 1, sizeof *page_ids), size[2] = {0, 0};
    double line_height = 0, alpha_channel = 0;
    for (void *record = first; record && !a->failed; record = syntax->next(record)) {
        if (syntax->has_tag(record, "distanceField")) {
            fail(a, "it is a distance-field font, whose pixels are not the letters' shapes");
        } else if (syntax->has_tag(record, "common")) {
            if (number_or_zero(t, record, "packed") != 0)
                fail(a, "it is channel-packed: export the font with whole pixels for each glyph");
            size[0] = number_or_zero(t, record, "scaleW");
            size[1] = number_or_zero(t, record, "scaleH");
            line_height = number_or_zero(t, record, "lineHeight");
            alpha_channel = number_or_zero(t, record, "alphaChnl");
        } else if (syntax->has_tag(record, "page")) {
            page_ids[a->page_count] = number_or_zero(t, record, "id");
            atlas_page *page = add_page(a, syntax->get(a, record, "file"), record);
            page->width = (int)size[0];
            page->height = (int)size[1];
            page->ignores_alpha = alpha_channel == CHANNEL_OF_ONES;
        }
    }
    if (a->page_count == 0)
        fail(a, "it is a font, but lists no page");
    for (void *record = first; record && !a->failed; record = syntax->next(record))
        if (syntax->has_tag(record, "char"))
            read_glyph(t, record, page_ids, line_height);
}

static void set_number(font t, void *record, const char *key, double value)
{
    t.syntax->set(t.a, record, key, number_text(t.a, &value, 1, ""));
}

static void update_number(font t, void *record, const char *key, double value)
{
    if (t.syntax->get(t.a, record, key))
        set_number(t, record, key, value);
}

/* Adds to each of the lengths in a field, and scales them. */
static void grow_field(font t, void *record, const char *key, size_t count, int added)
{
    const char *text = t.syntax->get(t.a, record, key);
    if (!text || !*text || (added == 0 && t.a->scale == 1))
        return;
    double v[4];
    read_numbers(t.a, key, text, v, count);
    for (size_t i = 0; i < count; i++)
        v[i] = (v[i] + added) * t.a->scale;
    t.syntax->set(t.a, record, key, number_text(t.a, v, count, ","));
}

static void write_glyph(font t, const atlas_frame *f)
{
    t.a->current = f->name;
    set_number(t, f->node, "x", f->place.x);
    set_number(t, f->node, "y", f->place.y);
    set_number(t, f->node, "width", f->place.width);
    set_number(t, f->node, "height", f->place.height);
    set_number(t, f->node, "xoffset", grown(f, f->left, -1));
    set_number(t, f->node, "yoffset", grown(f, f->top, -1));
    /* An accent that takes no room of its own stays over its letter. */
    grow_field(t, f->node, "xadvance", 1, f->full_width > 0 ? t.a->letter_spacing : 0);
    (f->new_page > 0 ? set_number : update_number)(t, f->node, "page", (double)f->new_page);
}

void write_font(atlas *a, const font_syntax *syntax, void *first)
{
    static const char *const metrics[] = {"ascent",     "descent",       "down",       "capHeight",
                                          "lineHeight", "spaceXAdvance", "spaceWidth", "xHeight"};
    font t = {a, syntax};
    for (void *record = first; record; record = syntax->next(record)) {
        if (syntax->has_tag(record, "info")) {
            grow_field(t, record, "size", 1, 0);
            grow_field(t, record, "padding", 4, a->pad);
        } else if (syntax->has_tag(record, "common")) {
            grow_field(t, record, "lineHeight", 1, 0);
            grow_field(t, record, "base", 1, 0);
            update_number(t, record, "scaleW", a->new_pages[0].width);
            update_number(t, record, "scaleH", a->new_pages[0].height);
            update_number(t, record, "pages", (double)a->new_page_count);
            if (a->pages[0].is_coverage)
                update_number(t, record, "alphaChnl", CHANNEL_OF_GLYPHS);
        } else if (syntax->has_tag(record, "metrics")) { /* libGDX's, which overrides the above */
            for (size_t i = 0; i < LENGTH(metrics); i++)
                grow_field(t, record, metrics[i], 1,
                           strncmp(metrics[i], "space", 5) == 0 ? a->letter_spacing : 0);
        } else if (syntax->has_tag(record, "kerning")) {
            grow_field(t, record, "amount", 1, 0);
        }
    }
    void *record = NULL;
    for (size_t i = 0; i < a->new_page_count; i++) {
        const new_page *page = &a->new_pages[i];
        bool added = i > 0 && page[-1].source == page->source;
        record = added ? syntax->repeat(a, record) : a->pages[page->source].node;
        set_number(t, record, "id", (double)i);
        syntax->set(a, record, "file", page->name);
    }
    for (size_t i = 0; i < a->frame_count; i++)
        write_glyph(t, &a->frames[i]);
}
