#include "cli/picture.h"

#include "cli/bleed.h"
#include "cli/enlarge.h"

#include <string.h>

bool open_picture(picture *p, const options *o, const char *path, sepglow_error *error)
{
    *p = (picture){.o = o};
    sepglow_image_init(&p->result, sizeof p->result);
    return read_frames(path, &p->source, &p->frames, error) &&
           find_cells(o, &p->source, &p->cells, error);
}

void close_picture(picture *p)
{
    sepglow_image_free(&p->source);
    sepglow_image_free(&p->result);
    sepglow_frames_destroy(p->frames);
    p->frames = NULL;
}

cell_grid result_cells(const picture *p)
{
    int columns = p->cells.columns, rows = p->cells.rows;
    return (cell_grid){
        {0, 0, p->result.width / columns, p->result.height / rows}, 0, columns, rows};
}

/* Makes the result from what the renderer drew, and frees that. */
static bool finish(picture *p, sepglow_image drawn, sepglow_error *error)
{
    if (p->o->enlargement > 1) {
        sepglow_image small = drawn;
        bool enlarged = enlarge_image(&small, p->o->enlargement, &drawn, error);
        sepglow_image_free(&small);
        if (!enlarged)
            return false;
    }
    if (p->result.pixels) {
        memcpy(p->result.pixels, drawn.pixels, (size_t)drawn.width * (size_t)drawn.height * 4);
        sepglow_image_free(&drawn);
    } else {
        p->result = drawn;
    }
    cell_grid cells = result_cells(p);
    for (int i = 0; i < cells.columns * cells.rows && !p->o->no_bleed; i++)
        bleed_colors(&p->result, cell_area(&cells, i));
    return true;
}

static bool render_cells(picture *p, sepglow_scene scene, sepglow_image *drawn,
                         sepglow_error *error)
{
    if (!scene.cell_width || (!p->o->cell_spacing && !p->o->cell_margin))
        return sepglow_headless_render(p->headless, &scene, &p->source, drawn, error) == SEPGLOW_OK;
    sepglow_image sheet;
    scene.region = (sepglow_rect){0};
    bool done = close_up_cells(&p->cells, &p->source, &sheet, error) &&
                sepglow_headless_render(p->headless, &scene, &sheet, drawn, error) == SEPGLOW_OK;
    sepglow_image_free(&sheet);
    return done;
}

bool draw_picture(picture *p, const float *intensities, sepglow_error *error)
{
    sepglow_scene scene = p->o->scene;
    sepglow_layer layers[SEPGLOW_MAX_LAYERS];
    for (size_t i = 0; i < scene.layer_count; i++) {
        layers[i] = scene.layers[i];
        if (intensities)
            layers[i].intensity = intensities[i];
    }
    scene.layers = layers;

    sepglow_image drawn;
    sepglow_image_init(&drawn, sizeof drawn);
    if (!render_cells(p, scene, &drawn, error))
        return false;
    for (int i = 0; i < p->cells.columns * p->cells.rows; i++)
        survey_art(&p->art, p->o, &p->source, cell_area(&p->cells, i));
    return finish(p, drawn, error);
}

bool redraw_picture(picture *p, const float *intensities, sepglow_error *error)
{
    sepglow_image drawn;
    sepglow_image_init(&drawn, sizeof drawn);
    int factor = p->o->enlargement;
    if (sepglow_image_create(&drawn, p->result.width / factor, p->result.height / factor, NULL, 1,
                             error) == SEPGLOW_OK &&
        sepglow_headless_redraw(p->headless, intensities, &drawn, error) == SEPGLOW_OK)
        return finish(p, drawn, error);
    sepglow_image_free(&drawn);
    return false;
}
