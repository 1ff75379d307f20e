#include "cli/atlas/names.h"

#include "cli/atlas/find.h"
#include "cli/inputs.h"

#include <libxml/xmlstring.h>
#include <string.h>
#include <strings.h>

/* A picture that a data file in the output folder names. */
typedef struct claim {
    const char *data, *picture;
} claim;

typedef struct naming {
    data_file *files;
    const char *folder;
    claim *claims;
    size_t claim_count;
    bool has_claims;
} naming;

/* Case does not count, since it does not on the systems that the files may move to. */
static const data_file *owner_of(const data_file *files, const char *name)
{
    for (const data_file *file = files; file; file = file->next) {
        if (strcasecmp(file->name, name) == 0)
            return file;
        for (size_t i = 0; i < file->atlas.new_page_count; i++) {
            const char *taken = file->atlas.new_pages[i].file;
            if (taken && strcasecmp(taken, name) == 0)
                return file;
        }
    }
    return NULL;
}

static const char *output_path(const naming *n, const char *name)
{
    return atlas_text(&n->files->atlas, "%s%s", n->folder, name);
}

/* ---- The pages of other data files ---- */

static bool is_replaced(const naming *n, const char *path)
{
    for (const data_file *file = n->files; file; file = file->next)
        if (same_file(path, output_path(n, file->name)))
            return true;
    return false;
}

static void add_claims_of(naming *n, const char *path)
{
    atlas *keeper = &n->files->atlas, other = {0};
    bool loaded = load_atlas(&other, path);
    for (size_t i = 0; i < other.page_count; i++) {
        atlas_page *page = &other.pages[i];
        find_page(&other, path, page);
        /* A file that is refused here may serve its game well, or may be no atlas at all. */
        if (!page->file.path || !(loaded || (*page->name && !page->is_guessed)))
            continue;
        n->claims = make_room(keeper, n->claims, n->claim_count, sizeof *n->claims);
        n->claims[n->claim_count++] = (claim){path, atlas_text(keeper, "%s", page->file.path)};
    }
    free_atlas(&other);
}

/* The data file that stays in the folder and has a page of this name, or NULL. */
static const char *claimant_of(naming *n, const char *name)
{
    const char *path = output_path(n, name);
    if (!is_file(path))
        return NULL;
    if (!n->has_claims) {
        for (const char **other = list_folder(&n->files->atlas, n->folder); *other; other++)
            if (!has_extension(*other, ".png .webp .jpg .ogg .mp3 .wav") && is_file(*other) &&
                !is_replaced(n, *other))
                add_claims_of(n, *other);
        n->has_claims = true;
    }
    for (size_t i = 0; i < n->claim_count; i++)
        if (same_file(n->claims[i].picture, path))
            return n->claims[i].data;
    return NULL;
}

/* ---- Names ---- */

/* The picture's own name. One that the data file did not spell may need to be made fit for it. */
static const char *first_choice(atlas *a, const atlas_page *page)
{
    char *name = atlas_text(a, "%s", own_name(page->file.path));
    if (page->file.query || strcmp(name, file_name(page->name)) == 0)
        return name;
    bool is_utf8 = xmlCheckUTF8(BAD_CAST name);
    for (unsigned char *at = (unsigned char *)name; *at; at++)
        if (*at < ' ' || strchr("\"\\:", *at) || (*at > 127 && !is_utf8))
            *at = '_';
    return name;
}

/* For hero.png: hero-2.png, hero-3.png and so on. For hero-hd.png: hero-2-hd.png. */
static const char *numbered(naming *n, atlas *a, const atlas_page *page, size_t *number, int digits)
{
    const char *name = first_choice(a, page), *found;
    int stem = stem_length(name) - (page->file.suffix ? (int)strlen(page->file.suffix) : 0);
    do
        found = atlas_text(a, "%.*s-%0*zu%s", stem, name, digits, ++*number, name + stem);
    while (owner_of(n->files, found) || claimant_of(n, found));
    return found;
}

/* Old pages keep their names, since a game's code may spell them too. */
static bool keep_old_names(const naming *n, data_file *file)
{
    atlas *a = &file->atlas;
    const data_file *owner = owner_of(n->files, file->name);
    const char *name = file->name;
    for (size_t i = 0; owner == file && i < a->new_page_count; i++) {
        name = first_choice(a, &a->pages[a->new_pages[i].source]);
        const data_file *taken = owner_of(n->files, name);
        if (taken)
            owner = taken;
        else
            a->new_pages[i].file = name;
    }
    return owner == file ||
           report(0, "%s and %s would both write %s: give each a folder of its own", owner->path,
                  file->path, name);
}

/* Names of one length for all the pages, if they lack that: hero-001.png, hero-002.png and so on.
 */
static void even_out_names(naming *n, atlas *a)
{
    bool are_even = true;
    for (size_t i = 0; i < a->new_page_count; i++)
        are_even &= strlen(a->new_pages[i].name) == strlen(a->new_pages[0].name);
    size_t number = 0;
    for (size_t i = 0; i < a->new_page_count && !are_even; i++) {
        a->new_pages[i].file = numbered(n, a, &a->pages[0], &number, 3);
        a->new_pages[i].name = spell_name(a, a->pages[0].file, a->new_pages[i].file);
    }
}

static void name_the_rest(naming *n, atlas *a)
{
    for (size_t i = 0, number = 1; i < a->new_page_count; i++) {
        new_page *page = &a->new_pages[i];
        const atlas_page *old = &a->pages[page->source];
        if (page->file)
            number = 1;
        else
            page->file = numbered(n, a, old, &number, 1);
        page->name = spell_name(a, old->file, page->file);
    }
    if (a->even_names)
        even_out_names(n, a);
}

/* ---- What must not be replaced ---- */

static bool spares_inputs(const naming *n, const char *name)
{
    const char *output = output_path(n, name), *input = NULL;
    for (const data_file *file = is_file(output) ? n->files : NULL; file; file = file->next) {
        if (same_file(file->path, output))
            input = file->path;
        for (size_t i = 0; i < file->atlas.page_count; i++)
            if (same_file(file->atlas.pages[i].file.path, output))
                input = file->atlas.pages[i].file.path;
    }
    return !input || report(0, "%s would be overwritten: give -o another folder", input);
}

static bool spares_others(naming *n, const data_file *file)
{
    if (!spares_inputs(n, file->name))
        return false;
    for (size_t i = 0; i < file->atlas.new_page_count; i++) {
        const char *name = file->atlas.new_pages[i].file;
        if (!spares_inputs(n, name))
            return false;
        const char *claimant = claimant_of(n, name);
        if (claimant)
            return report(0, "%s would replace %s, a page of %s: give each a folder of its own",
                          file->path, output_path(n, name), claimant);
    }
    return true;
}

bool name_pages(data_file *files, const char *folder)
{
    naming n = {.files = files, .folder = folder};
    for (data_file *file = files; file; file = file->next)
        if (!keep_old_names(&n, file))
            return false;
    for (data_file *file = files; file; file = file->next)
        name_the_rest(&n, &file->atlas);
    for (const data_file *file = files; file; file = file->next)
        if (!spares_others(&n, file))
            return false;
    return true;
}
