#include "cli/atlas/names.h"

#include <libxml/xmlstring.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Case does not count, since it does not on the systems that the files may move to. */
static const data_file *owner_of(const data_file *files, const char *name)
{
    for (const data_file *file = files; file; file = file->next) {
        if (strcasecmp(file->name, name) == 0)
            return file;
        for (size_t i = 0; i < file->atlas.new_page_count; i++) {
            const char *taken = file->atlas.new_pages[i].name;
            if (taken && strcasecmp(taken, name) == 0)
                return file;
        }
    }
    return NULL;
}

/* The picture's own name. One that the data file did not spell may need to be made fit for it. */
static const char *first_choice(atlas *a, const atlas_page *page)
{
    const char *slash = strrchr(page->path, '/');
    char *name = atlas_text(a, "%s", slash ? slash + 1 : page->path);
    if (strcmp(name, file_name(page->name)) == 0)
        return name;
    bool is_utf8 = xmlCheckUTF8(BAD_CAST name);
    for (unsigned char *at = (unsigned char *)name; *at; at++)
        if (*at < ' ' || strchr("\"\\:", *at) || (*at > 127 && !is_utf8))
            *at = '_';
    return name;
}

/* For hero.png: hero-2.png, hero-3.png and so on. */
static const char *numbered(const data_file *files, atlas *a, const char *name, size_t *number)
{
    const char *dot = strrchr(name, '.'), *found;
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    do
        found = atlas_text(a, "%.*s-%zu%s", stem, name, ++*number, name + stem);
    while (owner_of(files, found));
    return found;
}

bool name_pages(data_file *files)
{
    /* Old pages keep their names, so those go first. */
    for (data_file *file = files; file; file = file->next) {
        atlas *a = &file->atlas;
        const data_file *owner = owner_of(files, file->name);
        const char *name = file->name;
        for (size_t i = 0; owner == file && i < a->new_page_count; i++) {
            name = first_choice(a, &a->pages[a->new_pages[i].source]);
            const data_file *taken = owner_of(files, name);
            if (taken)
                owner = taken;
            else
                a->new_pages[i].name = name;
        }
        if (owner != file)
            return report(0, "%s and %s would both write %s: give each a folder of its own",
                          owner->path, file->path, name);
    }
    for (data_file *file = files; file; file = file->next) {
        atlas *a = &file->atlas;
        for (size_t i = 0, number = 1; i < a->new_page_count; i++) {
            new_page *page = &a->new_pages[i];
            if (page->name)
                number = 1;
            else
                page->name = numbered(files, a, first_choice(a, &a->pages[page->source]), &number);
        }
    }
    return true;
}

static bool is_the_file(const char *path, const struct stat *file)
{
    struct stat info;
    return stat(path, &info) == 0 && info.st_dev == file->st_dev && info.st_ino == file->st_ino;
}

static const char *input_at(const data_file *files, const char *output)
{
    struct stat info;
    for (files = stat(output, &info) == 0 ? files : NULL; files; files = files->next) {
        if (is_the_file(files->path, &info))
            return files->path;
        for (size_t i = 0; i < files->atlas.page_count; i++)
            if (is_the_file(files->atlas.pages[i].path, &info))
                return files->atlas.pages[i].path;
    }
    return NULL;
}

bool check_inputs_are_kept(data_file *files, const char *folder)
{
    for (data_file *file = files; file; file = file->next) {
        atlas *a = &file->atlas;
        const char *input = input_at(files, atlas_text(a, "%s%s", folder, file->name));
        for (size_t i = 0; !input && i < a->new_page_count; i++)
            input = input_at(files, atlas_text(a, "%s%s", folder, a->new_pages[i].name));
        if (input)
            return report(0, "%s would be overwritten: give -o another folder", input);
    }
    return true;
}
