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

/* Frees the source as soon as it can. */
static bool render_one(const options *o, sepglow_headless *headless, const char *input,
                       sepglow_image *source)
{
    sepglow_error error;
    sepglow_image result;
    sepglow_image_init(&result, sizeof result);
    bool rendered =
        sepglow_headless_render(headless, &o->scene, source, &result, &error) == SEPGLOW_OK;
    if (rendered)
        warn_about_source(o, input_name(input), source);
    else
        report(EXIT_FAILED, "%s: %s", input_name(input), error.message);
    sepglow_image_free(source);
    bool saved = rendered && save_result(o, headless, input, &result);
    sepglow_image_free(&result);
    return saved;
}

/* Waits for the first good input, so that a bad one is refused without starting the GL. */
static bool start(const options *o, sepglow_headless **headless)
{
    sepglow_error error;
    if (sepglow_headless_create(headless, &error) == SEPGLOW_OK)
        return make_output_folder(o);
    report(EXIT_FAILED, "%s", error.message);
    return false;
}

int render_command(int argc, char **argv)
{
    options o;
    sepglow_error error;
    if (!parse_options(&o, argc, argv, false, &error))
        return report(EXIT_USAGE, "%s", error.message);
    int status = check_outputs(&o);
    if (status != EXIT_DONE)
        return status;
    if (o.warning.message[0])
        report(0, "warning: %s", o.warning.message);

    sepglow_headless *headless = NULL;
    for (size_t i = 0; i < o.input_count; i++) {
        show_progress(i, o.input_count, o.inputs[i]);
        sepglow_image source;
        if (!load_image(o.inputs[i], &source)) {
            status = EXIT_FAILED;
            continue;
        }
        if (!headless && !start(&o, &headless)) {
            sepglow_image_free(&source);
            status = EXIT_FAILED;
            break;
        }
        if (!render_one(&o, headless, o.inputs[i], &source))
            status = EXIT_FAILED;
    }
    show_progress(1, 1, "");
    sepglow_headless_destroy(headless);
    return status;
}
