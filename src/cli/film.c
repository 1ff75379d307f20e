#include "cli/film.h"

#include "cli/outputs.h"
#include "cli/parallel.h"
#include "cli/reel.h"

#include <math.h>
#include <stdlib.h>

/* A strip is the easiest sheet to cut up, while it fits any GPU's textures. */
enum { WIDEST_STRIP = 4096 };

typedef struct film {
    reel reel;
    const file_pair *paths;
    bool with_progress;
} film;

bool is_film(const picture *p)
{
    return p->frames || p->o->breathe;
}

static bool advance(film *f, uint32_t frame, sepglow_error *error)
{
    if (stop_requested())
        return refuse(error, "interrupted");
    if (f->with_progress)
        show_progress(frame + 1, f->reel.timing.frame_count, "frames");
    return wind_reel(&f->reel, frame, error);
}

static sepglow_status next_frame(void *user, uint32_t frame, sepglow_error *error)
{
    return advance(user, frame, error) ? SEPGLOW_OK : SEPGLOW_ERROR_IO;
}

/* Frames are taken in turn. Reports a failure. */
static bool go_to(film *f, uint32_t frame)
{
    sepglow_error error;
    if (frame == 0 || advance(f, frame, &error))
        return true;
    report(EXIT_FAILED, "%s: frame %u: %s", input_name(f->paths->input), frame, error.message);
    return false;
}

/* Only an animated PNG holds the timing, so the user must carry it over for the other forms. */
static void report_frames(const film *f, const char *arrangement)
{
    double least = INFINITY, most = 0;
    for (uint32_t i = 0; i < f->reel.timing.frame_count; i++) {
        least = fmin(least, delay_of(&f->reel.timing, i) * 1000);
        most = fmax(most, delay_of(&f->reel.timing, i) * 1000);
    }
    char range[32] = "";
    if (least < most)
        snprintf(range, sizeof range, " to %.4g", most);
    const sepglow_image *frame = &f->reel.picture->result;
    report(0, "%s: %u frames of %d x %d, %s, to show for %.4g%s ms each",
           input_name(f->paths->input), f->reel.timing.frame_count, frame->width, frame->height,
           arrangement, least, range);
}

static bool save_as_sheet(film *f)
{
    const sepglow_image *frame = &f->reel.picture->result;
    sepglow_rect all = whole_area(frame);
    int count = (int)f->reel.timing.frame_count, columns = MAX(count, 1);
    if (count * all.width > WIDEST_STRIP)
        columns = (int)fmin(ceil(sqrt((double)count * all.height / all.width)), count);
    int rows = (count + columns - 1) / columns;

    sepglow_image sheet;
    sepglow_error error;
    bool done = make_image(&sheet, "sheet", (int64_t)columns * all.width,
                           (int64_t)rows * all.height, frame, 1, &error) ||
                report(0, "%s: %s", input_name(f->paths->input), error.message);
    for (int i = 0; done && i < count; i++) {
        done = go_to(f, (uint32_t)i);
        paste_image(frame, &sheet, i % columns * all.width, i / columns * all.height);
    }
    done = done && save_image(f->paths->output, &sheet, NULL);
    sepglow_image_free(&sheet);

    char arrangement[32];
    snprintf(arrangement, sizeof arrangement, "%d to a row", columns);
    if (done)
        report_frames(f, arrangement);
    return done;
}

static bool save_as_files(film *f)
{
    bool done = true;
    for (uint32_t i = 0; done && i < f->reel.timing.frame_count; i++) {
        char *path = frame_path(f->paths->output, i);
        if (!path)
            report(EXIT_FAILED, "out of memory");
        else if (same_file(path, f->paths->input))
            report(EXIT_FAILED, "%s would be overwritten: give -o another name", path);
        done = path && !same_file(path, f->paths->input) && go_to(f, i) &&
               save_image(path, &f->reel.picture->result, NULL);
        free(path);
    }
    if (done) {
        report_frames(f, "in files numbered from _0000");
        warn_of_stale_frames(f->paths->output, f->reel.timing.frame_count);
    }
    return done;
}

typedef struct task {
    void (*run)(void *argument, size_t index);
    void *argument;
} task;

static bool run_task(void *user, size_t index, sepglow_error *error)
{
    (void)error;
    const task *t = user;
    t->run(t->argument, index);
    return true;
}

static void run_tasks(void *user, size_t count, void (*run)(void *, size_t), void *argument)
{
    (void)user;
    run_in_parallel(count, run_task, &(task){run, argument}, &(sepglow_error){""});
}

static bool save_as_apng(film *f)
{
    sepglow_animation timing = f->reel.timing;
    timing.next_frame = next_frame;
    timing.run_tasks = job_count() > 1 ? run_tasks : NULL;
    timing.user = f;
    return save_image(f->paths->output, &f->reel.picture->result, &timing);
}

bool save_film(picture *p, const file_pair *paths, bool with_progress)
{
    const char *name = input_name(paths->input);
    if (p->frames && p->o->breathe && p->o->has_frames)
        report(0, "warning: %s keeps its own frames, so --frames does nothing", name);
    film f = {.paths = paths, .with_progress = with_progress};
    sepglow_error error;
    bool done = open_reel(&f.reel, p, &error) || report(0, "%s: %s", name, error.message);
    if (done)
        done = p->o->frames_as == AS_SHEET   ? save_as_sheet(&f)
               : p->o->frames_as == AS_FILES ? save_as_files(&f)
                                             : save_as_apng(&f);
    close_reel(&f.reel);
    return done;
}
