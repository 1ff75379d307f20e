/* Draws scenes on the CPU, and lends a GL context to those who ask. */
#include "headless/egl.h"
#include "headless/scene.h"

#include <stdlib.h>

struct sepglow_headless {
    struct egl_state *egl; /* NULL until the first borrower */
    /* The last render, for redrawing. */
    checked_scene scene;
    sepglow_fields **fields; /* one for each cell; NULL if there is no render */
};

sepglow_status sepglow_headless_create(sepglow_headless **headless, sepglow_error *error)
{
    if (!headless)
        return INVALID(error, "headless is NULL");
    *headless = calloc(1, sizeof **headless);
    return *headless ? SEPGLOW_OK : NO_MEMORY(error);
}

static void forget_scene(sepglow_headless *h)
{
    for (int i = 0; h->fields && i < h->scene.columns * h->scene.rows; i++)
        sepglow_fields_destroy(h->fields[i]);
    free((void *)h->fields);
    sepglow_style_destroy(h->scene.style);
    *h = (sepglow_headless){.egl = h->egl};
}

void sepglow_headless_destroy(sepglow_headless *h)
{
    if (!h)
        return;
    destroy_egl(h->egl);
    forget_scene(h);
    free(h);
}

static sepglow_pixels pixels_within(const sepglow_image *image, int x, int y, int width, int height)
{
    sepglow_pixels pixels;
    sepglow_pixels_init(&pixels, sizeof pixels);
    pixels.width = width;
    pixels.height = height;
    pixels.stride = (size_t)image->width * 4;
    pixels.data = image->pixels + (size_t)y * pixels.stride + (size_t)x * 4;
    return pixels;
}

static sepglow_status make_fields(sepglow_headless *h, const sepglow_image *source,
                                  sepglow_error *error)
{
    const checked_scene *scene = &h->scene;
    const sepglow_scene *s = &scene->settings;
    const sepglow_rect window = {-scene->corner, -scene->corner, scene->out_cell_width,
                                 scene->out_cell_height};
    h->fields = calloc((size_t)scene->columns * (size_t)scene->rows, sizeof(sepglow_fields *));
    if (!h->fields)
        return NO_MEMORY(error);
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        sepglow_pixels sprite = pixels_within(
            source, s->region.x + i % scene->columns * s->cell_width,
            s->region.y + i / scene->columns * s->cell_height, s->cell_width, s->cell_height);
        sprite.premultiplied = s->source_premultiplied;
        if (s->fill_frames)
            sprite.untrimmed = s->fill_frames[i];
        TRY(sepglow_fields_create(scene->style, &sprite, &window, &h->fields[i], error));
    }
    return SEPGLOW_OK;
}

static sepglow_status paint_fields(const sepglow_headless *h, const sepglow_image *result,
                                   sepglow_error *error)
{
    const checked_scene *scene = &h->scene;
    int width = scene->out_cell_width, height = scene->out_cell_height;
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        sepglow_pixels cell = pixels_within(result, i % scene->columns * width,
                                            i / scene->columns * height, width, height);
        cell.premultiplied = scene->settings.premultiplied;
        cell.background = scene->settings.background;
        TRY(sepglow_fields_paint(h->fields[i], scene->style, 1, &cell, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status render(sepglow_headless *h, const sepglow_scene *theirs,
                             const sepglow_image *source, sepglow_image *made, sepglow_error *error)
{
    const checked_scene *scene = &h->scene;
    forget_scene(h);
    TRY(read_scene(&h->scene, theirs, source, error));
    TRY(derive_image(made, scene->columns * scene->out_cell_width,
                     scene->rows * scene->out_cell_height, source, scene->settings.scale, error));
    TRY(make_fields(h, source, error));
    return paint_fields(h, made, error);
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

    sepglow_image_init(&made, sizeof made);
    sepglow_status status = render(h, scene, &read, &made, error);
    if (status == SEPGLOW_OK) {
        export_struct(result, struct_size(result), &made, sizeof made);
    } else {
        forget_scene(h);
        sepglow_image_free(&made);
    }
    return status;
}

sepglow_status sepglow_headless_redraw(sepglow_headless *h, const float *intensities,
                                       sepglow_image *result, sepglow_error *error)
{
    if (!h || !h->fields)
        return INVALID(error, "there is no render to draw again");
    sepglow_image read;
    TRY(read_image(&read, result, error));
    if (!intensities)
        return INVALID(error, "intensities is NULL");
    const checked_scene *scene = &h->scene;
    if (read.width != scene->columns * scene->out_cell_width ||
        read.height != scene->rows * scene->out_cell_height)
        return INVALID(error, "the image has another size than the last render's result");
    for (size_t i = 0; i < scene->settings.layer_count; i++)
        TRY(blame(
            sepglow_style_set_numbers(scene->style, i, "glow-intensity", &intensities[i], 1, error),
            "intensities", i, error));
    return paint_fields(h, &read, error);
}

sepglow_status sepglow_headless_begin(sepglow_headless *h, sepglow_desc *desc, sepglow_error *error)
{
    if (!h)
        return INVALID(error, "headless is NULL");
    sepglow_desc read;
    sepglow_desc_init(&read, sizeof read);
    TRY(import_struct(&read, sizeof read, desc, "desc", error));
    TRY(lend_egl(&h->egl, &read, error));
    export_struct(desc, struct_size(desc), &read, sizeof read);
    return SEPGLOW_OK;
}

void sepglow_headless_end(sepglow_headless *h)
{
    if (h)
        take_back_egl(h->egl);
}
