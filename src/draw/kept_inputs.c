#include "draw/kept_inputs.h"

#include "pack/sprite.h"
#include "program/composite.h"

/* The texels over which a level and the next may be read, gutters included. */
static struct region kept_region(const sepglow_mask *mask, int level)
{
    const struct kept *kept = &mask->kept;
    struct mapping pixels = texels_to_pixels(mask);
    float x = (float)kept->x - pixels.origin.x, y = (float)kept->y - pixels.origin.y;
    float texel = (float)(1 << level), n = pixels.scale;
    struct size size = kept->sizes[level];
    return (struct region){(x - texel) / n, (y - texel) / n,
                           (x + (float)(size.width + 1) * texel) / n,
                           (y + (float)(size.height + 1) * texel) / n};
}

struct region spread_by_levels(const sepglow_mask *mask, int level, struct region region)
{
    /* Out to the smaller level's texels, and half of one further. */
    struct region most = kept_region(mask, level);
    float texel = (float)(2 << level) / mask->look.resolution;
    float x = most.x0 + texel / 2, y = most.y0 + texel / 2;
    struct region spread = {x + (float)floor_int((region.x0 - x) / texel) * texel,
                            y + (float)floor_int((region.y0 - y) / texel) * texel,
                            x + (float)ceil_int((region.x1 - x) / texel) * texel,
                            y + (float)ceil_int((region.y1 - y) / texel) * texel};
    return region_overlap(region_grown(spread, texel / 2), most);
}

/* A point in the pixels of the full-size images, and what reading them takes. */
struct lookup {
    const sepglow_mask *mask;
    struct slope x, y;
    struct point texel; /* of the page */
    int level, levels;
};

static void put_levels(struct lanes *lanes, int lane, const struct lookup *at, int image)
{
    const sepglow_mask *mask = at->mask;
    for (int i = 0; i < at->levels; i++, lane += 2) {
        int level = MIN(at->level + i, mask->kept.levels - 1);
        struct box box = kept_box(&mask->kept, level, image);
        float pitch = (float)(1 << level), shrink = 1 / pitch;
        put_pair(lanes, lane,
                 rescaled(at->x, (float)(mask->slot.x + box.x0) * pitch, at->texel.x * shrink),
                 rescaled(at->y, (float)(mask->slot.y + box.y0) * pitch, at->texel.y * shrink));
    }
}

static void put_box(struct lanes *lanes, int lane, struct region box, struct point offset)
{
    struct mapping moved = {1, {-offset.x, -offset.y}};
    put_pair(lanes, lane, across(mapped_x(moved), box.x0, box.x1),
             across(mapped_y(moved), box.y0, box.y1));
}

static void put_moved(struct lanes *lanes, struct lookup at, int index, struct point offset)
{
    const struct layer_key *layer = &at.mask->key.layers[index];
    at.x.at -= offset.x * at.mask->look.resolution;
    at.y.at -= offset.y * at.mask->look.resolution;
    put_levels(lanes, lane_of(lanes, INPUT_PLACE, index), &at, layer->image);
    put_levels(lanes, lane_of(lanes, INPUT_SECOND, index), &at, layer->hue_image);
    put_box(lanes, lane_of(lanes, INPUT_MOVED_BOX, index), kept_region(at.mask, at.level), offset);
}

void put_kept(struct lanes *lanes, const struct program_key *key, const struct drawable *d,
              const struct dressing *dressing)
{
    const sepglow_mask *mask = d->mask;
    struct mapping pixels = texels_to_pixels(mask);
    struct size page = mask->slot.page->surface.size;
    float tie = key->sprite.nearest ? TIE_BREAK : 0;
    struct lookup at = {mask,
                        rescaled(mapped_x(pixels), tie - (float)mask->kept.x, 1),
                        rescaled(mapped_y(pixels), tie - (float)mask->kept.y, 1),
                        {1 / (float)page.width, 1 / (float)page.height},
                        dressing->zoom.level,
                        levels_read(key)};
    for (int image = 0; image < mask->kept.images; image++)
        put_levels(lanes, lane_of(lanes, INPUT_IMAGE, image), &at, image);
    lanes->at[lane_of(lanes, INPUT_LEVEL_MIX, 0)] = dressing->zoom.mix;

    const struct point still = {0, 0};
    if (key->sprite.solid) /* the slack is as in texel.glsl */
        put_box(lanes, lane_of(lanes, INPUT_FRAME, 0),
                region_grown(box_region(d->frame), 1.0f / 64), still);
    if (!key->clipped)
        return;
    put_box(lanes, lane_of(lanes, INPUT_BOX, 0), kept_region(mask, at.level), still);
    for (int i = 0; i < MAX_LAYERS; i++)
        if (key->layers[i].moved && layer_is_used(&d->look->layers[i]))
            put_moved(lanes, at, i, dressing->brushes[i].offset);
}
