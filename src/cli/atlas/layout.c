#include "cli/atlas/layout.h"

#include "roofs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int power_of_two_from(int length)
{
    int power = 1;
    while (power < length)
        power *= 2;
    return power;
}

static int largest_side(layout_rules rules)
{
    return rules.power_of_two ? power_of_two_from(rules.max_size + 1) / 2 : rules.max_size;
}

/*
 * Near a border, the effects show the corner's shape, and stretching would smear that along the
 * side. So the border takes that part of the middle, which is first widened if none would be left.
 */
static void move_borders(frame_middle *middle, const int influence[2])
{
    if (middle->length == 0)
        return;
    memcpy(middle->lost, influence, sizeof middle->lost);
    middle->added = MAX(0, influence[0] + influence[1] + 1 - middle->length);
}

/* The untrimmed frame. Where that has no size, as a combining accent has no advance, the art. */
static sepglow_rect untrimmed_frame(const atlas_frame *f)
{
    sepglow_rect art = art_of(f);
    sepglow_rect frame = {(int)lround(-f->left), (int)lround(-f->top), (int)f->full_width,
                          (int)f->full_height};
    if (f->nine_slice || frame.width <= 0) {
        frame.x = 0;
        frame.width = art.width + f->middle[ACROSS].added;
    }
    if (f->nine_slice || frame.height <= 0) {
        frame.y = 0;
        frame.height = art.height + f->middle[DOWN].added;
    }
    return frame;
}

static bool measure(atlas *a, atlas_frame *f, layout_rules rules)
{
    f->scale = f->font ? 1 : rules.scale;
    if (is_empty(f))
        return true;
    if (!f->plain) {
        f->pad = rules.pad;
        for (int axis = 0; axis < AXES; axis++)
            move_borders(&f->middle[axis], rules.influence[axis]);
        if (rules.spans_ink && a->is_font)
            f->span = f->ink;
        else if (rules.spans_a_box && !rules.spans_ink)
            f->span = untrimmed_frame(f);
    }
    sepglow_rect art = art_of(f);
    int markers = f->marked ? 2 : 0;
    double width = grown_side(f, ACROSS, art.width, 2) + markers;
    double height = grown_side(f, DOWN, art.height, 2) + markers;
    /* libGDX takes a region as large as its untrimmed size to have no offset. */
    if (a->ignores_trim_at_full_size && !f->nine_slice && f->pad > 0 &&
        width == f->full_width * f->scale && height == f->full_height * f->scale &&
        (f->left != f->pad || f->top != f->pad))
        width++;
    if (fmax(width, height) > largest_side(rules)) {
        a->current = f->name;
        return fail(a, "it grows to %.0f x %.0f, past the --max-size of %d", width, height,
                    largest_side(rules));
    }
    f->place = (sepglow_rect){0, 0, (int)width, (int)height};
    return true;
}

/* All that decides a frame's new picture. The size comes first: tallest first, as the packer wants.
 */
typedef struct picture_key {
    int values[24];
} picture_key;

static picture_key key_of(const atlas_frame *f)
{
    sepglow_rect art = art_of(f), span = f->span;
    frame_middle across = f->middle[ACROSS], down = f->middle[DOWN];
    bool moves_middle = f->marked || across.added || down.added;
    return (picture_key){{-f->place.height,
                          -f->place.width,
                          f->plain,
                          f->scale,
                          art.width,
                          f->area.y,
                          f->area.x,
                          f->area.width,
                          f->area.height,
                          f->turns,
                          f->marked,
                          art.x,
                          art.y,
                          span.x,
                          span.y,
                          span.width,
                          span.height,
                          moves_middle * across.start,
                          moves_middle * across.length,
                          moves_middle * down.start,
                          moves_middle * down.length,
                          across.added,
                          down.added,
                          (int)lroundf(f->peak_alpha * 255)}};
}

/* Frames that compare equal have the same picture. */
static int by_picture(const void *first, const void *second)
{
    picture_key a = key_of(*(atlas_frame *const *)first), b = key_of(*(atlas_frame *const *)second);
    for (size_t i = 0; i < LENGTH(a.values); i++)
        if (a.values[i] != b.values[i])
            return a.values[i] < b.values[i] ? -1 : 1;
    return 0;
}

static int by_page(const void *first, const void *second)
{
    const atlas_frame *a = *(atlas_frame *const *)first, *b = *(atlas_frame *const *)second;
    return a->page != b->page ? (a->page > b->page) - (a->page < b->page) : (a > b) - (a < b);
}

static double room_for(const atlas_frame *f)
{
    return (double)(f->place.width + FRAME_GAP) * (f->place.height + FRAME_GAP);
}

static void find_cells(new_page *page)
{
    memcpy(page->cells, page->frames, page->frame_count * sizeof(atlas_frame *));
    qsort(page->cells, page->frame_count, sizeof(atlas_frame *), by_picture);
    atlas_frame **cells = page->cells;
    page->cell_count = 0;
    for (size_t i = 0; i < page->frame_count && !is_empty(cells[i]); i++)
        if (i == 0 || by_picture(&cells[i], &cells[page->cell_count - 1]) != 0)
            cells[page->cell_count++] = cells[i];
}

/* Places the cells within `width`, and sets the page's size. */
static bool pack(new_page *page, int width, layout_rules rules)
{
    int height = largest_side(rules);
    while ((int64_t)width * height > SEPGLOW_MAX_IMAGE_PIXELS)
        height = rules.power_of_two ? height / 2 : SEPGLOW_MAX_IMAGE_PIXELS / width;
    struct roof *roofs = must(calloc(page->cell_count + 2, sizeof *roofs));
    struct skyline sky = empty_skyline(roofs, width + FRAME_GAP);
    page->width = page->height = 1;
    bool fits = true;
    for (size_t i = 0; i < page->cell_count; i++) {
        sepglow_rect *place = &page->cells[i]->place;
        fits = build_on_skyline(&sky, place->width + FRAME_GAP, place->height + FRAME_GAP,
                                height + FRAME_GAP, &place->x, &place->y);
        if (!fits)
            break;
        page->width = MAX(page->width, place->x + place->width);
        page->height = MAX(page->height, place->y + place->height);
    }
    free(roofs);
    if (rules.power_of_two) {
        page->width = power_of_two_from(page->width);
        page->height = power_of_two_from(page->height);
    }
    return fits;
}

/* Tries a few widths, from that of a square upwards, and keeps the smallest page. */
static bool pack_tightly(new_page *page, layout_rules rules)
{
    find_cells(page);
    double room = 0;
    int side = largest_side(rules), width = 1;
    for (size_t i = 0; i < page->cell_count; i++) {
        room += room_for(page->cells[i]);
        width = MAX(width, page->cells[i]->place.width);
    }
    if (sqrt(room) > side + FRAME_GAP)
        return false;
    width = MAX(width, (int)(sqrt(room) * (rules.power_of_two ? 0.7 : 1)));

    int best_width = 0;
    int64_t best_area = INT64_MAX;
    for (int fits = 0, tried = 0; fits < 4 && tried < side; width += width / 16 + 1) {
        width = rules.power_of_two ? power_of_two_from(width) : width;
        tried = MIN(width, side);
        if (!pack(page, tried, rules))
            continue;
        fits += rules.power_of_two ? 2 : 1;
        if ((int64_t)page->width * page->height < best_area) {
            best_area = (int64_t)page->width * page->height;
            best_width = tried;
        }
    }
    return best_width && pack(page, best_width, rules);
}

/* Takes as many of the next frames as fit, so that they keep their order from page to page. */
static void fill_page(new_page *page, layout_rules rules)
{
    size_t fitting = 0, left = page->frame_count, too_many = left + 1;
    for (size_t count = 1; fitting + 1 < too_many;) {
        page->frame_count = count;
        if (pack_tightly(page, rules))
            fitting = count;
        else
            too_many = count;
        count = too_many <= left ? (fitting + too_many) / 2 : 4 * count < left ? 4 * count : left;
    }
    page->frame_count = fitting;
    pack_tightly(page, rules);
}

static bool refuse_one_page(atlas *a, new_page *page, layout_rules rules)
{
    const char *cause = atlas_text(a,
                                   "its frames do not fit the --max-size of %d, and this format "
                                   "has only one page",
                                   rules.max_size);
    while (rules.max_size < SEPGLOW_MAX_IMAGE_SIDE) {
        rules.max_size = power_of_two_from(rules.max_size + 1);
        if (pack_tightly(page, rules))
            return fail(a, "%s: use --max-size %d, or smaller effects", cause, rules.max_size);
    }
    return fail(a, "%s: split the atlas, or use smaller effects", cause);
}

static void share_places(const new_page *page, size_t index)
{
    for (size_t i = 0; i < page->frame_count; i++) {
        atlas_frame *f = page->frames[i];
        atlas_frame **cell =
            bsearch(&f, page->cells, page->cell_count, sizeof(atlas_frame *), by_picture);
        f->new_page = index;
        if (cell)
            f->place = (*cell)->place;
    }
}

/* `page` starts with all the frames of an old page. */
static bool add_pages(atlas *a, new_page page, layout_rules rules)
{
    size_t left = page.frame_count;
    if (!pack_tightly(&page, rules)) {
        if (!a->many_pages)
            return refuse_one_page(a, &page, rules);
        fill_page(&page, rules);
    }
    for (;;) {
        if (a->new_page_count == MAX_PAGES)
            return fail(a, "it would pass the limit of %d pages: raise --max-size", MAX_PAGES);
        if (page.frame_count == 0 && left > 0)
            return fail(a, "the frame '%.120s' grows past the limit of %d megapixels",
                        page.frames[0]->name, SEPGLOW_MAX_IMAGE_PIXELS / 1000000);
        share_places(&page, a->new_page_count);
        a->new_pages = make_room(a, a->new_pages, a->new_page_count, sizeof page);
        a->new_pages[a->new_page_count++] = page;
        left -= page.frame_count;
        if (left == 0)
            return true;
        page.frames += page.frame_count;
        page.cells += page.frame_count;
        page.frame_count = left;
        fill_page(&page, rules);
    }
}

static void make_pages_equal(atlas *a)
{
    int width = 1, height = 1;
    for (size_t i = 0; i < a->new_page_count; i++) {
        width = MAX(width, a->new_pages[i].width);
        height = MAX(height, a->new_pages[i].height);
    }
    for (size_t i = 0; i < a->new_page_count; i++) {
        a->new_pages[i].width = width;
        a->new_pages[i].height = height;
    }
}

static layout_rules rules_for(const atlas_page *page, layout_rules rules)
{
    rules.power_of_two |= page->power_of_two;
    return rules;
}

bool lay_out(atlas *a, layout_rules rules)
{
    a->pad = rules.pad;
    a->scale = rules.scale;
    atlas_frame **frames = atlas_alloc(a, a->frame_count, sizeof(atlas_frame *));
    atlas_frame **cells = atlas_alloc(a, a->frame_count, sizeof(atlas_frame *));
    for (size_t i = 0; i < a->frame_count; i++) {
        frames[i] = &a->frames[i];
        if (!measure(a, frames[i], rules_for(&a->pages[frames[i]->page], rules)))
            return false;
    }
    qsort(frames, a->frame_count, sizeof(atlas_frame *), by_page);

    /* Frames stay with those of their old page, which may have a filter or format of its own. */
    for (size_t source = 0, at = 0; source < a->page_count; source++) {
        new_page page = {.source = source,
                         .premultiplied = rules.premultiplied || a->pages[source].premultiplied,
                         .frames = frames + at,
                         .cells = cells + at};
        for (; at < a->frame_count && frames[at]->page == source; at++)
            page.frame_count++;
        if (!add_pages(a, page, rules_for(&a->pages[source], rules)))
            return false;
    }
    if (a->is_font) /* which states one size for all */
        make_pages_equal(a);
    return true;
}
