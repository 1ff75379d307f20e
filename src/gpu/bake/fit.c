#include "gpu/bake/fit.h"

#include "gpu/baseline/baseline.h"
#include "gpu/pack/sprite.h"
#include "gpu/program/composite.h"
#include "style/reach.h"

#include <math.h>

int max_padded_size(const struct gl *gl)
{
    /* Eight pixels are left for the margins around a field. In mediump, frames over half the
     * largest size have positions too coarse to filter between texels. */
    return gl->highp ? gl->max_size - 8 : gl->max_size / 2;
}

void frame_sprite(sepglow_mask *mask, float resolution)
{
    const sepglow_sprite *sprite = &mask->sprite;
    bool spills = resolution != 1 && sprite->filter != SEPGLOW_FILTER_NEAREST;
    int margin = spills ? (int)ceilf(resolution / 2) : 0;
    mask->frame = (struct box){0, 0, sprite->width, sprite->height};
    mask->source =
        (struct mask_source){.scale = resolution,
                             .size = {(int)ceil(sprite->width * (double)resolution) + 2 * margin,
                                      (int)ceil(sprite->height * (double)resolution) + 2 * margin},
                             .margin = margin};
}

/* At least so many texels, and as nearly a whole number of pixels as a few more make it. */
static int texels_on_pixels(int least, float resolution)
{
    int best = least;
    for (int texels = least + 1; texels < least + 10; texels++)
        if (fabsf(remainderf((float)texels * resolution, 1)) <
            fabsf(remainderf((float)best * resolution, 1)) - PIXEL_SLACK)
            best = texels;
    return best;
}

void frame_sweep(sepglow_mask *mask, const struct style_layer *layer)
{
    float n = layer->recipe.resolution;
    struct box own = mask->frame, swept = swept_frame(layer, own);
    int left = texels_on_pixels(own.x0 - swept.x0, n), top = texels_on_pixels(own.y0 - swept.y0, n);
    struct mask_source *source = &mask->source;
    mask->frame = (struct box){own.x0 - left, own.y0 - top, swept.x1, swept.y1};
    source->corner.x = floor_int((float)left * n + 0.5f);
    source->corner.y = floor_int((float)top * n + 0.5f);
    source->size.width += source->corner.x + ceil_int((float)(swept.x1 - own.x1) * n);
    source->size.height += source->corner.y + ceil_int((float)(swept.y1 - own.y1) * n);
    mask->sprite.solid_edges = false; /* its edge would run on over all of that */
}

sepglow_status check_size(const struct gl *gl, const sepglow_mask *mask, sepglow_error *error)
{
    float resolution = mask->recipe.resolution;
    struct size padded = box_size(recipe_bounds(&mask->recipe, &(sepglow_paint){0}, mask->frame));
    float width = ceilf((float)padded.width * resolution);
    float height = ceilf((float)padded.height * resolution);
    int limit = max_padded_size(gl);
    if (box_is_empty(mask->frame) || fmaxf(width, height) <= (float)limit)
        return SEPGLOW_OK;
    return FAIL(
        error, SEPGLOW_ERROR_LIMIT,
        "the frame and its effects take %.0f x %.0f pixels, past the limit of %d a side %s: "
        "%s",
        width, height, limit, gl->highp ? "of this GL" : "without highp",
        resolution > 1 ? "lower recipe.resolution" : "use a smaller frame, or shorter effects");
}

/* Drawing a kept mask does not depend on how its sprite or its fields were stored. */
static void fit_kept(sepglow_mask *mask, int limit)
{
    struct program_key *key = &mask->key;
    int images = pack_effects(key->effects);
    for (struct effect_key *effect = key->effects; effect < key->effects + EFFECT_COUNT; effect++)
        effect->encoding = effect->second = effect->beside = 0;
    key->kept = (struct kept_key){true, key->sprite.nearest, key->sprite.solid,
                                  mask->sprite.filter == SEPGLOW_FILTER_MIPMAP};
    key->sprite = (struct sprite_key){0};
    int reach = MAX(mask->look.reach - mask->source.margin, 0);
    struct box pixels = box_grown(box_at(0, 0, mask->source.size), reach);
    /* Within a reservation, a smaller frame must lie the way that its largest one does. */
    bool sideways = mask->reserved && mask->kept.sideways;
    lay_out_kept(&mask->kept, images, pixels, key->kept, sideways);
    if (!size_fits(mask->kept.slot, (struct size){limit, limit}))
        lay_out_kept(&mask->kept, images, pixels, key->kept, !sideways);
}

struct size fit_mask(sepglow_mask *mask, const struct lowered *lowered, const struct gl *gl)
{
    const struct look *look = &mask->look;
    mask->look = lowered->look;
    mask->key = (struct program_key){.shader = composite_shader(),
                                     .sprite = key_for_sprite(&mask->sprite, gl->highp, false)};
    for (int i = 0; i < EFFECT_COUNT; i++)
        mask->key.effects[i] = stored_effect(look, i)->key;
    if (look->live && effect_is_used(&look->effects[INSIDE_EFFECT]))
        mask->key.effects[INSIDE_EFFECT] = (struct effect_key){.coverage = COVERAGE_EDGES};
    if (look->baseline)
        mask->key = baseline_key(mask);
    if (look->kept && !box_is_empty(mask->frame))
        fit_kept(mask, gl->max_size);
    else
        memset(&mask->kept, 0, sizeof mask->kept);
    if (box_is_empty(mask->frame))
        return (struct size){0, 0};
    size_fields(mask->fields, lowered, mask->source.size);
    struct size fields = arrange_fields(mask->fields, lowered, gl->max_size);
    return mask->look.kept ? mask->kept.slot : fields;
}

/*
 * What moves changes its size a little in every frame, so its slot has room to spare: an eighth at
 * first, and a quarter once it has outgrown a slot. A few pixels more serve small drawings, for
 * which an eighth is nothing. A slot is given up once its area passes four times the
 * drawing's plus 64 x 64 texels.
 */
struct size roomy_slot(const sepglow_mask *mask, struct size size, bool snug, int limit)
{
    struct size held = mask->slot.size;
    if (mask->reserved)
        return size_max(size, held);
    if (size_fits(size, held) && size_area(held) <= 4 * size_area(size) + 4096)
        return held;
    if (!size.width || (snug && !held.width))
        return size;
    int part = held.width ? 4 : 8;
    struct size spare = {MIN(size.width + size.width / part + 8, limit),
                         MIN(size.height + size.height / part + 4, limit)};
    struct size both = size_max(spare, held);
    return size_area(both) <= 4 * size_area(size) ? both : spare;
}

sepglow_status check_keeping(sepglow_mask *mask, const struct lowered *lowered, const struct gl *gl,
                             sepglow_error *error)
{
    if (!lowered->look.kept ||
        size_fits(fit_mask(mask, lowered, gl), (struct size){gl->max_size, gl->max_size}))
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "a kept copy of %d x %d pixels and its effects are past the limit of what this GL "
                "holds in a texture of %d a side: %sturn recipe.keep_sprite off",
                mask->kept.size.width, mask->kept.size.height, gl->max_size,
                lowered->look.resolution > 1 ? "lower recipe.resolution, or " : "");
}
