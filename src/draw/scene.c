#include "draw/scene.h"

#include "baseline/baseline.h"
#include "draw/inputs.h"
#include "program/composite.h"

static enum output output_of(const struct view *view)
{
    return view->depth_only                              ? OUTPUT_DEPTH
           : view->mode == SEPGLOW_MODE_REPLACE_STRAIGHT ? OUTPUT_STRAIGHT
                                                         : OUTPUT_PREMULTIPLIED;
}

static bool wants_ramps(unsigned wants)
{
    return wants >= WANTS_RAMP;
}

/* All of them, so that a sprite that fades, or leaves the pixel grid, never waits for one. */
static sepglow_status require_shortcuts(struct programs *programs, const struct program_key *base,
                                        unsigned wants, enum output output, sepglow_error *error)
{
    for (enum shortcut shortcut = SHORTCUT_NONE; shortcut < SHORTCUT_COUNT; shortcut++) {
        struct program_key key = drawing_key(base, wants, shortcut, output);
        TRY(require_program(programs, &key, NULL, error));
    }
    return SEPGLOW_OK;
}

sepglow_status require_drawing_programs(struct programs *programs, const sepglow_mask *mask,
                                        unsigned wants, enum output output, sepglow_error *error)
{
    if (mask->look.baseline) {
        struct program_key key = baseline_key(mask, output);
        return require_program(programs, &key, NULL, error);
    }
    if (mask->look.kept && mask->sprite.filter == SEPGLOW_FILTER_MIPMAP)
        wants |= WANTS_SHRUNK | WANTS_BETWEEN;
    for (unsigned some = wants;; some = (some - 1) & wants) {
        /* What this GPU cannot draw is refused only if it is drawn. */
        struct program_key key = drawing_key(&mask->key, some, SHORTCUT_NONE, output);
        struct input_layout layout;
        if (lay_out_inputs(&layout, &key, &programs->gpu))
            TRY(require_shortcuts(programs, &mask->key, some, output, error));
        if (some == 0)
            return SEPGLOW_OK;
    }
}

static sepglow_status prepare_run(struct scene *scene, const struct run *run, bool depth,
                                  sepglow_error *error)
{
    struct runner *runner = scene->runner;
    if (wants_ramps(run->wants) && !scene->uses_ramps) {
        if (!runner->gl.TexSubImage2D || !runner->gl.PixelStorei)
            return FAIL(error, SEPGLOW_ERROR_GL,
                        "ramps need glTexSubImage2D and glPixelStorei from get_proc_address");
        scene->uses_ramps = true;
        enter_ramp_state(&scene->ramp_state, &runner->gl, runner->saves_state);
        TRY(require_ramps(scene->ramps, &runner->gl, error));
    }
    if (depth)
        TRY(require_shortcuts(&runner->programs, &run->key, run->wants, OUTPUT_DEPTH, error));
    if (run->baseline)
        return require_drawing_programs(&runner->programs, scene->reader.current.mask, 0,
                                        output_of(&scene->view), error);
    return require_shortcuts(&runner->programs, &run->key, run->wants, output_of(&scene->view),
                             error);
}

sepglow_status prepare_scene(struct scene *scene, bool depth, sepglow_error *error)
{
    struct run run;
    for (size_t first = 0; first < scene->reader.count; first = run.end) {
        TRY(find_run(&run, &scene->reader, first, &scene->view, &scene->runner->programs.gpu,
                     error));
        if (first == 0)
            scene->first = run;
        if (run.key.shader)
            TRY(prepare_run(scene, &run, depth, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status set_up_run(struct setup *setup, const struct scene *scene,
                                 const struct run *run, const struct drawable *d,
                                 sepglow_error *error)
{
    static const enum blend blends[] = {
        [SEPGLOW_MODE_BLEND] = BLEND_OVER, [SEPGLOW_MODE_ERASE] = BLEND_ERASE};
    const struct view *view = &scene->view;
    *setup = (struct setup){.matrix = view->matrix,
                            .sources = {run->sprite},
                            .output = view->output,
                            .blend = blends[view->mode]};
    struct program_key key = drawing_key(&run->key, run->wants, shortcut_of(run), output_of(view));
    if (run->baseline && !view->depth_only) {
        key = baseline_key(d->mask, output_of(view));
        set_up_baseline(setup, d->mask, d->paint);
    }
    if (run->aligned)
        setup->sources[0].filter = FILTER_NEAREST;
    if (run->page)
        setup->sources[1] = surface_binding(&run->page->surface, !run->crisp);
    if (wants_ramps(run->wants))
        setup->sources[2] =
            (struct binding){scene->ramps->texture, {RAMP_SIDE, RAMP_SIDE}, FILTER_LINEAR, false};
    return require_program(&scene->runner->programs, &key, &setup->program, error);
}

static void find_rows(float rows[MAX_LAYERS], const struct scene *scene,
                      const struct dressing *dressing)
{
    make_room_for_ramps(scene->ramps, &scene->runner->plan);
    for (int i = 0; i < MAX_LAYERS; i++)
        if (layer_is_used(&scene->reader.current.look->layers[i]) && dressing->brushes[i].ramp)
            rows[i] = ramp_row(scene->ramps, &scene->runner->gl, dressing->brushes[i].ramp);
}

/* `samples` is for each pixel. `opens` says that the plan's current call may be another's. */
static void plan_item(struct scene *scene, const struct run *run, struct setup *setup, int samples,
                      bool opens)
{
    const struct drawable *d = &scene->reader.current;
    const struct program *program = setup->program;
    struct plan *plan = &scene->runner->plan;
    struct dressing dressing;
    struct lanes lanes;
    float rows[MAX_LAYERS] = {0};
    dress_item(&dressing, d, &scene->view);
    if (wants_ramps(run->wants))
        find_rows(rows, scene, &dressing);
    begin_lanes(&lanes, &program->layout);
    if (run->baseline && !scene->view.depth_only)
        put_baseline(&lanes, d->sprite, &d->item);
    else
        put_item(&lanes, &program->key, d, &dressing, rows);

    take_paint(setup, &lanes);
    if (opens || program->layout.paint_vectors || wants_ramps(run->wants))
        plan_call(plan, setup, scene->clear);
    scene->clear.width = 0;

    struct region region = setup->blend == BLEND_NONE
                               ? box_region(look_bounds(d->look, dressing.brushes, d->frame))
                               : item_region(d, &dressing, !run->aligned);
    plan->samples += (uint64_t)samples * size_area((struct size){(int)(region.x1 - region.x0),
                                                                 (int)(region.y1 - region.y0)});
    plan_item_quads(plan, &lanes, d, region);
}

static sepglow_status plan_run(struct scene *scene, const struct run *run, size_t first,
                               sepglow_error *error)
{
    const struct drawable *d = &scene->reader.current;
    struct setup setup;
    int samples = 0;
    for (size_t i = first; i < run->end; i++) {
        TRY(read_drawable(&scene->reader, i, error));
        if (box_is_empty(d->frame))
            continue;
        bool opens = samples == 0;
        if (opens) {
            TRY(set_up_run(&setup, scene, run, d, error));
            const struct program_key *key = &setup.program->key;
            samples =
                key->shader == composite_shader() ? composite_samples(key) : baseline_samples(key);
        }
        plan_item(scene, run, &setup, samples, opens);
    }
    return SEPGLOW_OK;
}

sepglow_status draw_scene(struct scene *scene, sepglow_error *error)
{
    struct run run = scene->first;
    for (size_t first = 0; first < scene->reader.count; first = run.end) {
        if (first > 0)
            TRY(find_run(&run, &scene->reader, first, &scene->view, &scene->runner->programs.gpu,
                         error));
        TRY(plan_run(scene, &run, first, error));
    }
    finish_plan(&scene->runner->plan);
    return SEPGLOW_OK;
}

void end_scene(struct scene *scene)
{
    finish_plan(&scene->runner->plan); /* it points at the scene's matrix */
    if (scene->uses_ramps)
        leave_ramp_state(&scene->ramp_state, &scene->runner->gl);
}
