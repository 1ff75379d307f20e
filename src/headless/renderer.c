/* The renderer's public calls. */
#include "headless/renderer.h"

#include <stdlib.h>

static sepglow_status start(sepglow_headless *h, sepglow_error *error)
{
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = egl_proc_address;
    desc.user = h->egl.library;
    TRY(sepglow_create(&desc, &h->context, error));
    /* If the loader found all that the core needs, it has these core functions too. */
#define LOAD(type, name) h->gl.name = (type)egl_proc_address(desc.user, "gl" #name);
    HEADLESS_GL(LOAD)
    sepglow_limits limits;
    sepglow_get_limits(h->context, &limits, sizeof limits);
    h->limit = limits.max_padded_size;
    return SEPGLOW_OK;
}

sepglow_status sepglow_headless_create(sepglow_headless **headless, sepglow_error *error)
{
    if (!headless)
        return INVALID(error, "headless is NULL");
    sepglow_headless *h = *headless = calloc(1, sizeof *h);
    if (!h)
        return NO_MEMORY(error);
    sepglow_status status = create_egl(&h->egl, error);
    if (status == SEPGLOW_OK)
        status = enter_egl(&h->egl, error);
    if (status == SEPGLOW_OK) {
        status = start(h, error);
        leave_egl(&h->egl);
    }
    if (status != SEPGLOW_OK) {
        sepglow_headless_destroy(h);
        *headless = NULL;
    }
    return status;
}

void sepglow_headless_destroy(sepglow_headless *h)
{
    if (!h)
        return;
    sepglow_headless_end(h);
    /* The GL objects go with the EGL context. */
    sepglow_abandon(h->context);
    destroy_egl(&h->egl);
    free(h->baked.pieces);
    free(h->baked.sprites);
    free(h->baked.layouts);
    free(h->baked.stack.masks);
    free(h);
}

/* Those of a failed render, or of an earlier borrower. */
static void forget_errors(const sepglow_headless *h)
{
    for (int i = 0; i < 16 && h->gl.GetError() != GL_NO_ERROR; i++)
        continue;
}

static sepglow_status enter(sepglow_headless *h, sepglow_error *error)
{
    TRY(enter_egl(&h->egl, error));
    forget_errors(h);
    return SEPGLOW_OK;
}

/* Fills `large` with the source at the scene's scale, and bakes the scene's effects on that. */
static sepglow_status bake_enlarged(sepglow_headless *h, const sepglow_image *source,
                                    sepglow_image *large, sepglow_error *error)
{
    TRY(enlarge_source(&h->baked.scene, source, large, error));
    make_enlarged_scene(&h->baked.scene);
    return bake_scene(h, large, error);
}

static sepglow_status render(sepglow_headless *h, const sepglow_scene *theirs,
                             const sepglow_image *source, sepglow_image *made, sepglow_error *error)
{
    checked_scene *scene = &h->baked.scene;
    forget_scene(h);
    TRY(read_scene(scene, theirs, source, error));
    TRY(derive_image(made, scene->columns * scene->out_cell_width,
                     scene->rows * scene->out_cell_height, source, scene->settings.scale, error));
    TRY(enlarges_first(scene) ? bake_enlarged(h, source, made, error)
                              : bake_scene(h, source, error));
    return draw_scene(h, made, error);
}

sepglow_status sepglow_headless_render(sepglow_headless *h, const sepglow_scene *scene,
                                       const sepglow_image *source, sepglow_image *result,
                                       sepglow_error *error)
{
    if (!h)
        return INVALID(error, "headless is NULL");
    sepglow_image read, made;
    TRY(read_image(&read, source, error));
    TRY(check_output_image(result, error));
    if (result == source)
        return INVALID(error, "the result must be another image than the source");
    TRY(enter(h, error));

    sepglow_image_init(&made, sizeof made);
    sepglow_status status = render(h, scene, &read, &made, error);
    if (status == SEPGLOW_OK) {
        h->baked.ready = true;
        export_struct(result, struct_size(result), &made, sizeof made);
    } else {
        forget_scene(h);
        sepglow_image_free(&made);
    }
    leave_egl(&h->egl);
    return status;
}

sepglow_status sepglow_headless_redraw(sepglow_headless *h, const float *intensities,
                                       sepglow_image *result, sepglow_error *error)
{
    if (!h || !h->baked.ready)
        return INVALID(error, "there is no render to draw again");
    sepglow_image read;
    TRY(read_image(&read, result, error));
    if (!intensities)
        return INVALID(error, "intensities is NULL");
    checked_scene *scene = &h->baked.scene;
    for (size_t i = 0; i < scene->settings.layer_count; i++) {
        float intensity = intensities[i];
        TRY(blame(clamp_range(&intensity, 1, "the value", error), "intensities", i, error));
        scene->layers[i].intensity = intensity;
    }
    if (read.width != scene->columns * scene->out_cell_width ||
        read.height != scene->rows * scene->out_cell_height)
        return INVALID(error, "the image has another size than the last render's result");
    TRY(enter(h, error));
    sepglow_status status = draw_scene(h, &read, error);
    leave_egl(&h->egl);
    return status;
}

sepglow_status sepglow_headless_begin(sepglow_headless *h, sepglow_desc *desc, sepglow_error *error)
{
    if (!h)
        return INVALID(error, "headless is NULL");
    sepglow_desc read;
    sepglow_desc_init(&read, sizeof read);
    TRY(import_struct(&read, sizeof read, desc, "desc", error));
    TRY(lend_egl(&h->egl, error));
    forget_errors(h);
    read.get_proc_address = egl_proc_address;
    read.user = h->egl.library;
    export_struct(desc, struct_size(desc), &read, sizeof read);
    return SEPGLOW_OK;
}

void sepglow_headless_end(sepglow_headless *h)
{
    if (h)
        take_back_egl(&h->egl);
}
