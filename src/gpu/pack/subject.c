#include "gpu/pack/subject.h"

#include "gpu/effect/paint.h"
#include "gpu/pack/mask.h"
#include "gpu/pack/sprite.h"
#include "style/reach.h"

static uint64_t mixed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

static uint64_t kind_of(const struct subject *s, uint64_t hash)
{
    const struct binding *b = &s->binding;
    const struct sprite_key *key = &s->sprite;
    int settings = (int)b->filter << 24 | key->sampling << 16 | key->channels << 8 |
                   key->straight << 1 | key->solid;
    hash = mixed(hash, (uint64_t)b->texture << 32 | (uint32_t)settings);
    return mixed(hash, (uint64_t)b->size.width << 32 | (uint32_t)b->size.height) | 1;
}

static void set_shorts(uint16_t shorts[4], int x, int y, int z, int w)
{
    memcpy(shorts, (const uint16_t[]){(uint16_t)x, (uint16_t)y, (uint16_t)z, (uint16_t)w},
           4 * sizeof *shorts);
}

void describe_sprite(struct subject *s, const sepglow_sprite *sprite, bool highp)
{
    static const struct subject bare = {.places = {{0, 0, 0, 2}, {0, 0, 0, 2}},
                                        .resolution = 1,
                                        .heeds = WANTS_FACE | WANTS_FILL,
                                        .range = {1, 1},
                                        .crisp = true};
    *s = bare;
    if (sprite->width == 0 || sprite->height == 0)
        return;
    set_shorts(s->frame, sprite->x, sprite->y, sprite->width, sprite->height);
    s->flags =
        (sprite->rotation ? FLAG_SWAPS : 0) |
        (sprite->rotation == SEPGLOW_ROTATION_CW ? FLAG_MIRRORS_X : 0) |
        ((sprite->rotation == SEPGLOW_ROTATION_CCW) != sprite->bottom_up ? FLAG_MIRRORS_Y : 0);
    s->sprite = key_for_sprite(sprite, highp, false);
    /* The host's mipmaps mix a frame with its neighbours, so they serve only one that has none. */
    bool alone = size_area((struct size){sprite->width, sprite->height}) ==
                 size_area((struct size){sprite->texture_width, sprite->texture_height});
    bool mipmapped =
        sprite->filter == SEPGLOW_FILTER_MIPMAP && s->sprite.sampling == SAMPLE_CLAMPED && alone;
    s->binding = sprite_binding(sprite, mipmapped ? FILTER_MIPMAP : filter_for_key(s->sprite));
    s->area = size_area((struct size){sprite->width, sprite->height});
    s->kind = kind_of(s, 0);
}

static void describe_images(struct subject *s, const sepglow_mask *mask)
{
    const struct kept *kept = &mask->kept;
    struct size frame = box_size(mask->frame);
    set_shorts(s->frame, GUTTER, GUTTER, frame.width, frame.height);
    set_shorts(s->places[0], kept->size.width, kept->size.height, mask->source.margin - kept->x,
               kept->images + 8 * (kept->levels - 1) + 64 * kept->sideways + 128 * mask->look.thin);
    s->flags = FLAG_KEPT;
    s->binding = (struct binding){0};
    s->tier = mask->linear ? TIER_RICH : TIER_LEAN;
    s->enlarged = mask->look.resolution != 1;
    s->mipmapped = kept->levels > 1;
}

static void describe_fields(struct subject *s, const sepglow_mask *mask)
{
    for (int effect = GLOW_EFFECT; effect <= STROKE_EFFECT; effect++) {
        struct field_place p = describe_field(&mask->look, mask->fields, effect, false);
        set_shorts(s->places[effect], (int)p.x, (int)p.y, (int)p.margin, (int)p.unit);
    }
    s->flags += FLAG_MARGIN * mask->source.margin;
}

static void describe_look(struct subject *s, const struct look *look, struct size frame)
{
    const struct effect *glow = &look->effects[GLOW_EFFECT],
                        *stroke = &look->effects[STROKE_EFFECT];
    s->resolution = look->resolution;
    s->gain = glow->gain;
    s->glows = effect_is_used(glow);
    s->strokes = effect_is_used(stroke);
    s->glow_reach = glow->reach;
    s->core_reach = ceil_int((float)glow->reach - glow->fringe);
    s->glow_tail = glow_tail(glow, frame);
    s->live_reach = s->reach = MAX(stroke->reach, look->effects[INSIDE_EFFECT].reach);
    s->heeds = look_heeds(look);
    s->crisp = look->resolution == 1 && (look->kept || !look->resampled);
    s->baseline = look->baseline;
    for (int i = INNER_EFFECT; i < EFFECT_COUNT; i++)
        s->painted |= effect_is_used(&look->effects[i]);
    if (!look->live)
        return;
    s->range[0] = look->distance.outside;
    s->range[1] = look->distance.inside;
    s->side_share = look->effects[INSIDE_EFFECT].key.beside ? 0.5f : 1;
    if (effect_is_used(stroke))
        s->live_reach = MAX(ceil_int(look->distance.outside / look->resolution), s->reach);
}

void describe_mask(sepglow_mask *mask)
{
    struct subject *s = &mask->subject;
    describe_sprite(s, &mask->sprite, mask->key.sprite.sampling != SAMPLE_VARYING_TAPS);
    if (box_is_empty(mask->frame))
        return;
    s->origin = (struct point){(float)mask->frame.x0, (float)mask->frame.y0};
    s->area = size_area(box_size(recipe_bounds(&mask->recipe, &(sepglow_paint){0}, mask->frame)));
    s->sprite = mask->key.sprite;
    describe_look(s, &mask->look, box_size(mask->frame));
    (mask->look.kept ? describe_images : describe_fields)(s, mask);
    if (mask->look.baseline)
        s->binding.filter = baseline_is_bilinear(mask) ? FILTER_LINEAR : FILTER_NEAREST;

    uint64_t hash = mask->reserved;
    for (size_t at = 0; at < sizeof mask->key; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)&mask->key + at, sizeof word);
        hash = mixed(hash, word);
    }
    s->kind = kind_of(s, hash);
}

void nudge_mask(sepglow_mask *mask, struct point by)
{
    mask->subject.origin =
        (struct point){(float)mask->frame.x0 + by.x, (float)mask->frame.y0 + by.y};
}
