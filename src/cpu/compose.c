#include "cpu/compose.h"

#include "cpu/blend.h"
#include "cpu/encode.h"
#include "cpu/palette.h"
#include "style/order.h"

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
    read_gradient(&coat->tones, gradient, coat->light, run);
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
    read_art(c->face, &c->painting->sprite->art, run);
    for (int i = 0; i < run.count; i++) {
        c->alpha[i] = c->face[3][i];
        c->face[0][i] *= f.r * opacity;
        c->face[1][i] *= f.g * opacity;
        c->face[2][i] *= f.b * opacity;
        c->face[3][i] = opacity;
    }
}

/* Leaves the result, before its tint, in c->outer. What `kind` lets it skip would change no bit. */
static void compose_run(struct composer *c, struct pixel_run run, enum art_kind kind)
{
    const struct picture_values *picture = &c->painting->style->picture;
    uint32_t mode = picture->sprite_mode;
    for (int n = 0; n < 4; n++)
        set_row(c->outer[n], run.count, 0);
    if (kind == ART_CLEAR)
        set_row(c->alpha, run.count, 0);
    else
        start_face(c, run, mode == SEPGLOW_SPRITE_SHOW ? picture->sprite_opacity : 0);
    if (mode == SEPGLOW_SPRITE_HIDE || (mode != SEPGLOW_SPRITE_OVERLAY && kind != ART_SOLID))
        compose_outer(c, run);
    if (mode == SEPGLOW_SPRITE_HIDE || kind == ART_CLEAR)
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

/* Cuts the run short where its kind changes. A run has a cost of its own, so the steps are large.
 */
static enum art_kind cut_run(struct pixel_run *run, const struct art *art)
{
    enum { STEP = 64 };
    enum art_kind kind = ART_MIXED;
    for (int at = 0; at < run->count; at += STEP) {
        enum art_kind next =
            art_kind_of(art, (struct pixel_run){run->x + at, run->y, MIN(run->count - at, STEP)});
        if (at > 0 && next != kind)
            run->count = at;
        else
            kind = next;
    }
    return kind;
}

/* Whether the sprite's opaque pixels come out as they are. */
static bool keeps_solid_texels(const struct composer *c)
{
    const struct picture_values *p = &c->painting->style->picture;
    return c->painting->sprite->art.scale == 1 && c->order.count == 0 && p->flash.a == 0 &&
           p->sprite_mode == SEPGLOW_SPRITE_SHOW && p->sprite_opacity == 1 &&
           is_opaque_white(p->foreground) && is_opaque_white(p->tint);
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

    const struct art *art = &painting->sprite->art;
    bool keeps_solids = keeps_solid_texels(&c);
    int zoom = painting->sprite->zoom;
    struct box box = box_unzoomed(canvas.box, zoom);
    for (struct pixel_run run = {.y = box.y0}; run.y < box.y1; run.y++) {
        for (run.x = box.x0; run.x < box.x1; run.x += run.count) {
            run.count = MIN(box.x1 - run.x, RUN_LENGTH);
            enum art_kind kind = cut_run(&run, art);
            if (kind == ART_SOLID && keeps_solids) {
                write_run(canvas, canvas_at(art->texels, run.x, run.y), run, zoom);
                continue;
            }
            compose_run(&c, run, kind);
            encode_run(c.words, c.outer, run.count, style->picture.tint, painting->result);
            write_run(canvas, (const uint8_t *)c.words, run, zoom);
        }
    }
}
