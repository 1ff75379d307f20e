#include "cli/background.h"
#include "cli/outputs.h"
#include "cli/warnings.h"

typedef struct breath {
    const options *o;
    sepglow_headless *headless;
    sepglow_image *result;
} breath;

static sepglow_status next_frame(void *user, uint32_t frame, sepglow_error *error)
{
    const breath *b = user;
    if (stop_requested()) {
        refuse(error, "interrupted");
        return SEPGLOW_ERROR_IO;
    }
    if (b->o->input_count == 1)
        show_progress(frame + 1, (size_t)b->o->frames, "frames");
    /* Frame 0 is the peak, which is what a viewer without animation shows. */
    double phase = 0.5 + (double)frame / b->o->frames;
    float intensities[SEPGLOW_MAX_LAYERS];
    for (size_t i = 0; i < b->o->scene.layer_count; i++)
        intensities[i] =
            sepglow_breathe(phase, 1, SEPGLOW_CURVE_CLASSIC, 0, b->o->layers[i].intensity);
    return sepglow_headless_redraw(b->headless, intensities, b->result, error);
}

static bool save_result(const options *o, sepglow_headless *headless, const char *input,
                        sepglow_image *result)
{
    breath b = {o, headless, result};
    sepglow_animation animation;
    sepglow_animation_init(&animation, sizeof animation);
    animation.frame_count = (uint32_t)o->frames;
    animation.seconds = o->period;
    animation.next_frame = next_frame;
    animation.user = &b;
    return save_output(o, input, result, o->breathe ? &animation : NULL);
}

/* One file on its way through. */
typedef struct job {
    const options *o;
    sepglow_headless *headless;
    const char *input; /* NULL for none */
    sepglow_image source, result;
    sepglow_status status;
    sepglow_error error;
} job;

static void *start_renderer(void *argument)
{
    job *j = argument;
    j->status = sepglow_headless_create(&j->headless, &j->error);
    return NULL;
}

static void *render(void *argument)
{
    job *j = argument;
    sepglow_image_init(&j->result, sizeof j->result);
    j->status =
        sepglow_headless_render(j->headless, &j->o->scene, &j->source, &j->result, &j->error);
    return NULL;
}

/* Reports on a rendered file and saves it. Returns false after a failure. */
static bool deliver(job *j)
{
    if (!j->input)
        return true;
    if (j->status == SEPGLOW_OK)
        warn_about_source(j->o, input_name(j->input), &j->source);
    else
        report(EXIT_FAILED, "%s: %s", input_name(j->input), j->error.message);
    sepglow_image_free(&j->source);
    bool saved = j->status == SEPGLOW_OK && save_result(j->o, j->headless, j->input, &j->result);
    sepglow_image_free(&j->result);
    j->input = NULL;
    return saved;
}

/* The GL starts up and renders in the background, while this thread reads and writes PNG. */
static bool render_all(const options *o)
{
    job setup = {0}, jobs[2] = {{0}, {0}}, *next = &jobs[0], *previous = &jobs[1];
    background gl = {0};
    run_in_background(&gl, start_renderer, &setup);
    bool all_done = true, ready = false;
    for (size_t i = 0; i < o->input_count; i++) {
        show_progress(i, o->input_count, o->inputs[i]);
        if (!load_image(o->inputs[i], &next->source)) {
            all_done = false;
            continue;
        }
        wait_for(&gl);
        if (setup.status != SEPGLOW_OK)
            report(EXIT_FAILED, "%s", setup.error.message);
        ready = ready || (setup.status == SEPGLOW_OK && make_output_folder(o));
        if (!ready) {
            sepglow_image_free(&next->source);
            all_done = false;
            break;
        }
        if (o->breathe) /* saving its frames needs the renderer */
            all_done &= deliver(previous);
        *next = (job){
            .o = o, .headless = setup.headless, .input = o->inputs[i], .source = next->source};
        run_in_background(&gl, render, next);
        all_done &= deliver(previous);
        job *freed = previous;
        previous = next;
        next = freed;
    }
    wait_for(&gl);
    all_done &= deliver(previous);
    show_progress(1, 1, "");
    sepglow_headless_destroy(setup.headless);
    return all_done;
}

int render_command(int argc, char **argv)
{
    options o;
    sepglow_error error;
    if (!parse_options(&o, argc, argv, FOR_RENDER, &error))
        return report(EXIT_USAGE, "%s", error.message);
    int status = check_outputs(&o);
    if (status != EXIT_DONE)
        return status;
    if (o.warning.message[0])
        report(0, "warning: %s", o.warning.message);
    return render_all(&o) ? EXIT_DONE : EXIT_FAILED;
}
