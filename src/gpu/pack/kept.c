#include "gpu/pack/kept.h"

static enum packing packing_for(const struct effect_key *effect, int index)
{
    if (effect->packing == PACKING_PARTS || index == BEVEL_EFFECT)
        return PACKING_PARTS;
    if (index == GLOW_EFFECT || index == INNER_EFFECT)
        return PACKING_FINE;
    return index == STROKE_EFFECT && effect->coverage == COVERAGE_AS_IS ? PACKING_SPLIT
                                                                        : PACKING_HALVES;
}

int pack_effects(struct effect_key effects[EFFECT_COUNT])
{
    unsigned taken = 0; /* a bit for each pair of channels */
    int images = 1;
    for (int i = 0; i < EFFECT_COUNT; i++) {
        struct effect_key *effect = &effects[i];
        if (effect->encoding == ENCODING_NONE)
            continue;
        effect->packing = (uint8_t)packing_for(effect, i);
        bool whole = effect->packing == PACKING_PARTS;
        /* The stroke leaves the glow its pair, so that masks with either share a program. */
        int pair = i == STROKE_EFFECT && !whole;
        unsigned wanted = whole ? 3 : 1;
        while (taken >> pair & wanted)
            pair += 1 + whole;
        taken |= wanted << pair;
        effect->image = (uint8_t)(1 + pair / 2);
        effect->channel = (uint8_t)(2 * (pair % 2));
        images = MAX(images, effect->image + 1);
    }
    struct effect_key *glow = &effects[GLOW_EFFECT];
    if (glow->encoding == ENCODING_ROOTS || glow->second == ENCODING_ROOTS)
        glow->hue_image = (uint8_t)images++;
    return images;
}

/* Sizes are even, so that each level halves the one before exactly. */
static struct size level_size(struct size first, int level)
{
    int pair = 2 << level;
    if (level == 0)
        return first;
    return (struct size){round_up(first.width, pair) >> level,
                         round_up(first.height, pair) >> level};
}

static struct size transposed(struct size size)
{
    return (struct size){size.height, size.width};
}

/*
 * The first level's images stand in a row, and the others to the right of that. An even number of
 * images has the second and third levels two deep, side by side, and the rest under the third. An
 * odd number has the third under the second, and the rest beside it. Either way, a smaller frame
 * never needs a larger slot. Sideways, x and y change places.
 */
struct box kept_box(const struct kept *kept, int level, int image)
{
    struct size first = kept->sideways ? transposed(kept->size) : kept->size;
    struct size own = level_size(first, level);
    struct size half = level_size(first, 1), quarter = level_size(first, 2);
    int count = kept->images, spacing = kept->spacing, x = GUTTER, y = GUTTER;
    bool even = count % 2 == 0;
    if (level > 0)
        x += count * (first.width + spacing);
    if (level > 1) {
        x += even ? count / 2 * (half.width + spacing) : 0;
        y += even ? 0 : half.height + spacing;
    }
    if (level > 2) {
        x += even ? 0 : count * (quarter.width + spacing);
        y += even ? 2 * (quarter.height + spacing) : 0;
        /* At least the heights of the levels between, of which each may have been rounded up. */
        y += quarter.height - level_size(first, level - 1).height + (level - 3) * (spacing + 2);
    }
    int depth = even && (level == 1 || level == 2) ? 2 : 1;
    x += image / depth * (own.width + spacing);
    y += image % depth * (own.height + spacing);
    return kept->sideways ? box_at(y, x, transposed(own)) : box_at(x, y, own);
}

static struct size slot_for(const struct kept *kept)
{
    struct size slot = {0, 0};
    for (int level = 0; level < kept->levels; level++) {
        struct box last = kept_box(kept, level, kept->images - 1);
        slot = size_max(slot, (struct size){last.x1 + GUTTER, last.y1 + GUTTER});
    }
    return slot;
}

void lay_out_kept(struct kept *kept, int images, struct box pixels, struct kept_key key,
                  bool sideways)
{
    struct size size = box_size(pixels);
    int multiple = key.mipmapped ? 2 : 1;
    size = (struct size){round_up(size.width, multiple), round_up(size.height, multiple)};
    /* A solid sprite's image fills its gutter, so no gutter is shared. */
    *kept = (struct kept){.images = images,
                          .levels = 1,
                          .x = pixels.x0,
                          .y = pixels.y0,
                          .size = size,
                          .spacing = key.solid ? 2 * GUTTER : GUTTER,
                          .sideways = sideways};
    while (key.mipmapped && kept->levels < MAX_LEVELS &&
           MAX(size.width, size.height) > 1 << kept->levels)
        kept->levels++;
    /* A narrower stroke may take an image less, and an even number stands a few rows higher. */
    struct kept fewer = *kept;
    fewer.images -= images > 1 && images % 2;
    kept->slot = size_max(slot_for(kept), slot_for(&fewer));
}
