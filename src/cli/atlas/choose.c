#include "cli/atlas/choose.h"

#include "cli/atlas/find.h"
#include "cli/inputs.h"

#include <stdlib.h>
#include <string.h>

/* ---- Fonts whose pages are frames ---- */

/* Whether a frame is `stem`, in any folder, with an extension or with libGDX's _0 for an index. */
static bool is_called(const atlas_frame *f, const char *stem, size_t length)
{
    const char *name = file_name(f->name);
    if (length == 0 || strncmp(name, stem, length) != 0)
        return false;
    const char *rest = name + length;
    if (rest[0] == '_' && rest[1])
        rest += 1 + strspn(rest + 1, "0123456789");
    return !*rest || (*rest == '.' && !strchr(rest + 1, '.'));
}

/* A frame that is far too small for the glyphs has its name by chance. */
static void mark_frames(atlas *a, const char *font, const char *name, int width, int height)
{
    name = file_name(name);
    for (atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++)
        if (!f->font && !f->nine_slice && is_called(f, name, (size_t)stem_length(name)) &&
            2 * f->full_width >= width && 2 * f->full_height >= height)
            f->font = atlas_text(a, "%s", font);
}

/* A skin looks for the font file's name, and other loaders for the page's. */
static void mark_pages_of(atlas *a, const char *path)
{
    atlas font = {0};
    load_atlas(&font, path); /* one that cannot be restyled is still a font */
    for (size_t i = 0; i < MAX(font.page_count, 1); i++) {
        int width = 0, height = 0;
        for (size_t j = 0; j < font.frame_count; j++) {
            sepglow_rect r = font.frames[j].area;
            if (font.frames[j].page == i && !is_empty(&font.frames[j])) {
                width = MAX(width, r.x + r.width);
                height = MAX(height, r.y + r.height);
            }
        }
        mark_frames(a, path, path, width, height);
        if (i < font.page_count)
            mark_frames(a, path, font.pages[i].name, width, height);
    }
    free_atlas(&font);
}

/* A skin's file has the atlas's name, and its fonts may lie anywhere. It is seldom strict JSON. */
static void mark_fonts_of_skin(atlas *a, const char *path)
{
    const char *skin = atlas_text(a, "%.*s.json", stem_length(path), path);
    FILE *file = strcmp(skin, path) != 0 && is_file(skin) ? fopen(skin, "r") : NULL;
    if (!file)
        return;
    size_t room = (size_t)MAX_DATA_MIB << 20;
    char *text = must(malloc(room + 1)); /* only the part that is filled takes memory */
    text[fread(text, 1, room, file)] = '\0';
    for (char *end = text; (end = strstr(end, ".fnt")); end++) {
        char *start = end;
        while (start > text && !strchr("\"':/\\\t\n", start[-1]))
            start--;
        start += strspn(start, " ");
        const char *name = atlas_text(a, "%.*s.fnt", (int)(end - start), start);
        mark_frames(a, name, name, 0, 0);
    }
    free(text);
    fclose(file);
}

static void mark_fonts(atlas *a, const char *path)
{
    for (const char **other = list_folder(a, folder_of(a, path)); *other; other++)
        if (has_extension(*other, ".fnt") && is_file(*other))
            mark_pages_of(a, *other);
    mark_fonts_of_skin(a, path);
}

/* ---- Patterns ---- */

/* A glyph goes by its number. A name with brackets in it also stands for itself. */
static bool fits(const atlas *a, const atlas_frame *f, const char *pattern)
{
    const char *id = a->is_font ? strchr(f->name, '=') : NULL, *name = id ? id + 1 : f->name;
    return strcmp(pattern, name) == 0 || fits_pattern(pattern, name);
}

static bool fits_any(const atlas *a, const atlas_frame *f, const glob_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (fits(a, f, list->patterns[i]))
            return true;
    return false;
}

void choose_frames(data_file *file, const options *o)
{
    atlas *a = &file->atlas;
    if (!a->is_font)
        mark_fonts(a, file->path);
    for (atlas_frame *f = a->frames; f < a->frames + a->frame_count; f++) {
        f->plain = f->font || fits_any(a, f, &o->except) ||
                   (o->only.count > 0 && !fits_any(a, f, &o->only));
        f->untrim &= !f->plain;
    }
}

static bool is_used(const data_file *files, const char *pattern)
{
    for (const data_file *file = files; file; file = file->next)
        for (size_t i = 0; i < file->atlas.frame_count; i++)
            if (fits(&file->atlas, &file->atlas.frames[i], pattern))
                return true;
    return false;
}

static void warn_of_idle(const data_file *files, const char *option, const glob_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!is_used(files, list->patterns[i]))
            report(0, "warning: %s '%s' fits no frame", option, list->patterns[i]);
}

bool check_patterns(const data_file *files, const options *o)
{
    bool picks = o->only.count == 0;
    for (size_t i = 0; i < o->only.count; i++)
        picks |= is_used(files, o->only.patterns[i]);
    if (!picks)
        return report(0, "--only '%s' fits no frame: %s", o->only.patterns[0],
                      files->atlas.is_font ? "a glyph goes by its number, such as 65"
                                           : "it must fit a whole name, folder and extension too");
    warn_of_idle(files, "--only", &o->only);
    warn_of_idle(files, "--except", &o->except);
    return true;
}
