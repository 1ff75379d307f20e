/* Turns a scene with a fractional scale into one at 1:1: see enlarges_first(). */
#include "headless/scene.h"

#include <math.h>
#include <stdlib.h>

/* The most that recipe.bevel_size takes. */
enum { LARGEST_BEVEL = 64 };

bool enlarges_first(const checked_scene *scene)
{
    float scale = scene->settings.scale;
    for (size_t i = 0; i < scene->settings.layer_count; i++) {
        const sepglow_recipe *recipe = &scene->layers[i].recipe;
        if (recipe->bevel && recipe->bevel_size * scale > LARGEST_BEVEL)
            return false;
    }
    return scale != floorf(scale) && (float)scene->offset * scale <= SEPGLOW_MAX_OFFSET;
}

/* The two columns, or rows, of the source that a pixel mixes. Outside its cell, a weight is 0. */
typedef struct taps {
    size_t at[2];
    float weights[2];
} taps;

/* The cells along this axis start at `origin`, and have `side` texels and `out_side` pixels. */
static taps taps_for(const sepglow_scene *s, int pixel, int origin, int side, int out_side)
{
    double texels = (pixel % out_side + 0.5) / s->scale - s->pad;
    /* A pixel between two blocky texels takes the later one, as on the GPU. */
    double place = s->filter == SEPGLOW_FILTER_NEAREST ? floor(texels + 1.0 / 128) : texels - 0.5;
    int first = (int)floor(place);
    taps t = {.weights = {(float)(first + 1 - place), (float)(place - first)}};
    for (int i = 0; i < 2; i++) {
        int inside = CLAMP(first + i, 0, side - 1), at = origin + pixel / out_side * side + inside;
        t.at[i] = (size_t)at;
        t.weights[i] = inside == first + i ? t.weights[i] : 0;
    }
    return t;
}

/* Colours count by their alpha, so that none shows from under a clear texel. */
static void mix_taps(uint8_t *out, const sepglow_image *source, const taps *x, const taps *y)
{
    float sums[3] = {0}, alpha = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *in =
            source->pixels + 4 * (y->at[i / 2] * (size_t)source->width + x->at[i % 2]);
        float weight = x->weights[i % 2] * y->weights[i / 2] * (float)in[3];
        alpha += weight;
        for (int c = 0; c < 3; c++)
            sums[c] += weight * (float)in[c];
    }
    float share = alpha < 0.5f ? 0 : 1 / alpha;
    for (int c = 0; c < 3; c++)
        out[c] = (uint8_t)(sums[c] * share + 0.5f);
    out[3] = (uint8_t)(alpha + 0.5f);
}

static void mix_premultiplied_taps(uint8_t *out, const sepglow_image *source, const taps *x,
                                   const taps *y)
{
    float sums[4] = {0};
    for (int i = 0; i < 4; i++) {
        const uint8_t *in =
            source->pixels + 4 * (y->at[i / 2] * (size_t)source->width + x->at[i % 2]);
        for (int c = 0; c < 4; c++)
            sums[c] += x->weights[i % 2] * y->weights[i / 2] * (float)in[c];
    }
    for (int c = 0; c < 4; c++)
        out[c] = (uint8_t)(sums[c] + 0.5f);
}

sepglow_status enlarge_source(const checked_scene *scene, const sepglow_image *source,
                              const sepglow_image *large, sepglow_error *error)
{
    const sepglow_scene *s = &scene->settings;
    taps *columns = calloc((size_t)large->width, sizeof *columns);
    if (!columns)
        return NO_MEMORY(error);
    for (int x = 0; x < large->width; x++)
        columns[x] = taps_for(s, x, s->region.x, s->cell_width, scene->out_cell_width);
    uint8_t *out = large->pixels;
    for (int y = 0; y < large->height; y++) {
        taps row = taps_for(s, y, s->region.y, s->cell_height, scene->out_cell_height);
        for (int x = 0; x < large->width; x++, out += 4)
            if (s->source_premultiplied)
                mix_premultiplied_taps(out, source, &columns[x], &row);
            else
                mix_taps(out, source, &columns[x], &row);
    }
    free(columns);
    return SEPGLOW_OK;
}

/* The lengths of effects that are off are not bounded by the scale, and so are left out. */
static void scale_lengths(sepglow_recipe *r, sepglow_paint *p, float scale)
{
    float glow = r->glow ? scale : 0, stroke = r->stroke ? scale : 0,
          inner = r->inner_glow ? scale : 0;
    r->resolution = 1;
    r->glow_radius *= glow;
    r->glow_spread *= glow;
    p->glow_offset_x *= glow;
    p->glow_offset_y *= glow;
    if (r->method == SEPGLOW_METHOD_SINGLE_PASS) {
        p->glow_offset_x = roundf(p->glow_offset_x);
        p->glow_offset_y = roundf(p->glow_offset_y);
    }
    r->stroke_width *= stroke;
    float unit = p->stroke_in_pixels ? 1 : scale;
    p->stroke_width = fminf(p->stroke_width * unit, SEPGLOW_FULL_WIDTH);
    p->stroke_softness = fminf(p->stroke_softness * unit, SEPGLOW_FULL_WIDTH);
    p->stroke_gap = fminf(p->stroke_gap * unit, SEPGLOW_FULL_WIDTH);
    r->bevel_size *= r->bevel ? scale : 1;
    r->inner_glow_radius *= inner;
    r->inner_glow_offset_x *= inner;
    r->inner_glow_offset_y *= inner;
}

sepglow_rect enlarged_frame(const checked_scene *scene, sepglow_rect frame)
{
    double scale = scene->applied_scale, pad = scene->applied_pad;
    return (sepglow_rect){
        (int32_t)lround((frame.x + pad) * scale), (int32_t)lround((frame.y + pad) * scale),
        (int32_t)lround(frame.width * scale), (int32_t)lround(frame.height * scale)};
}

void make_enlarged_scene(checked_scene *scene)
{
    sepglow_scene *s = &scene->settings;
    const sepglow_rect cell = {0, 0, s->cell_width, s->cell_height};
    scene->applied_scale = s->scale;
    scene->applied_pad = s->pad;
    for (size_t layer = 0; layer < s->layer_count; layer++) {
        scale_lengths(&scene->layers[layer].recipe, &scene->layers[layer].paint, s->scale);
        for (int i = 0; i < RAMPS; i++) {
            sepglow_rect *frame = &scene->ramps[layer][i].frame;
            *frame = enlarged_frame(scene, frame->width && frame->height ? *frame : cell);
        }
    }
    s->scale = 1;
    s->pad = 0;
    s->cell_width = scene->out_cell_width;
    s->cell_height = scene->out_cell_height;
    s->region = (sepglow_rect){0, 0, s->cell_width * scene->columns, s->cell_height * scene->rows};
    measure_layers(scene);
}
