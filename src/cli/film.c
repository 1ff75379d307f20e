#include "cli/film.h"

#include "cli/outputs.h"

#include <math.h>
#include <stdlib.h>

/* A strip is the easiest sheet to cut up, while it fits any GPU's textures. */
enum { WIDEST_STRIP = 4096 };

typedef struct film {
    picture *picture;
    const file_pair *paths;
    bool with_progress;
    sepglow_animation timing;
    double length, time; /* of a loop, and into it, in seconds */
} film;

bool is_film(const picture *p)
{
    return p->frames || p->o->breathe;
}

static double delay_of(const sepglow_animation *timing, uint32_t frame)
{
    if (!timing->delays)
        return timing->seconds / timing->frame_count;
    sepglow_delay delay = timing->delays[frame];
    return delay.numerator / (delay.denominator ? (double)delay.denominator : 100);
}

static void find_intensities(const film *f, uint32_t frame, float *intensities)
{
    const options *o = f->picture->o;
    /* A whole number of breaths fits into the loop, so that it has no jump. */
    double breaths = fmax(round(f->length / o->period), 1);
    double along = f->length > 0 ? f->time / f->length : (double)frame / f->timing.frame_count;
    for (size_t i = 0; i < o->scene.layer_count; i++) {
        float peak = o->layers[i].intensity;
        float least = o->breathe && !o->effects[i].steady ? peak * o->breathe_min : peak;
        /* Frame 0 is the peak, which is what a viewer without animation shows. */
        intensities[i] = sepglow_breathe(0.5 + along * breaths, 1, o->breathe_curve, least, peak);
    }
}

static bool advance(film *f, uint32_t frame, sepglow_error *error)
{
    picture *p = f->picture;
    if (stop_requested())
        return refuse(error, "interrupted");
    if (f->with_progress)
        show_progress(frame + 1, f->timing.frame_count, "frames");
    float intensities[SEPGLOW_MAX_LAYERS];
    f->time += delay_of(&f->timing, frame - 1);
    find_intensities(f, frame, intensities);
    if (!p->frames)
        return redraw_picture(p, intensities, error);
    return sepglow_frames_next(p->frames, &p->source, error) == SEPGLOW_OK &&
           draw_picture(p, intensities, error);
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
    for (uint32_t i = 0; i < f->timing.frame_count; i++) {
        least = fmin(least, delay_of(&f->timing, i) * 1000);
        most = fmax(most, delay_of(&f->timing, i) * 1000);
    }
    char range[32] = "";
    if (least < most)
        snprintf(range, sizeof range, " to %.4g", most);
    const sepglow_image *frame = &f->picture->result;
    report(0, "%s: %u frames of %d x %d, %s, to show for %.4g%s ms each",
           input_name(f->paths->input), f->timing.frame_count, frame->width, frame->height,
           arrangement, least, range);
}

static bool save_as_sheet(film *f)
{
    const sepglow_image *frame = &f->picture->result;
    sepglow_rect all = {0, 0, frame->width, frame->height};
    int count = (int)f->timing.frame_count, columns = MAX(count, 1);
    if (count * all.width > WIDEST_STRIP)
        columns = (int)fmin(ceil(sqrt((double)count * all.height / all.width)), count);
    int rows = (count + columns - 1) / columns;

    sepglow_image sheet;
    sepglow_error error;
    sepglow_image_init(&sheet, sizeof sheet);
    bool done = sepglow_image_create(&sheet, columns * all.width, rows * all.height, frame, 1,
                                     &error) == SEPGLOW_OK;
    if (!done)
        report(EXIT_FAILED, "%s: as a sheet, %s", input_name(f->paths->input), error.message);
    for (int i = 0; done && i < count; i++) {
        done = go_to(f, (uint32_t)i);
        copy_area(frame, all, &sheet, i % columns * all.width, i / columns * all.height);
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
    for (uint32_t i = 0; done && i < f->timing.frame_count; i++) {
        char *path = frame_path(f->paths->output, i);
        if (!path)
            report(EXIT_FAILED, "out of memory");
        else if (same_file(path, f->paths->input))
            report(EXIT_FAILED, "%s would be overwritten: give -o another name", path);
        done = path && !same_file(path, f->paths->input) && go_to(f, i) &&
               save_image(path, &f->picture->result, NULL);
        free(path);
    }
    if (done) {
        report_frames(f, "in files numbered from _0000");
        warn_of_stale_frames(f->paths->output, f->timing.frame_count);
    }
    return done;
}

bool save_film(picture *p, const file_pair *paths, bool with_progress)
{
    film f = {.picture = p, .paths = paths, .with_progress = with_progress};
    sepglow_frames_get_timing(p->frames, &f.timing, sizeof f.timing);
    if (!p->frames) {
        f.timing.frame_count = (uint32_t)p->o->frames;
        f.timing.seconds = p->o->period;
    } else if (p->o->breathe && p->o->has_frames) {
        report(0, "warning: %s keeps its own frames, so --frames does nothing",
               input_name(paths->input));
    }
    for (uint32_t i = 0; i < f.timing.frame_count; i++)
        f.length += delay_of(&f.timing, i);

    if (p->o->frames_as == AS_SHEET)
        return save_as_sheet(&f);
    if (p->o->frames_as == AS_FILES)
        return save_as_files(&f);
    f.timing.next_frame = next_frame;
    f.timing.user = &f;
    return save_image(paths->output, &p->result, &f.timing);
}
