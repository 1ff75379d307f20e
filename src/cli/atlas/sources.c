#include "cli/atlas/sources.h"

#include <string.h>
#include <sys/stat.h>

static bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* A name may hold Windows' separators, or a folder of the machine that it was packed on. */
const char *find_named(atlas *a, const char *path, const char *name)
{
    int folder = folder_length(path);
    char *whole = atlas_text(a, "%.*s%s", folder, path, name);
    for (char *at = whole + folder; (at = strchr(at, '\\'));)
        *at = '/';
    const char *beside = atlas_text(a, "%.*s%s", folder, path, file_name(name));
    return is_file(whole) ? whole : is_file(beside) ? beside : NULL;
}

/* For hero.atlas.txt: hero.atlas.png, or else hero.png. */
static const char *find_namesake(atlas *a, const char *path)
{
    char *stem = atlas_text(a, "%s", path);
    for (char *dot; (dot = strrchr(stem + folder_length(path), '.'));) {
        *dot = '\0';
        const char *guess = atlas_text(a, "%s.png", stem);
        if (is_file(guess))
            return guess;
    }
    return NULL;
}

static bool find_page(atlas *a, const char *path, atlas_page *page)
{
    page->path = find_named(a, path, page->name);
    if (page->path)
        return true;
    page->path = a->page_count == 1 ? find_namesake(a, path) : NULL;
    if (page->path && *page->name)
        report(0, "warning: %s names the picture '%s', which is missing: using %s", path,
               page->name, page->path);
    else if (*page->name)
        report(0, "%s: its picture, '%s', is not there", path, page->name);
    else if (!page->path)
        report(0, "%s: it names no picture, and no PNG beside it has its name", path);
    return page->path != NULL;
}

/* Multiplying again gives back the same values. */
static void divide_by_alpha(const sepglow_image *image)
{
    const uint8_t *end = image_pixel(image, 0, image->height);
    for (uint8_t *p = image->pixels; p < end; p += 4)
        for (int i = 0; i < 3 && p[3] > 0 && p[3] < 255; i++)
            p[i] = (uint8_t)(p[i] >= p[3] ? 255 : (p[i] * 255 + p[3] / 2) / p[3]);
}

bool load_page(source_picture *picture, const atlas_page *page)
{
    if (picture->page == page)
        return true;
    picture->page = NULL;
    sepglow_image_free(&picture->image);
    sepglow_error error;
    if (sepglow_png_load(page->path, &picture->image, &error) != SEPGLOW_OK)
        return report(0, "%s: %s", page->path, error.message);
    if (page->premultiplied)
        divide_by_alpha(&picture->image);
    picture->page = page;
    return true;
}

static bool check_frames(const atlas *a, const char *path, size_t index, const sepglow_image *image)
{
    const atlas_page *page = &a->pages[index];
    for (size_t i = 0; i < a->frame_count; i++) {
        const atlas_frame *f = &a->frames[i];
        sepglow_rect r = f->area;
        int columns = f->turns % 2 ? r.height : r.width, rows = f->turns % 2 ? r.width : r.height;
        if (f->page == index && !is_empty(f) &&
            (r.x < 0 || r.y < 0 || r.x + columns > image->width || r.y + rows > image->height))
            return report(0, "%s: frame '%s': %d x %d at %d, %d is outside %s, which is %d x %d",
                          path, f->name, columns, rows, r.x, r.y, page->path, image->width,
                          image->height);
    }
    if (page->width && (page->width != image->width || page->height != image->height))
        report(0, "warning: %s says that %s is %d x %d, but it is %d x %d", path, page->path,
               page->width, page->height, image->width, image->height);
    return true;
}

bool check_pages(atlas *a, const char *path, source_picture *picture)
{
    for (size_t i = 0; i < a->page_count; i++) {
        if (!find_page(a, path, &a->pages[i]) || !load_page(picture, &a->pages[i]) ||
            !check_frames(a, path, i, &picture->image))
            return false;
        warn_about_file(a->pages[i].path, &picture->image);
    }
    return true;
}
