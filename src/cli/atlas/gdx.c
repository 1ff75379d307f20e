/*
 * The atlases of libGDX and Spine, in the old syntax and the new. A page or a region is a line with
 * its name, then lines of `key: values`. A blank line comes before each page.
 */
#include "cli/atlas/lines.h"

#include <string.h>
#include <strings.h>

static bool is_blank(const line *l)
{
    return *skip_blanks(l->text) == '\0';
}

static bool is_indented_entry(const line *l)
{
    return l && skip_blanks(l->text) > l->text && strchr(l->text, ':');
}

/* Where entries are indented, a name may hold a colon. */
static bool is_entry(const line *l)
{
    return l && strchr(l->text, ':') && (is_indented_entry(l) || !is_indented_entry(l->next));
}

static char *trimmed(atlas *a, const char *text)
{
    text = skip_blanks(text);
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    return atlas_text(a, "%.*s", (int)length, text);
}

static line *last_entry(line *name)
{
    while (is_entry(name->next))
        name = name->next;
    return name;
}

/* The last entry with this key, since that is the one that counts. Or NULL. */
static line *find(const line *name, const char *key)
{
    line *found = NULL;
    size_t length = strlen(key);
    for (line *l = name->next; is_entry(l); l = l->next) {
        const char *text = skip_blanks(l->text);
        if (strncmp(text, key, length) == 0 && *skip_blanks(text + length) == ':')
            found = l;
    }
    return found;
}

static const char *value_in(const line *entry)
{
    return skip_blanks(strchr(entry->text, ':') + 1);
}

static const char *text_of(atlas *a, const line *name, const char *key)
{
    const line *entry = find(name, key);
    return entry ? trimmed(a, value_in(entry)) : NULL;
}

/* Leaves the values alone if the key is missing, and returns whether it is there. */
static bool get_numbers(atlas *a, const line *name, const char *key, double *values, size_t count)
{
    const char *text = text_of(a, name, key);
    if (text)
        read_numbers(a, key, text, values, count);
    return text != NULL;
}

/* ---- Reading ---- */

static int read_turns(atlas *a, const char *text)
{
    static const char *const angles[] = {"0", "270", "180", "90", "false", "", "", "true"};
    for (int i = 0; text && i < (int)LENGTH(angles); i++)
        if (*text && strcasecmp(text, angles[i]) == 0)
            return i % 4;
    if (text)
        fail(a, "'rotate' must be true, false or a number of quarter turns in degrees, not '%.40s'",
             text);
    return 0;
}

static void read_region(atlas *a, line *name)
{
    atlas_frame *f = add_frame(a, trimmed(a, name->text), name);
    double box[4];
    if (!get_numbers(a, name, "bounds", box, 4)) {
        if (!find(name, "xy"))
            fail(a, "it has neither 'bounds' nor 'xy'");
        read_numbers(a, "xy", text_of(a, name, "xy"), box, 2);
        read_numbers(a, "size", text_of(a, name, "size"), box + 2, 2);
        a->records_premultiplied = false; /* the old readers allow no further line */
    }
    set_area(a, f, box);
    f->turns = read_turns(a, text_of(a, name, "rotate"));
    double split[4];
    f->nine_slice = get_numbers(a, name, "split", split, 4);
    if (f->nine_slice)
        set_borders(f, split);

    double trim[4] = {0, 0, 0, 0};
    get_numbers(a, name, "offset", trim, 2);
    get_numbers(a, name, "orig", trim + 2, 2);
    get_numbers(a, name, "offsets", trim, 4);
    if (trim[2] != 0 || trim[3] != 0) {
        f->full_width = trim[2];
        f->full_height = trim[3];
    }
    f->left = trim[0];
    f->top = f->full_height - box[3] - trim[1];
}

static void read_page(atlas *a, line *name)
{
    atlas_page *page = add_page(a, trimmed(a, name->text), name);
    double size[2] = {0, 0};
    get_numbers(a, name, "size", size, 2);
    page->width = (int)size[0];
    page->height = (int)size[1];
    page->premultiplied = read_flag(a, "pma", text_of(a, name, "pma"));
    page->states_alpha = find(name, "pma") != NULL;
    /* Or else WebGL 1 and core ES 2.0 draw it black. */
    const char *filter = text_of(a, name, "filter"), *repeat = text_of(a, name, "repeat");
    page->power_of_two = (filter && strncasecmp(filter, "MipMap", strlen("MipMap")) == 0) ||
                         (repeat && strpbrk(repeat, "xy"));
    if (find(name, "bounds") || find(name, "xy"))
        fail(a, "a blank line before the region '%.80s' makes it a page", page->name);
}

static bool names_picture(const line *l)
{
    return strstr(l->text, ".png") || strstr(l->text, ".PNG") || strstr(l->text, ".webp");
}

static void read_gdx(atlas *a, char *text)
{
    if (!strstr(text, "bounds") && !strstr(text, "xy")) {
        fail(a, "it is not an atlas in JSON, Sparrow XML, plist, libGDX or BMFont format");
        return;
    }
    a->many_pages = a->records_premultiplied = a->ignores_trim_at_full_size = true;
    a->often_premultiplied = true; /* Spine 3.8 has no line for it */
    a->deaf_engines = "libGDX and most Spine runtimes";
    line *l = a->document = split_lines(a, text);
    /* Entries may come before the first page, whose name may start with a drive letter. */
    while (l && (is_blank(l) || (is_entry(l) && !names_picture(l))))
        l = l->next;
    for (bool page_follows = true; l && !a->failed; l = l->next) {
        bool blank = is_blank(l);
        if (!blank) {
            (page_follows ? read_page : read_region)(a, l);
            l = last_entry(l);
        }
        page_follows = blank;
    }
}

/* ---- Writing ---- */

/* A new entry comes last, and is spaced like the one before it. */
static void set(atlas *a, line *name, const char *key, const char *value)
{
    line *entry = find(name, key);
    if (entry) {
        splice_line(a, entry, value_in(entry), strlen(value_in(entry)), value);
        return;
    }
    line *last = last_entry(name);
    int indent = (int)(skip_blanks(last->text) - last->text);
    const char *gap = strstr(last->text, ": ") ? " " : "";
    insert_line(a, last, atlas_text(a, "%.*s%s:%s%s", indent, last->text, key, gap, value));
}

static void set_numbers(atlas *a, line *name, const char *key, const double *values, size_t count)
{
    const line *like = find(name, key) ? find(name, key) : last_entry(name);
    set(a, name, key, number_text(a, values, count, strstr(like->text, ", ") ? ", " : ","));
}

/* Sets the new syntax's one key, or the old syntax's two, or all that are there. */
static void set_box(atlas *a, line *name, const char *const keys[3], const double box[4])
{
    bool is_new = find(name, "bounds") != NULL;
    if (is_new || find(name, keys[0]))
        set_numbers(a, name, keys[0], box, 4);
    for (size_t i = 0; i < 2; i++)
        if (!is_new || find(name, keys[1 + i]))
            set_numbers(a, name, keys[1 + i], box + 2 * i, 2);
}

/* The content keeps its place on the art. A pad that followed the split is written out for that. */
static void write_nine_patch(atlas *a, const atlas_frame *f)
{
    double split[4] = {0}, pad[4] = {-1, -1, -1, -1};
    get_numbers(a, f->node, "split", split, 4);
    bool needs_pad = get_numbers(a, f->node, "pad", pad, 4);
    for (int i = 0; i < 4; i++) {
        bool parts_from_split = f->middle[i / 2].lost[i % 2] > 0;
        if (pad[i] >= 0 || parts_from_split)
            pad[i] = grown(f, pad[i] >= 0 ? pad[i] : split[i], 1);
        needs_pad |= parts_from_split;
        split[i] = grown(f, split[i] + border_growth(f, i / 2, i % 2), 0);
    }
    if (needs_pad && !find(f->node, "pad")) { /* the old readers want it right after the split */
        line *after = find(f->node, "split");
        const char *key = skip_blanks(after->text);
        insert_line(a, after,
                    atlas_text(a, "%.*spad%s", (int)(key - after->text), after->text,
                               key + strlen("split")));
    }
    set_numbers(a, f->node, "split", split, 4);
    if (needs_pad)
        set_numbers(a, f->node, "pad", pad, 4);
}

/* A region overhangs its old size, which keeps it in place. A nine-patch cannot. */
static void write_region(atlas *a, const atlas_frame *f)
{
    line *name = f->node;
    a->current = f->name;
    sepglow_rect p = f->place;
    set_box(a, name, (const char *[]){"bounds", "xy", "size"},
            (double[]){p.x, p.y, p.width, p.height});
    if (f->turns)
        set(a, name, "rotate", "false");

    int before = f->nine_slice ? 0 : -1, around = 2 * before + 2;
    double trim[] = {
        grown(f, f->left, before), grown(f, f->full_height - f->area.height - f->top, before),
        grown_side(f, ACROSS, f->full_width, around), grown_side(f, DOWN, f->full_height, around)};
    if (trim[0] != 0 || trim[1] != 0 || trim[2] != p.width || trim[3] != p.height ||
        find(name, "offsets") || find(name, "offset") || find(name, "orig"))
        set_box(a, name, (const char *[]){"offsets", "offset", "orig"}, trim);
    if (f->nine_slice)
        write_nine_patch(a, f);
}

static void print_block(atlas *a, line *name)
{
    for (const line *l = name, *end = last_entry(name)->next; l != end; l = l->next)
        put_line(a, l->text);
}

/* `first` tells whether it is the first new page from its old one. */
static void write_page(atlas *a, const new_page *page, bool first)
{
    line *name = a->pages[page->source].node;
    a->current = NULL;
    name->text = page->name;
    if (find(name, "size"))
        set_numbers(a, name, "size", (double[]){page->width, page->height}, 2);
    if (page->premultiplied ? a->records_premultiplied || find(name, "pma")
                            : read_flag(a, "pma", text_of(a, name, "pma")))
        set(a, name, "pma", page->premultiplied ? "true" : "false");
    if (find(name, "format")) /* with fewer bits, a soft edge has bands or is cut off */
        set(a, name, "format", "RGBA8888");
    double scale;
    if (first && a->scale > 1 && get_numbers(a, name, "scale", &scale, 1))
        set_numbers(a, name, "scale", (double[]){scale * a->scale}, 1);
    print_block(a, name);

    for (size_t i = 0; i < page->frame_count; i++) {
        write_region(a, page->frames[i]);
        print_block(a, page->frames[i]->node);
    }
}

static void write_gdx(atlas *a)
{
    for (const line *l = a->document; l != a->pages[0].node; l = l->next)
        put_line(a, l->text);
    for (size_t i = 0; i < a->new_page_count; i++) {
        const new_page *page = &a->new_pages[i];
        if (i > 0)
            put_line(a, "");
        write_page(a, page, i == 0 || page[-1].source != page->source);
    }
}

const atlas_format gdx_format = {read_gdx, write_gdx, NULL};
