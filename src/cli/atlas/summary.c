#include "cli/atlas/summary.h"

#include "cli/atlas/look.h"
#include "cli/warnings.h"

#include <math.h>

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Counts the frames of a kind, and sets *first if there is one. */
static size_t count_frames(const atlas *a, bool (*is_of_kind)(const atlas_frame *),
                           const atlas_frame **first)
{
    size_t count = 0;
    for (size_t i = 0; i < a->frame_count; i++)
        if (is_of_kind(&a->frames[i]) && count++ == 0)
            *first = &a->frames[i];
    return count;
}

static bool is_styled(const atlas_frame *f)
{
    return !f->plain;
}

static bool is_grown_nine_slice(const atlas_frame *f)
{
    return f->nine_slice && f->pad > 0;
}

static bool is_widened(const atlas_frame *f)
{
    return f->middle[ACROSS].added > 0 || f->middle[DOWN].added > 0;
}

/* That of a nine-slice's borders, which overlap in anything smaller. */
static int least_size(const atlas_frame *f, int axis)
{
    frame_middle m = f->middle[axis];
    sepglow_rect art = art_of(f);
    int side = axis == ACROSS ? art.width : art.height;
    return (int)grown(f, side - m.length + m.lost[0] + m.lost[1], 2);
}

static void tell_of_frames(const options *o, data_file *file)
{
    atlas *a = &file->atlas;
    const new_page *page = a->new_pages;
    const atlas_frame *first;
    size_t styled = count_frames(a, is_styled, &first), plain = a->frame_count - styled;
    report(0, "%s%s: %zu frame%s, each grown by %d on every side, %son %s", o->output, file->name,
           styled, plural(styled), a->pad * a->scale,
           plain ? atlas_text(a, "and %zu with no effects, ", plain) : "",
           a->new_page_count > 1
               ? atlas_text(a, "%zu pages", a->new_page_count)
               : atlas_text(a, "%s, %d x %d", page->file, page->width, page->height));
    for (size_t i = 0; i < a->frame_count; i++)
        if (a->frames[i].font)
            report(0, "'%s' is copied as it is, since it holds the glyphs of %s", a->frames[i].name,
                   a->frames[i].font);
    if (file->threshold > 0 && wants_threshold(o))
        report(0, "%s has thin stems, so it gets --threshold %g", file->path, file->threshold);
}

/* No file can make a game stretch these by the right amount. */
static void tell_of_nine_slices(const atlas *a)
{
    const atlas_frame *first = NULL;
    size_t count = count_frames(a, is_grown_nine_slice, &first);
    if (count > 0)
        report(0,
               "warning: %zu nine-slice%s grew, starting with '%s': make each widget %d pixels "
               "wider and taller, and place it by its centre",
               count, plural(count), first->name, 2 * a->pad * a->scale);
    count = count_frames(a, is_widened, &first);
    if (count > 0)
        report(0,
               "warning: %zu nine-slice%s got a wider middle, to keep the effects' corners out of "
               "it: draw '%s' at least %d x %d, and none smaller than its borders",
               count, plural(count), first->name, least_size(first, ACROSS),
               least_size(first, DOWN));
}

/* How far the opaque part of the style reaches to the left of a glyph: onto the letter before. */
static float outline_width(const look *l)
{
    float widest = 0;
    for (size_t i = 0; i < l->layer_count; i++) {
        const sepglow_recipe *r = &l->layers[i].recipe;
        float share = r->stroke_position == SEPGLOW_POSITION_CENTER ? 0.5f : 1;
        float sweep = -fminf(option_of(l->style, i, "extrude").numbers[0], 0);
        if (r->stroke && r->stroke_position != SEPGLOW_POSITION_INSIDE)
            widest = fmaxf(widest, r->stroke_width * share + sweep);
    }
    return widest;
}

static void tell_of_spacing(const options *o, const data_file *file)
{
    const atlas *a = &file->atlas;
    if (o->has_letter_spacing && !a->is_font)
        report(0, "warning: --letter-spacing does nothing to %s, which is not a font", file->path);
    double gaps = 0, glyphs = 0;
    for (const atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++) {
        if (!f->plain && f->ink.width > 0 && f->full_width > 0) {
            gaps += f->full_width - f->ink.width;
            glyphs++;
        }
    }
    if (!a->is_font || o->has_letter_spacing || glyphs == 0)
        return;
    /* Letters that touch already are meant to. */
    long lacking = lround(outline_width(&o->look) - fmax(gaps / glyphs, 0));
    if (lacking > 1)
        report(0,
               "%s: each outline will cover about %ld pixels of the letter before it: add "
               "--letter-spacing %ld to keep them clear",
               file->path, lacking, lacking);
}

static void tell_of_premultiplying(const data_file *file)
{
    const atlas *a = &file->atlas;
    bool changed = false;
    for (size_t i = 0; i < a->new_page_count; i++)
        changed |= a->new_pages[i].premultiplied && !a->pages[a->new_pages[i].source].premultiplied;
    if (changed && !a->records_premultiplied)
        report(0, "warning: %s cannot say that its pages are premultiplied: tell your engine",
               file->path);
    else if (changed && a->deaf_engines)
        report(0,
               "warning: %s now says that its pages are premultiplied, but %s ignore that: tell "
               "your engine",
               file->name, a->deaf_engines);
}

static void warn_about_frames(const options *o, const data_file *file)
{
    look l;
    if (make_file_look(&l, o, file, &(sepglow_error){""}))
        warn_about_art(&l, file->path, &file->art);
    free_look(&l);
}

void tell_result(const options *o, data_file *file)
{
    const atlas *a = &file->atlas;
    tell_of_frames(o, file);
    if (a->unpivoted > 0)
        report(
            0,
            "%zu frame%s without a pivot: a centred sprite stays in place, and one placed by its "
            "corner moves %d pixel%s right and down",
            a->unpivoted, plural(a->unpivoted), a->pad * a->scale,
            plural((size_t)a->pad * (size_t)a->scale));
    const atlas_frame *first;
    if (count_frames(a, is_styled, &first) > 0)
        warn_about_frames(o, file);
    tell_of_nine_slices(a);
    if (a->new_page_count > a->page_count)
        report(0, "warning: %s had %zu page%s: raise --max-size if your engine needs that",
               file->path, a->page_count, plural(a->page_count));
    tell_of_spacing(o, file);
    tell_of_premultiplying(file);
}
