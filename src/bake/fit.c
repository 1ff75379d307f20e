#include "bake/fit.h"

#include "pack/sprite.h"
#include "program/composite.h"

#include <math.h>

int max_padded_size(const struct gl *gl)
{
    /* In mediump, larger frames have positions too coarse to filter between texels. */
    return gl->highp ? gl->max_size - 8 : gl->max_size / 2;
}

void frame_sprite(sepglow_mask *mask, float resolution)
{
    const sepglow_sprite *sprite = &mask->sprite;
    bool spills = resolution != 1 && sprite->filter != SEPGLOW_FILTER_NEAREST;
    int margin = spills ? (int)ceilf(resolution / 2) : 0;
    mask->frame = (struct box){0, 0, sprite->width, sprite->height};
    mask->source =
        (struct mask_source){resolution,
                             {(int)ceil(sprite->width * (double)resolution) + 2 * margin,
                              (int)ceil(sprite->height * (double)resolution) + 2 * margin},
                             margin};
}

sepglow_status check_size(const struct gl *gl, const struct look *look, struct box frame,
                          sepglow_error *error)
{
    struct size padded = box_size(look_bounds(look, NULL, frame));
    float width = ceilf((float)padded.width * look->resolution);
    float height = ceilf((float)padded.height * look->resolution);
    int limit = max_padded_size(gl);
    if (box_is_empty(frame) || fmaxf(width, height) <= (float)limit)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "the frame and its effects take %.0f x %.0f pixels, past the limit of %d a side %s",
                width, height, limit, gl->highp ? "of this GL" : "without highp");
}

/* Drawing a kept mask does not depend on how its sprite or its fields were stored. */
static void fit_kept(sepglow_mask *mask)
{
    struct program_key *key = &mask->key;
    int images = pack_layers(key->layers);
    for (int i = 0; i < MAX_LAYERS; i++) {
        struct layer_key *layer = &key->layers[i];
        mask->look.layers[i].key = *layer;
        layer->encoding = layer->second = layer->beside = 0;
    }
    key->sprite = (struct sprite_key){
        .sampling = SAMPLE_KEPT, .nearest = key->sprite.nearest, .solid = key->sprite.solid};
    int reach = MAX(mask->look.reach - mask->source.margin, 0);
    lay_out_kept(&mask->kept, images, box_grown(box_at(0, 0, mask->source.size), reach),
                 mask->sprite.filter == SEPGLOW_FILTER_MIPMAP, key->sprite.solid);
}

struct size fit_mask(sepglow_mask *mask, const struct lowered *lowered, const struct gl *gl)
{
    mask->look = lowered->look;
    mask->key = (struct program_key){.shader = composite_shader(),
                                     .sprite = key_for_sprite(&mask->sprite, gl->highp, false)};
    for (int i = 0; i < MAX_LAYERS; i++)
        mask->key.layers[i] = mask->look.layers[i].key;
    memset(&mask->kept, 0, sizeof mask->kept);
    if (box_is_empty(mask->frame))
        return (struct size){0, 0};
    if (mask->look.kept)
        fit_kept(mask);
    size_fields(mask->fields, lowered, mask->source.size);
    struct size fields = arrange_fields(mask->fields, lowered, gl->max_size);
    return mask->look.kept ? mask->kept.slot : fields;
}
