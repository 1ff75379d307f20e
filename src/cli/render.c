#include "cli/background.h"
#include "cli/film.h"
#include "cli/outputs.h"
#include "cli/warnings.h"

/* One file on its way through. */
typedef struct job {
    const options *o;
    const file_pair *paths;
    sepglow_headless *headless; /* NULL while it is not free */
    picture picture;
    bool failed;
    sepglow_error error;
} job;

static void *start_renderer(void *argument)
{
    job *j = argument;
    j->failed = sepglow_headless_create(&j->headless, &j->error) != SEPGLOW_OK;
    return NULL;
}

static void draw_first_frame(job *j, sepglow_headless *headless)
{
    if (j->failed || j->picture.result.pixels || !headless)
        return;
    j->picture.headless = headless;
    j->failed = !draw_picture(&j->picture, NULL, &j->error);
}

static void *prepare(void *argument)
{
    job *j = argument;
    j->failed = !open_picture(&j->picture, j->o, j->paths->input, &j->error);
    draw_first_frame(j, j->headless);
    return NULL;
}

/* Whoever cuts up or places the result needs its new measures. */
static void report_growth(const picture *p, const char *name)
{
    const options *o = p->o;
    sepglow_rect old = p->cells.first, now = result_cells(p).first;
    bool closed_up = o->scene.cell_width && (o->cell_spacing || o->cell_margin);
    bool grown = now.width != old.width || now.height != old.height;
    bool has_frames = o->scene.cell_width || o->scene.region.width || p->frames ||
                      (o->breathe && o->frames_as != AS_APNG);
    if (!closed_up && !(grown && has_frames))
        return;
    /* The art is in the middle. Sizes are rounded up, by less than a source pixel. */
    double scale = (double)o->scene.scale * o->enlargement;
    int pad = (int)((now.width / scale - old.width) / 2 + 0.25);
    report(0, "%s: each %s is now %d x %d, with the art at %g, %g%s", name,
           o->scene.cell_width ? "cell" : "frame", now.width, now.height, pad * scale, pad * scale,
           closed_up ? ", and there is no spacing or margin" : "");
}

/* Saves a drawn picture, and says what happened. */
static bool deliver(job *j, bool is_alone)
{
    picture *p = &j->picture;
    const char *name = input_name(j->paths->input), *output = j->paths->output;
    if (j->failed) {
        report(EXIT_FAILED, "%s: %s", name, j->error.message);
        return false;
    }
    warn_about_file(name, &p->source);
    if (names_folder(j->o->output) && !make_folders(output))
        return false;
    if (!(is_film(p) ? save_film(p, j->paths, is_alone) : save_image(output, &p->result, NULL)))
        return false;
    warn_about_art(j->o, name, &p->art);
    report_growth(p, name);
    return true;
}

/*
 * While this thread saves one file, another reads and draws the next. So a finished file never
 * waits for a slow input. `jobs` starts with the first file read.
 */
static bool render_in_turn(job jobs[2], const file_list *files, sepglow_headless *headless)
{
    bool all_done = true, has_folder = false;
    for (size_t i = 0; i < files->count; i++) {
        job *current = &jobs[i % 2], *next = &jobs[1 - i % 2];
        show_progress(i, files->count, current->paths->input);
        draw_first_frame(current, headless);
        if (!current->failed && !has_folder && !(has_folder = make_output_folder(current->o)))
            return false;

        background reader = {0};
        if (i + 1 < files->count) {
            *next = (job){.o = current->o,
                          .paths = current->paths + 1,
                          .headless = is_film(&current->picture) ? NULL : headless};
            run_in_background(&reader, prepare, next);
        }
        all_done &= deliver(current, files->count == 1);
        close_picture(&current->picture);
        wait_for(&reader);
    }
    return all_done;
}

static int render_all(const options *o, const file_list *files)
{
    job setup = {0}, jobs[2] = {{.o = o, .paths = files->pairs}};
    background gl = {0};
    run_in_background(&gl, start_renderer, &setup);
    prepare(&jobs[0]);
    wait_for(&gl);

    bool done = !setup.failed && render_in_turn(jobs, files, setup.headless);
    if (setup.failed && jobs[0].failed && files->count == 1)
        deliver(&jobs[0], true);
    else if (setup.failed)
        report(EXIT_FAILED, "%s", setup.error.message);
    show_progress(1, 1, "");
    close_picture(&jobs[0].picture);
    close_picture(&jobs[1].picture);
    sepglow_headless_destroy(setup.headless);
    return done ? EXIT_DONE : EXIT_FAILED;
}

int render_command(int argc, char **argv)
{
    options o;
    sepglow_error error;
    if (!parse_options(&o, argc, argv, FOR_RENDER, &error))
        return report(EXIT_USAGE, "%s", error.message);
    file_list files;
    int status = list_files(&o, &files);
    if (status == EXIT_DONE)
        status = check_outputs(&o, &files);
    if (status == EXIT_DONE) {
        warn_about_options(&o);
        status = render_all(&o, &files);
    }
    free_file_list(&files);
    free_options(&o);
    return status;
}
