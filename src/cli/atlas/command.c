/* sepglow atlas: everything is read, checked and laid out before the first file is written. */
#include "cli/atlas/layout.h"
#include "cli/atlas/names.h"
#include "cli/atlas/paint.h"
#include "cli/atlas/sources.h"
#include "cli/atlas/stage.h"
#include "cli/background.h"
#include "cli/outputs.h"
#include "cli/warnings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct run {
    options o;
    data_file *files;
    source_picture picture;
    sepglow_headless *headless;
    sepglow_error gl_error;
} run;

static int pad_of(const options *o)
{
    int32_t pad = 0; /* the options have been checked */
    sepglow_scene_pad(&o->scene, &pad, NULL);
    return pad;
}

static void add_file(run *r, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    data_file **end = &r->files;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->name, name) == 0 && same_file((*end)->path, path))
            return;
    *end = must(calloc(1, sizeof **end));
    (*end)->path = path;
    (*end)->name = name;
}

static bool report_failure(const data_file *file)
{
    return report(0, "%s: %s", file->path, file->atlas.error.message);
}

static bool read_file(run *r, data_file *file)
{
    atlas *a = &file->atlas;
    if (!load_atlas(a, file->path))
        return report_failure(file);
    for (size_t i = 0; i < a->related_count; i++) {
        const char *path = find_named(a, file->path, a->related[i]);
        if (!path)
            return report(0, "%s: its related pack, '%s', is not there", file->path, a->related[i]);
        add_file(r, path);
    }
    layout_rules rules = {.pad = pad_of(&r->o),
                          .scale = (int)r->o.scene.scale * r->o.enlargement,
                          .max_size = r->o.max_size,
                          .power_of_two = r->o.power_of_two,
                          .premultiplied = r->o.scene.premultiplied};
    return check_pages(a, file->path, &r->picture) && (lay_out(a, rules) || report_failure(file));
}

static int plan(run *r)
{
    for (size_t i = 0; i < r->o.input_count; i++)
        add_file(r, r->o.inputs[i]);
    for (data_file *file = r->files; file; file = file->next)
        if (!read_file(r, file))
            return EXIT_FAILED;
    if (!name_pages(r->files) || !check_inputs_are_kept(r->files, r->o.output))
        return EXIT_USAGE;
    for (data_file *file = r->files; file; file = file->next) {
        file->text = print_atlas(&file->atlas);
        if (!file->text) {
            report_failure(file);
            return EXIT_FAILED;
        }
    }
    return EXIT_DONE;
}

static bool stage_pages(run *r, painter *p, stage *s, data_file *file)
{
    const atlas *a = &file->atlas;
    p->art = &file->art;
    bool done = true;
    for (size_t i = 0; done && i < a->new_page_count; i++) {
        const new_page *page = &a->new_pages[i];
        if (!load_page(&r->picture, &a->pages[page->source]))
            return false;
        sepglow_image result;
        sepglow_error error;
        if (paint_page(p, a, page, &r->picture.image, &result, &error))
            done = stage_image(s, page->name, &result);
        else
            done = report(0, "%s: %s", file->path, error.message);
        sepglow_image_free(&result);
    }
    return done;
}

static bool write_all(run *r)
{
    painter p = {.o = &r->o, .headless = r->headless};
    for (const data_file *file = r->files; file; file = file->next)
        for (size_t i = 0; i < file->atlas.new_page_count; i++)
            p.total += file->atlas.new_pages[i].cell_count;

    stage s;
    if (!make_output_folder(&r->o) || !open_stage(&s, r->o.output))
        return false;
    bool done = true;
    for (data_file *file = r->files; done && file; file = file->next)
        done = stage_pages(r, &p, &s, file);
    for (const data_file *file = r->files; done && file; file = file->next)
        done = stage_text(&s, file->name, file->text);
    show_progress(1, 1, "");
    return close_stage(&s, done);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* No file can make a game stretch these by the right amount. */
static void tell_of_nine_slices(const atlas *a)
{
    size_t count = 0;
    const char *first = NULL;
    for (size_t i = 0; i < a->frame_count; i++)
        if (a->frames[i].nine_slice && count++ == 0)
            first = a->frames[i].name;
    if (count > 0 && a->pad > 0)
        report(0,
               "warning: %zu nine-slice%s grew, starting with '%s': make each widget %d pixels "
               "wider and taller, and place it by its centre",
               count, plural(count), first, 2 * a->pad * a->scale);
}

static void tell_result(const run *r, data_file *file)
{
    atlas *a = &file->atlas;
    const new_page *first = a->new_pages;
    const char *pages = a->new_page_count > 1 ? atlas_text(a, "%zu pages", a->new_page_count)
                                              : atlas_text(a, "%s, %d x %d", first->name,
                                                           first->width, first->height);
    report(0, "%s%s: %zu frame%s, each grown by %d on every side, on %s", r->o.output, file->name,
           a->frame_count, plural(a->frame_count), a->pad * a->scale, pages);
    warn_about_art(&r->o, file->path, &file->art);
    tell_of_nine_slices(a);
    if (a->new_page_count > a->page_count)
        report(0, "warning: %s had %zu page%s: raise --max-size if your engine needs that",
               file->path, a->page_count, plural(a->page_count));
    if (r->o.scene.premultiplied && !a->records_premultiplied)
        report(0, "warning: %s cannot say that its pages are premultiplied: tell your engine",
               file->path);
}

static void *start_renderer(void *argument)
{
    run *r = argument;
    sepglow_headless_create(&r->headless, &r->gl_error);
    return NULL;
}

static int process(run *r)
{
    background gl = {0};
    run_in_background(&gl, start_renderer, r);
    int status = plan(r);
    wait_for(&gl);
    if (status != EXIT_DONE)
        return status;
    if (!r->headless)
        return report(EXIT_FAILED, "%s", r->gl_error.message);
    if (!write_all(r))
        return EXIT_FAILED;
    for (data_file *file = r->files; file; file = file->next)
        tell_result(r, file);
    return EXIT_DONE;
}

static int check_usage(const options *o)
{
    if (strcmp(o->output, "-") == 0)
        return report(EXIT_USAGE, "an atlas is several files: give -o a folder, such as out/");
    for (size_t i = 0; i < o->input_count; i++)
        if (strcmp(o->inputs[i], "-") == 0)
            return report(EXIT_USAGE, "standard input has no pictures beside it: name a data file");
    if (o->scene.scale != floorf(o->scene.scale))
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

    sepglow_headless_destroy(r.headless);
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
