#include "cpu/compose.h"

#include "cpu/blend.h"
#include "cpu/palette.h"
#include "style/order.h"

#include <string.h>

struct composer {
    const struct painting *painting;
    struct box face_box; /* where the window has the sprite */
    struct layer_palette palettes[SEPGLOW_MAX_LAYERS];
    struct face_paints order;

    /* Of the run at hand. */
    float alpha[RUN_LENGTH];
    run_colors face, outer;
    struct run_coat coat;
    uint32_t words[RUN_LENGTH];
};

/* The part of the run within the box. Its count may be 0 or less. */
static struct pixel_run run_within(struct pixel_run run, struct box box)
{
    int x = MAX(run.x, box.x0), end = MIN(run.x + run.count, box.x1);
    return (struct pixel_run){x, run.y, run.y >= box.y0 && run.y < box.y1 ? end - x : 0};
}

static void compose_outer(struct composer *c, struct pixel_run run)
{
    for (size_t i = c->painting->style->layer_count; i-- > 0;) {
        const struct layer_palette *palette = &c->palettes[i];
        struct pixel_run part = run_within(run, palette->planes->glow.box);
        if (part.count > 0) {
            coat_glow(&c->coat, palette, c->alpha + (part.x - run.x), part);
            lay_coat(c->outer, part.x - run.x, &c->coat, c->coat.light, part.count);
        }
        part = run_within(run, palette->planes->sides[OUTER_SIDE].box);
        if (part.count > 0) {
            coat_stroke(&c->coat, palette, OUTER_SIDE, part);
            lay_coat(c->outer, part.x - run.x, &c->coat, c->coat.cover, part.count);
        }
    }
}

static void coat_all(struct run_coat *coat, const struct gradient *gradient, struct pixel_run run)
{
    set_row(coat->cover, run.count, 1);
    read_gradient(coat->colors, gradient, coat->light, run);
}

/* `run` starts at pixel `at` of the run at hand. */
static void compose_face(struct composer *c, struct pixel_run run, int at)
{
    struct run_coat *coat = &c->coat;
    for (size_t i = 0; i < c->order.count; i++) {
        const struct layer_palette *palette = &c->palettes[c->order.list[i].layer];
        const struct layer_extras *extras = &palette->layer->extras;
        uint32_t mode = MIX_NORMAL;
        switch (c->order.list[i].kind) {
        case FACE_FILL:
            coat_all(coat, &palette->fill, run);
            mode = extras->fill_blend;
            break;
        case FACE_INNER_GLOW:
            coat_inner_glow(coat, palette, run);
            mode = extras->inner_glow_blend;
            break;
        case FACE_BEVEL:
            coat_bevel(coat, palette, false, run);
            blend_coat(c->face, at, coat, c->alpha, extras->bevel_light_blend, run.count);
            coat_bevel(coat, palette, true, run);
            mode = extras->bevel_shade_blend;
            break;
        default:
            coat_stroke(coat, palette, INNER_SIDE, run);
        }
        blend_coat(c->face, at, coat, c->alpha, mode, run.count);
    }
    sepglow_color flash = c->painting->style->picture.flash;
    if (flash.a > 0) {
        coat_all(coat, &(struct gradient){.color = premultiply(flash)}, run);
        blend_coat(c->face, at, coat, c->alpha, MIX_NORMAL, run.count);
    }
}

/* Leaves the sprite's alpha in c->alpha, and its face, with no paint yet, in c->face. */
static void start_face(struct composer *c, struct pixel_run run, float opacity)
{
    sepglow_color f = premultiply(c->painting->style->picture.foreground);
    read_art(c->face, &c->painting->sprite->art, 0, 4, run);
    for (int i = 0; i < run.count; i++) {
        c->alpha[i] = c->face[3][i];
        c->face[0][i] *= f.r * opacity;
        c->face[1][i] *= f.g * opacity;
        c->face[2][i] *= f.b * opacity;
        c->face[3][i] = opacity;
    }
}

/* Leaves the result, before its tint, in c->outer. */
static void compose_run(struct composer *c, struct pixel_run run)
{
    const struct picture_values *picture = &c->painting->style->picture;
    uint32_t mode = picture->sprite_mode;
    for (int n = 0; n < 4; n++)
        set_row(c->outer[n], run.count, 0);
    start_face(c, run, mode == SEPGLOW_SPRITE_SHOW ? picture->sprite_opacity : 0);
    if (mode != SEPGLOW_SPRITE_OVERLAY)
        compose_outer(c, run);
    if (mode == SEPGLOW_SPRITE_HIDE)
        return;
    struct pixel_run on_face = run_within(run, c->face_box);
    if (mode != SEPGLOW_SPRITE_KNOCKOUT && on_face.count > 0)
        compose_face(c, on_face, on_face.x - run.x);
    for (int i = 0; i < run.count; i++) {
        float open = 1 - c->alpha[i];
        c->outer[0][i] = c->face[0][i] + c->outer[0][i] * open;
        c->outer[1][i] = c->face[1][i] + c->outer[1][i] * open;
        c->outer[2][i] = c->face[2][i] + c->outer[2][i] * open;
        c->outer[3][i] = c->face[3][i] * c->alpha[i] + c->outer[3][i] * open;
    }
}

static inline uint32_t channel_bits(float steps, int channel)
{
    return (uint32_t)(int)(steps + 0.5f) << channel_shift(channel);
}

/* From c->outer to c->words, with the tint and the background. */
static void encode_run(struct composer *c, int count)
{
    const sepglow_pixels *result = c->painting->result;
    sepglow_color tint = premultiply(c->painting->style->picture.tint);
    sepglow_color under = premultiply(result->background);
    float(*rows)[RUN_LENGTH] = c->outer;
    for (int i = 0; i < count; i++) {
        float alpha = rows[3][i] * tint.a, open = 1 - alpha;
        rows[0][i] = saturate(rows[0][i] * tint.r + under.r * open);
        rows[1][i] = saturate(rows[1][i] * tint.g + under.g * open);
        rows[2][i] = saturate(rows[2][i] * tint.b + under.b * open);
        rows[3][i] = saturate(alpha + under.a * open);
    }
    if (result->premultiplied) {
        for (int i = 0; i < count; i++)
            c->words[i] = channel_bits(rows[0][i] * 255, 0) | channel_bits(rows[1][i] * 255, 1) |
                          channel_bits(rows[2][i] * 255, 2) | channel_bits(rows[3][i] * 255, 3);
        return;
    }
    for (int i = 0; i < count; i++) {
        /* Straight alpha cannot hold added light, so alpha rises to carry it. */
        float r = rows[0][i], g = rows[1][i], b = rows[2][i], a = rows[3][i];
        float warm = MAX(r, g), cool = MAX(b, a), alpha = MAX(warm, cool);
        float gain = alpha * 255 + 0.5f >= 1 ? 255 / alpha : 0;
        c->words[i] = channel_bits(r * gain, 0) | channel_bits(g * gain, 1) |
                      channel_bits(b * gain, 2) | channel_bits(alpha * 255, 3);
    }
}

/* Each word becomes a square of `zoom` pixels, as far as the canvas has room. */
static void write_run(struct canvas canvas, const uint32_t *words, struct pixel_run run, int zoom)
{
    struct box box =
        box_overlap(canvas.box, (struct box){run.x * zoom, run.y * zoom, (run.x + run.count) * zoom,
                                             (run.y + 1) * zoom});
    uint8_t *first = canvas_at(canvas, box.x0, box.y0);
    size_t bytes = (size_t)(box.x1 - box.x0) * 4;
    if (zoom == 1)
        memcpy(first, words, bytes);
    else
        for (int x = box.x0; x < box.x1; x++)
            memcpy(canvas_at(canvas, x, box.y0), &words[(x - run.x * zoom) / zoom], 4);
    for (int y = box.y0 + 1; y < box.y1; y++)
        memcpy(canvas_at(canvas, box.x0, y), first, bytes);
}

void compose_window(const struct painting *painting, const struct window_planes *planes,
                    struct canvas canvas)
{
    const sepglow_style *style = painting->style;
    struct composer c;
    c.painting = painting;
    c.face_box = box_overlap(planes->area, painting->sprite->art.extent);
    order_face_paints(&c.order, style->layers, style->layer_count);
    for (size_t i = 0; i < style->layer_count; i++)
        c.palettes[i] =
            mix_palette(&style->layers[i], &planes->layers[i], painting->sprite, painting->breath);

    int zoom = painting->sprite->zoom;
    struct box box = box_unzoomed(canvas.box, zoom);
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x += RUN_LENGTH) {
            struct pixel_run run = {x, y, MIN(box.x1 - x, RUN_LENGTH)};
            compose_run(&c, run);
            encode_run(&c, run.count);
            write_run(canvas, c.words, run, zoom);
        }
    }
}
