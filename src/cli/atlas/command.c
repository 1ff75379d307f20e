/* sepglow atlas: everything is read, checked and laid out before the first file is written. */
#include "cli/atlas/choose.h"
#include "cli/atlas/find.h"
#include "cli/atlas/look.h"
#include "cli/atlas/names.h"
#include "cli/atlas/paint.h"
#include "cli/atlas/sharing.h"
#include "cli/atlas/sources.h"
#include "cli/atlas/summary.h"
#include "cli/outputs.h"
#include "cli/transaction.h"
#include "cli/warnings.h"
#include "cli/webp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct run {
    options o;
    data_file *files;
    source_picture picture;
    gl_renderer *gl;
} run;

static data_file *add_file(run *r, const char *path)
{
    const char *name = own_name(path);
    data_file **end = &r->files;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->name, name) == 0 && same_file((*end)->path, path))
            return *end;
    *end = must(calloc(1, sizeof **end));
    (*end)->path = path;
    (*end)->name = name;
    return *end;
}

/* They all land in one folder, so their names lose theirs. */
static bool add_related(run *r, data_file *file)
{
    atlas *a = &file->atlas;
    for (size_t i = 0; i < a->related_count; i++) {
        named_file found = find_named(a, file->path, a->related[i]);
        if (!found.path)
            return fail(a, "its related pack, '%.200s', is not there", a->related[i]);
        add_file(r, found.path)->pack = file->pack;
        a->related[i] = spell_name(a, found, own_name(found.path));
    }
    return true;
}

static bool read_file(run *r, data_file *file)
{
    atlas *a = &file->atlas;
    if (!load_atlas(a, file->path) || !add_related(r, file))
        return report_failure(file);
    a->letter_spacing = r->o.letter_spacing;
    choose_frames(file, &r->o);
    return study_pages(file, &r->o, &r->picture);
}

static int plan(run *r)
{
    for (size_t i = 0; i < r->o.input_count; i++)
        add_file(r, r->o.inputs[i])->pack = i;
    for (data_file *file = r->files; file; file = file->next)
        if (!read_file(r, file))
            return EXIT_FAILED;
    share_peaks(r->files);
    for (data_file *file = r->files; file; file = file->next)
        if (!lay_out(&file->atlas, rules_of(&r->o)) && !report_failure(file))
            return EXIT_FAILED;
    if (!check_patterns(r->files, &r->o) || !name_pages(r->files, r->o.output))
        return EXIT_USAGE;
    for (data_file *file = r->files; file; file = file->next) {
        if (!print_atlas(&file->atlas)) {
            report_failure(file);
            return EXIT_FAILED;
        }
    }
    return EXIT_DONE;
}

typedef struct painted_page {
    const atlas_page *old;
    sepglow_image image;
} painted_page;

/* A page keeps the format of its old one. */
static bool write_page(FILE *out, const void *user, sepglow_error *error)
{
    const painted_page *page = user;
    return page->old->is_webp ? write_webp(out, &page->image, page->old->file.path, false, error)
                              : sepglow_png_write(out, &page->image, NULL, error) == SEPGLOW_OK;
}

static bool write_data(FILE *out, const void *user, sepglow_error *error)
{
    const atlas *a = user;
    return fwrite(a->output, 1, a->output_size, out) == a->output_size ||
           refuse(error, "cannot write: %s", strerror(errno));
}

static bool add_output_pages(run *r, painter *p, transaction *t, data_file *file)
{
    const atlas *a = &file->atlas;
    bool done = true;
    for (size_t i = 0; done && i < a->new_page_count; i++) {
        const new_page *page = &a->new_pages[i];
        const atlas_page *old = &a->pages[page->source];
        if (!load_page(&r->picture, old))
            return false;
        painted_page result = {.old = old};
        sepglow_error error;
        if (paint_page(p, file, page, &r->picture.image, &result.image, &error))
            done = add_output(t, page->file, write_page, &result);
        else
            done = report(0, "%s: %s", file->path, error.message);
        sepglow_image_free(&result.image);
    }
    return done;
}

static bool write_all(run *r)
{
    painter p = {.o = &r->o, .gl = r->gl};
    for (const data_file *file = r->files; file; file = file->next)
        for (size_t i = 0; i < file->atlas.new_page_count; i++)
            p.total += file->atlas.new_pages[i].cell_count;

    if (!make_output_folder(&r->o))
        return false;
    remove_leftovers(r->o.output);
    transaction t;
    open_transaction(&t, r->o.output);
    bool done = true;
    for (data_file *file = r->files; done && file; file = file->next)
        done = add_output_pages(r, &p, &t, file);
    for (const data_file *file = r->files; done && file; file = file->next)
        done = add_output(&t, file->name, write_data, &file->atlas);
    show_progress(1, 1, "");
    return close_transaction(&t, done);
}

static int process(run *r)
{
    int status = plan(r);
    if (status != EXIT_DONE)
        return status;
    if (!start_drawing(&r->o, &r->gl) || !write_all(r))
        return EXIT_FAILED;
    for (data_file *file = r->files; file; file = file->next)
        tell_result(&r->o, file);
    return EXIT_DONE;
}

static int check_usage(const options *o)
{
    if (strcmp(o->output, "-") == 0)
        return report(EXIT_USAGE, "an atlas is several files: give -o a folder, such as out/");
    for (size_t i = 0; i < o->input_count; i++)
        if (strcmp(o->inputs[i], "-") == 0)
            return report(EXIT_USAGE, "standard input has no pictures beside it: name a data file");
    if (o->look.scale != floorf(o->look.scale))
        return report(EXIT_USAGE, "an atlas needs a whole --scale, to keep frames on whole pixels");
    return EXIT_DONE;
}

int atlas_command(int argc, char **argv)
{
    run r = {0};
    sepglow_error error;
    if (!parse_options(&r.o, argc, argv, FOR_ATLAS, &error))
        return report(EXIT_USAGE, "%s", error.message);
    int status = check_usage(&r.o);
    if (status != EXIT_DONE) {
        free_options(&r.o);
        return status;
    }

    size_t length = strlen(r.o.output);
    char *folder = must(malloc(length + 2));
    snprintf(folder, length + 2, "%s%s", r.o.output, r.o.output[length - 1] == '/' ? "" : "/");
    r.o.output = folder;
    warn_about_options(&r.o);
    sepglow_image_init(&r.picture.image, sizeof r.picture.image);
    status = process(&r);

    gl_close(r.gl);
    sepglow_image_free(&r.picture.image);
    while (r.files) {
        data_file *next = r.files->next;
        free_atlas(&r.files->atlas);
        free(r.files);
        r.files = next;
    }
    free(folder);
    free_options(&r.o);
    return status;
}
