#include "cli/film.h"
#include "cli/outputs.h"
#include "cli/parallel.h"
#include "cli/warnings.h"

#include <pthread.h>
#include <stdlib.h>

/* What became of one file. */
typedef struct outcome {
    bool is_known, failed;
    bool ends_run; /* the output folder cannot be made, so no other file can be saved */
    held_reports reports;
} outcome;

typedef struct run {
    const options *o;
    const file_list *files;
    gl_renderer *gl;
    outcome *outcomes;
    size_t told; /* how many files' reports are out */
    bool failed, ended;
} run;

static pthread_mutex_t telling = PTHREAD_MUTEX_INITIALIZER;

/* Whoever cuts up or places the result needs its new measures. */
static void report_growth(const picture *p, const char *name)
{
    const options *o = p->o;
    sepglow_rect old = p->cells.first, now = result_cells(p).first;
    bool closed_up = o->cell_width && (o->cell_spacing || o->cell_margin);
    bool grown = now.width != old.width || now.height != old.height;
    bool has_frames =
        o->cell_width || o->region.width || p->frames || (o->breathe && o->frames_as != AS_APNG);
    if (!closed_up && !(grown && has_frames))
        return;
    int corner = padded_corner(&o->look);
    report(0, "%s: each %s is now %d x %d, with the art at %d, %d%s", name,
           o->cell_width ? "cell" : "frame", now.width, now.height, corner, corner,
           closed_up ? ", and there is no spacing or margin" : "");
}

/* Saves a drawn picture, and says what happened. */
static bool deliver(picture *p, const file_pair *paths, bool is_alone)
{
    const char *name = input_name(paths->input);
    warn_about_file(name, &p->source);
    if (names_folder(p->o->output) && !make_folders(paths->output))
        return false;
    if (!(is_film(p) ? save_film(p, paths, is_alone)
          : stays_webp(paths->input, paths->output)
              ? save_webp(paths->output, &p->result, paths->input)
              : save_image(paths->output, &p->result, NULL)))
        return false;
    warn_about_art(&p->o->look, name, &p->art);
    report_growth(p, name);
    return true;
}

/* Files finish in any order, and are told of in that of the list. */
static void tell_in_turn(run *r, outcome *finished)
{
    pthread_mutex_lock(&telling);
    finished->is_known = true;
    while (r->told < r->files->count && r->outcomes[r->told].is_known) {
        outcome *next = &r->outcomes[r->told++];
        release_reports(&next->reports, !r->ended);
        r->failed |= next->failed;
        r->ended |= next->ends_run;
    }
    if (r->told < r->files->count)
        show_progress(r->told, r->files->count, r->files->pairs[r->told].input);
    pthread_mutex_unlock(&telling);
}

static bool render_file(void *user, size_t index, sepglow_error *error)
{
    run *r = user;
    const file_pair *paths = &r->files->pairs[index];
    outcome *out = &r->outcomes[index];
    bool is_alone = r->files->count == 1;
    hold_reports(is_alone ? NULL : &out->reports);
    picture p;
    bool is_drawn = open_picture(&p, r->o, r->gl, paths->input, error) ||
                    report(0, "%s: %s", input_name(paths->input), error->message);
    out->ends_run = is_drawn && !make_output_folder(r->o);
    out->failed = !is_drawn || out->ends_run || !deliver(&p, paths, is_alone);
    close_picture(&p);
    hold_reports(NULL);
    tell_in_turn(r, out);
    return !out->ends_run;
}

static int render_all(const options *o, const file_list *files)
{
    run r = {.o = o, .files = files, .outcomes = calloc(files->count, sizeof *r.outcomes)};
    if (!r.outcomes)
        return report(EXIT_FAILED, "out of memory");
    sepglow_error unused;
    bool done = start_drawing(o, &r.gl);
    if (done) {
        show_progress(0, files->count, files->pairs->input);
        done = run_in_parallel(files->count, render_file, &r, &unused) && !r.failed;
        show_progress(1, 1, "");
    }
    for (size_t i = 0; i < files->count; i++)
        release_reports(&r.outcomes[i].reports, false);
    free(r.outcomes);
    gl_close(r.gl);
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
        clear_output_folders(&files);
        if (o.suffix)
            mark_saved_pictures();
        status = render_all(&o, &files);
    }
    free_file_list(&files);
    free_options(&o);
    return status;
}
