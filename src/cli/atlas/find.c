#include "cli/atlas/find.h"

#include "cli/folders.h"

#include <libxml/uri.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *folder_of(atlas *a, const char *path)
{
    return atlas_text(a, "%.*s", (int)(own_name(path) - path), path);
}

const char **list_folder(atlas *a, const char *folder)
{
    char **names = list_names(folder, "*");
    size_t count = 0;
    while (names && names[count])
        count++;
    const char **paths = atlas_alloc(a, count + 1, sizeof *paths);
    for (size_t i = 0; i < count; i++)
        paths[i] = atlas_text(a, "%s%s", folder, names[i]);
    free_names(names);
    return paths;
}

/* ---- Names ---- */

/* The entry of a folder that has this name, as Windows and macOS see it. Or NULL. */
static const char *entry_in_any_case(atlas *a, const char *folder, const char *name)
{
    const char *exact = atlas_text(a, "%s%s", folder, name), *found = NULL;
    if (access(exact, F_OK) == 0)
        return exact;
    for (const char **path = list_folder(a, folder); *path; path++) {
        if (strcasecmp(*path, exact) != 0)
            continue;
        if (found) {
            fail(a, "'%.60s' could be %.60s or %.60s: rename one", name, own_name(found),
                 own_name(*path));
            return NULL;
        }
        found = *path;
    }
    return found;
}

/* Either slash separates the parts of `name`. */
static const char *follow(atlas *a, const char *folder, const char *name, bool any_case)
{
    for (;;) {
        int length = (int)strcspn(name, "/\\");
        const char *part = atlas_text(a, "%.*s", length, name);
        const char *path =
            any_case ? entry_in_any_case(a, folder, part) : atlas_text(a, "%s%s", folder, part);
        if (!path || strlen(path) >= PATH_MAX)
            return NULL;
        if (!name[length])
            return is_file(path) ? path : NULL;
        folder = atlas_text(a, "%s/", path);
        name += (size_t)length + strspn(name + length, "/\\");
    }
}

/* A name may hold a folder of the machine that it was packed on, which means nothing here. */
static const char *find_file(atlas *a, const char *folder, const char *name, bool any_case)
{
    const char *path = strspn(name, "/\\") ? NULL : follow(a, folder, name, any_case);
    return path ? path : follow(a, folder, file_name(name), any_case);
}

static const char *take_text(atlas *a, void *text)
{
    const char *kept = atlas_text(a, "%s", text ? (char *)text : "");
    xmlFree(text);
    return kept;
}

named_file find_named(atlas *a, const char *path, const char *name)
{
    const char *folder = folder_of(a, path), *query = name + strcspn(name, "?#");
    const char *decoded =
        query > name ? take_text(a, xmlURIUnescapeString(name, (int)(query - name), NULL)) : "";
    named_file found = {0};
    for (int any_case = 0; any_case < 2 && !found.path; any_case++) {
        found = (named_file){.path = find_file(a, folder, name, any_case)};
        if (!found.path && strcmp(decoded, name) != 0)
            found = (named_file){.path = find_file(a, folder, decoded, any_case), .query = query};
    }
    return found;
}

const char *spell_name(atlas *a, named_file old, const char *name)
{
    if (old.suffix)
        name = atlas_text(a, "%.*s%s", stem_length(name) - (int)strlen(old.suffix), name,
                          name + stem_length(name));
    if (!old.query)
        return name;
    return atlas_text(a, "%s%s", take_text(a, xmlURIEscapeStr(BAD_CAST name, NULL)), old.query);
}

/* ---- Pages ---- */

/* For hero.atlas.txt: hero.atlas.png, or else hero.png. */
static const char *find_namesake(atlas *a, const char *path)
{
    static const char *const endings[] = {".png", ".webp"};
    char *stem = atlas_text(a, "%s", path);
    for (char *dot; (dot = strrchr(own_name(stem), '.'));) {
        *dot = '\0';
        for (size_t i = 0; i < LENGTH(endings); i++) {
            const char *guess = atlas_text(a, "%s%s", stem, endings[i]);
            if (is_file(guess))
                return guess;
        }
    }
    return NULL;
}

/* Which of cocos2d's suffixes for denser screens a file's name has, or NULL. */
static const char *density_suffix(const char *name)
{
    static const char *const suffixes[] = {"-hd",      "-ipad",      "-ipadhd",
                                           "-iphone5", "-iphone5hd", "-widehd"};
    size_t stem = (size_t)stem_length(name);
    for (size_t i = 0; i < LENGTH(suffixes); i++) {
        size_t length = strlen(suffixes[i]);
        if (stem > length && strncmp(name + stem - length, suffixes[i], length) == 0)
            return suffixes[i];
    }
    return NULL;
}

/* If f-hd.fnt names f.png, the engine loads f-hd.png. */
static named_file find_suffixed(atlas *a, const char *path, const char *name)
{
    const char *suffix = density_suffix(path);
    if (!suffix)
        return (named_file){0};
    int stem = stem_length(name);
    named_file found =
        find_named(a, path, atlas_text(a, "%.*s%s%s", stem, name, suffix, name + stem));
    found.suffix = suffix;
    return found;
}

static bool has_stated_size(const atlas_page *page, const char *path)
{
    sepglow_image image;
    sepglow_error error;
    sepglow_image_init(&image, sizeof image);
    bool fits = path && page->width && read_frames(path, &image, NULL, &error) &&
                image.width == page->width && image.height == page->height;
    sepglow_image_free(&image);
    return fits;
}

/* Whether the size in the data file speaks for one picture, and against another. */
static bool fits_better(const atlas_page *page, const char *one, const char *other)
{
    return one && !(other && same_file(one, other)) && has_stated_size(page, one) &&
           !has_stated_size(page, other);
}

bool find_page(atlas *a, const char *path, atlas_page *page)
{
    named_file named = find_named(a, path, page->name),
               suffixed = find_suffixed(a, path, page->name);
    const char *namesake = a->page_count == 1 ? find_namesake(a, path) : NULL;
    page->file = named;
    if (suffixed.path && !fits_better(page, named.path, suffixed.path)) {
        page->file = suffixed;
    } else if (namesake && (!named.path || fits_better(page, namesake, named.path))) {
        page->file = (named_file){.path = namesake};
        page->is_guessed = *page->name != '\0';
    }
    if (page->file.path)
        return !a->failed;
    if (*page->name)
        return fail(a, "its picture, '%.200s', is not there", page->name);
    return fail(a, "it names no picture, and no PNG or WebP file beside it has its name");
}
