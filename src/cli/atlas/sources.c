#include "cli/atlas/sources.h"

#include "cli/atlas/alpha.h"
#include "cli/atlas/find.h"
#include "cli/atlas/sharing.h"
#include "cli/atlas/stems.h"
#include "cli/images.h"
#include "cli/webp.h"

bool load_page(source_picture *picture, const atlas_page *page)
{
    if (picture->page == page)
        return true;
    picture->page = NULL;
    sepglow_image_free(&picture->image);
    sepglow_error error;
    if (!read_frames(page->file.path, &picture->image, NULL, &error))
        return report(0, "%s: %s", page->file.path, error.message);
    if (page->is_coverage)
        coverage_to_alpha(&picture->image);
    picture->page = page;
    return true;
}

const uint8_t *frame_pixel(const sepglow_image *page, const atlas_frame *f, int x, int y)
{
    int from_right = f->area.width - 1 - x, from_bottom = f->area.height - 1 - y;
    int column[] = {x, from_bottom, from_right, y}, row[] = {y, x, from_bottom, from_right};
    return image_pixel(page, f->area.x + column[f->turns], f->area.y + row[f->turns]);
}

static sepglow_rect stored_area(const atlas_frame *f)
{
    sepglow_rect r = f->area;
    return f->turns % 2 ? (sepglow_rect){r.x, r.y, r.height, r.width} : r;
}

/* The top row and the left column mark what stretches. */
static void read_markers(atlas_frame *f, const sepglow_image *page)
{
    sepglow_rect art = art_of(f);
    for (int axis = 0; axis < AXES; axis++) {
        frame_middle *middle = &f->middle[axis];
        for (int i = 0; i < (axis == ACROSS ? art.width : art.height); i++) {
            if (!frame_pixel(page, f, axis == ACROSS ? 1 + i : 0, axis == DOWN ? 1 + i : 0)[3])
                continue;
            if (middle->length == 0)
                middle->start = i;
            middle->length = i + 1 - middle->start;
        }
    }
}

/* Markers are no part of the art. */
static void measure_frame(atlas_frame *f, const sepglow_image *page)
{
    sepglow_rect r = stored_area(f);
    if (f->marked)
        r = (sepglow_rect){r.x + 1, r.y + 1, r.width - 2, r.height - 2};
    sepglow_pixels art = pixels_of(page, r);
    sepglow_pixels_measure(&art, NULL);
    f->peak_alpha = art.peak_alpha;
    f->ink = art.ink;
}

static bool open_page(data_file *file, atlas_page *page, source_picture *picture)
{
    if (!find_page(&file->atlas, file->path, page))
        return report_failure(file);
    if (page->is_guessed)
        report(
            0, "warning: %s names the picture '%s', which is %s: using %s", file->path, page->name,
            find_named(&file->atlas, file->path, page->name).path ? "of another size" : "missing",
            page->file.path);
    if (!load_page(picture, page))
        return false;
    page->is_webp = is_webp_file(page->file.path);
    page->is_coverage = file->atlas.is_font && holds_coverage(page, &picture->image);
    if (page->is_coverage)
        coverage_to_alpha(&picture->image);
    return true;
}

static bool lies_within(const data_file *file, const atlas_frame *f, const sepglow_image *image)
{
    sepglow_rect r = stored_area(f);
    if (r.x >= 0 && r.y >= 0 && r.x + r.width <= image->width && r.y + r.height <= image->height)
        return true;
    return report(0, "%s: frame '%s': %d x %d at %d, %d is outside %s, which is %d x %d",
                  file->path, f->name, r.width, r.height, r.x, r.y,
                  file->atlas.pages[f->page].file.path, image->width, image->height);
}

bool study_pages(data_file *file, const options *o, source_picture *picture)
{
    atlas *a = &file->atlas;
    const sepglow_image *image = &picture->image;
    alpha_votes *votes = atlas_alloc(a, a->page_count, sizeof *votes);
    stem_counts stems = {0};
    for (size_t i = 0; i < a->page_count; i++) {
        atlas_page *page = &a->pages[i];
        if (!open_page(file, page, picture))
            return false;
        for (atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++) {
            if (f->page != i || is_empty(f))
                continue;
            if (!lies_within(file, f, image))
                return false;
            vote_on_alpha(&votes[i], image, stored_area(f));
            measure_frame(f, image);
            if (a->is_font)
                count_stems(&stems, image, stored_area(f));
            if (f->marked)
                read_markers(f, image);
        }
        if (page->width && (page->width != image->width || page->height != image->height))
            report(0, "warning: %s says that %s is %d x %d, but it is %d x %d", file->path,
                   page->file.path, page->width, page->height, image->width, image->height);
        warn_about_file(page->file.path, image);
    }
    decide_alpha(a, file->path, votes, o->input_alpha);
    if (a->is_font)
        share_in_font(a);
    file->threshold = threshold_for(&stems);
    return true;
}
