#include "pack/kept.h"

int pack_layers(struct layer_key layers[MAX_LAYERS])
{
    static const uint8_t packings[] = {[COVERAGE_AS_IS] = PACKING_SPLIT,
                                       [COVERAGE_STRENGTH] = PACKING_FINE,
                                       [COVERAGE_LIGHT] = PACKING_FINE,
                                       [COVERAGE_EDGES] = PACKING_HALVES};
    unsigned taken = 0;
    int images = 1;
    for (int i = 0; i < MAX_LAYERS; i++) {
        struct layer_key *layer = &layers[i];
        if (layer->coverage == COVERAGE_NONE)
            continue;
        /* Layers under the sprite have their own pairs, so that masks with either share a program.
         * A band on both sides of the contour reads one distance. */
        bool shares = layer->coverage == COVERAGE_EDGES && layer->beside;
        int pair = shares ? layer->beside - 1 : layer->painted ? 0 : i;
        bool whole = layer->packing == PACKING_PARTS;
        if (whole)
            pair = shares ? 2 * (layers[pair].image - 1) : 0;
        while (!shares && taken >> pair & (whole ? 3 : 1))
            pair += 1 + whole;
        taken |= (whole ? 3u : 1u) << pair;
        if (!whole)
            layer->packing = layer->painted && layer->coverage == COVERAGE_AS_IS
                                 ? (uint8_t)PACKING_HALVES
                                 : packings[layer->coverage];
        layer->image = (uint8_t)(1 + pair / 2);
        layer->channel = (uint8_t)(2 * (pair % 2));
        images = MAX(images, layer->image + 1);
    }
    for (int i = 0; i < MAX_LAYERS; i++)
        if (layers[i].encoding == ENCODING_ROOTS || layers[i].second == ENCODING_ROOTS)
            layers[i].hue_image = (uint8_t)images++;
    return images;
}

/* Sizes are even, so that each level halves the one before exactly. */
static void size_levels(struct kept *kept, struct size size, bool mipmapped)
{
    kept->levels = 0;
    do {
        int multiple = mipmapped ? 2 : 1;
        size = (struct size){round_up(size.width, multiple), round_up(size.height, multiple)};
        kept->sizes[kept->levels++] = size;
        size = (struct size){size.width / 2, size.height / 2};
    } while (mipmapped && kept->levels < MAX_LEVELS && MAX(size.width, size.height) > 1);
}

/*
 * For each pair of images: a column for either at full size, one for their two halves, and one for
 * the rest, which from an eighth down stand side by side. So a smaller frame never needs a larger
 * slot.
 */
void lay_out_kept(struct kept *kept, int images, struct box pixels, bool mipmapped, bool solid)
{
    *kept = (struct kept){.images = images, .x = pixels.x0, .y = pixels.y0};
    size_levels(kept, box_size(pixels), mipmapped);
    int spacing = solid ? 2 * GUTTER : GUTTER, x = 0, y = 0;
    for (int first = 0; first < images; first += 2) {
        int count = MIN(images - first, 2);
        for (int level = 0; level < kept->levels; level++) {
            for (int image = first; image < first + count; image++) {
                if (level == 0 || (image == first && level <= count)) {
                    x = kept->slot.width ? kept->slot.width - GUTTER + spacing : GUTTER;
                    y = GUTTER;
                }
                kept->places[level][image].x = x;
                kept->places[level][image].y = y;
                if (level > 2 && image > first) {
                    kept->places[level][image].x += kept->sizes[level].width + spacing;
                    kept->places[level][image].y = kept->places[level][first].y;
                }
                struct box box = kept_box(kept, level, image);
                kept->slot = size_max(kept->slot, (struct size){box.x1 + GUTTER, box.y1 + GUTTER});
                y = box.y1 + spacing;
            }
        }
    }
}
