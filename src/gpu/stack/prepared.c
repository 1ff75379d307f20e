#include "gpu/stack/prepared.h"

#include "gpu/bake/fit.h"
#include "gpu/stack/digest.h"
#include "gpu/stack/flatten.h"
#include "style/order.h"

#include <stdlib.h>

bool needs_whole_picture(const struct stack_painting *p)
{
    if (p->shows.blurs_blocks && p->stack->filter == SEPGLOW_FILTER_NEAREST)
        return true;
    unsigned layers = layers_with_items(p);
    bool is_one_item = p->shows.has_face_passes ? !layers : (layers & (layers - 1)) == 0;
    /* Layers that were faded one by one would show through each other. */
    return (p->shows.cuts && !cuts_in_one_item(p)) || (!is_one_item && p->place.tint.a < 1);
}

/* ---- Its resolution ---- */

static bool shows_live_stroke(const struct stack_painting *p)
{
    for (size_t i = 0; i < p->style->layer_count; i++) {
        const struct style_layer *layer = &p->style->layers[i];
        if (layer->recipe.stroke && layer->recipe.stroke_live &&
            (p->shows.outer >> i & 1 || (p->shows.face && paints_face(layer, FACE_STROKE))))
            return true;
    }
    return false;
}

/*
 * That of the stack, or for a live stroke about that of the screen. It goes in octaves, so that a
 * zoom seldom needs a new picture. A picture that is too large for the GL is made coarser.
 */
static void frame_picture(struct stack_painting *p)
{
    enum { MOST_ENLARGED_PIXELS = 2048 * 2048, MOST_RESOLUTION = 64 };
    const float *t = p->place.transform;
    float zoom = CLAMP(sqrtf(fabsf(t[0] * t[3] - t[1] * t[2])), 1.0f / 1024, 1024);
    float resolution = stack_resolution(p->stack);
    if (p->stack->filter != SEPGLOW_FILTER_NEAREST && shows_live_stroke(p))
        while (resolution * 1.25f < zoom && resolution < MOST_RESOLUTION)
            resolution *= 2;
    int side = max_padded_size(&p->stack->context->runner.gl) / 2;
    for (int halvings = 0;; halvings++) {
        frame_painting(p, ldexpf(resolution, -halvings), zoom);
        struct size size = box_size(p->pixels);
        bool is_enlarged = p->resolution > stack_resolution(p->stack);
        if (size_fits(size, (struct size){2 * side, 2 * side}) &&
            MIN(size.width, size.height) <= side &&
            (!is_enlarged || size_area(size) <= MOST_ENLARGED_PIXELS))
            return;
    }
}

/* ---- Its digest ---- */

#define COLOR_PARTS(color) (color).r, (color).g, (color).b, (color).a

static uint64_t digest_ramp(uint64_t digest, const sepglow_ramp *ramp)
{
    if (!ramp)
        return DIGEST(digest, -1);
    digest = digest_words(digest, ramp->stops, ramp->stop_count * sizeof *ramp->stops);
    digest = digest_words(digest, &ramp->frame, sizeof ramp->frame);
    return DIGEST(digest, (float)ramp->stop_count, (float)ramp->kind, ramp->angle, ramp->shift);
}

static uint64_t digest_layer(uint64_t digest, const struct stack_painting *p, size_t index)
{
    const struct style_layer *layer = &p->style->layers[index];
    const struct layer_extras *e = &layer->extras;
    sepglow_paint paint = layer->paint;
    unfix_paint(&paint, p);
    bool is_outer = p->shows.outer >> index & 1;
    if (is_outer && layer->recipe.glow)
        digest = DIGEST(digest_ramp(digest, paint.glow_ramp), COLOR_PARTS(paint.glow_color),
                        paint.glow_strength, paint.glow_additive, paint.glow_offset_x,
                        paint.glow_offset_y, paint.glow_emission, paint.glow_knockout,
                        layer->intensity * (layer->steady ? 1 : p->breath));
    if (is_outer || (p->shows.face && paints_face(layer, FACE_STROKE)))
        digest = DIGEST(digest_ramp(digest, paint.stroke_ramp), COLOR_PARTS(paint.stroke_color),
                        paint.stroke_width, paint.stroke_softness, paint.stroke_gap,
                        layer->recipe.stroke_width);
    if (p->shows.face)
        digest = DIGEST(digest_ramp(digest_ramp(digest, paint.fill_ramp), paint.inner_glow_ramp),
                        COLOR_PARTS(paint.inner_glow_color), paint.inner_glow_strength,
                        COLOR_PARTS(paint.bevel_light_color), COLOR_PARTS(paint.bevel_shade_color),
                        paint.bevel_angle, paint.bevel_depth, COLOR_PARTS(paint.foreground),
                        COLOR_PARTS(paint.flash), (float)e->fill_blend, (float)e->inner_glow_blend,
                        (float)e->bevel_light_blend, (float)e->bevel_shade_blend);
    return digest;
}

uint64_t describe_picture(struct stack_painting *part, const struct stack_painting *p)
{
    const sepglow_item *place = &p->place;
    *part = *p;
    part->place.tint = (sepglow_color){1, 1, 1, 1}; /* the picture is tinted as it is drawn */
    if (!needs_whole_picture(p))
        part->shows.outer = 0;
    frame_picture(part);
    uint64_t digest = digest_words(1, &part->pixels, sizeof part->pixels);
    digest = DIGEST(digest, (float)part->shows.outer, (float)p->shows.face, p->shows.cuts,
                    painted_opacity(p), p->strength, part->resolution);
    if (place->sliced)
        digest = DIGEST(digest, place->sliced_width, place->sliced_height, place->slice_left,
                        place->slice_top, place->slice_right, place->slice_bottom);
    for (size_t i = 0; i < p->style->layer_count; i++)
        digest = digest_layer(digest, part, i);
    return digest | 1;
}

/* ---- A stack's pictures ---- */

struct prepared *find_picture(const sepglow_stack *stack, uint64_t digest)
{
    struct prepared *picture = stack->pictures;
    while (picture && picture->digest != digest)
        picture = picture->next;
    return picture;
}

/* One of the last round may still be asked for in this. One that has not been drawn waits longer,
 * since a frame in which other items are prepared between draws has many rounds. */
static bool is_spare(const struct prepared *picture, uint64_t round)
{
    return !picture->digest || round - picture->round >= (picture->was_drawn ? 2 : 64);
}

sepglow_status take_picture(sepglow_stack *stack, struct prepared **picture, sepglow_error *error)
{
    for (*picture = stack->pictures; *picture; *picture = (*picture)->next)
        if (is_spare(*picture, stack->context->stacks.round))
            return SEPGLOW_OK;
    struct prepared *made = calloc(1, sizeof *made);
    sepglow_status status =
        made ? sepglow_mask_create(stack->context, &made->mask, error) : NO_MEMORY(error);
    if (status != SEPGLOW_OK) {
        free(made);
        return status;
    }
    made->next = stack->pictures;
    *picture = stack->pictures = made;
    return SEPGLOW_OK;
}
