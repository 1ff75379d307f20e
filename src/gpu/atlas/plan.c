#include "gpu/atlas/plan.h"

#include "gpu/atlas/skyline.h"
#include "gpu/bounds.h"
#include "style/params.h"

#include <stdlib.h>

sepglow_status read_atlas_call(sepglow_atlas *read, const sepglow_atlas *atlas,
                               const sepglow_item *items, size_t count,
                               const sepglow_atlas_frame *frames, sepglow_error *error)
{
    TRY(read_atlas(read, atlas, error));
    if (struct_size(atlas) < offsetof(sepglow_atlas, max_size))
        return INVALID(error, "atlas.size is %u: fill it with sepglow_atlas_init() and its sizeof",
                       struct_size(atlas));
    if (count > SEPGLOW_MAX_ATLAS_ITEMS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the atlas has %zu items, past the limit of %d",
                    count, SEPGLOW_MAX_ATLAS_ITEMS);
    if (count && (!items || !frames))
        return INVALID(error, "%s is NULL", items ? "frames" : "items");
    return SEPGLOW_OK;
}

/* A frame lies in a tile of whole blocks. A block is one texel of the last mipmap level. */
struct spacing {
    int block;
    int before, after; /* the empty texels on either side of the frame, at the least */
    int border;        /* past the last tiles, in blocks */
};

static struct spacing spacing_of(const sepglow_atlas *atlas)
{
    int block = 1 << atlas->mipmap_levels;
    if (block == 1 && !atlas->straight_alpha) /* neighbours share their gutter */
        return (struct spacing){1, atlas->gutter, 0, atlas->gutter};
    /* A filter reaches half a block past the frame, and must find only that frame's colours. */
    int margin = MAX((atlas->gutter + 1) / 2, block / 2);
    return (struct spacing){block, margin, margin, 0};
}

struct box tile_of(const sepglow_atlas *atlas, sepglow_atlas_frame frame)
{
    struct spacing spacing = spacing_of(atlas);
    int more = spacing.before + spacing.after;
    return box_at(frame.x - spacing.before, frame.y - spacing.before,
                  (struct size){round_up(frame.width + more, spacing.block),
                                round_up(frame.height + more, spacing.block)});
}

/* Sets each frame but for its place, and makes a tile of each that is not empty. */
static sepglow_status measure_frames(struct tiling *tiling, const sepglow_atlas *atlas,
                                     const sepglow_item *items, sepglow_atlas_frame *frames,
                                     sepglow_error *error)
{
    for (size_t i = 0; i < tiling->end; i++) {
        struct footprint item;
        TRY(blame(measure_item(&item, NULL, array_element(items, i), 1, error), "items", i, error));
        struct size size = box_size(item.box);
        frames[i] = (sepglow_atlas_frame){0, 0, size.width, size.height, item.box.x0, item.box.y0};
        struct size tile = box_size(tile_of(atlas, frames[i]));
        if (size.width)
            tiling->tiles[tiling->count++] = (struct tile){
                .size = {tile.width >> atlas->mipmap_levels, tile.height >> atlas->mipmap_levels},
                .index = i};
    }
    return SEPGLOW_OK;
}

static sepglow_status plan_atlas(sepglow_atlas *atlas, struct tile *tiles,
                                 const sepglow_item *items, size_t count,
                                 sepglow_atlas_frame *frames, sepglow_error *error)
{
    struct spacing spacing = spacing_of(atlas);
    int side = atlas->power_of_two ? power_of_two_from(atlas->max_size + 1) / 2 : atlas->max_size;
    if (side < spacing.block)
        return INVALID(error, "atlas.max_size is %d, too small for %u mipmap levels",
                       atlas->max_size, atlas->mipmap_levels);
    struct tiling tiling = {.tiles = tiles,
                            .side = side / spacing.block,
                            .border = spacing.border,
                            .power_of_two = atlas->power_of_two,
                            .end = count};
    TRY(measure_frames(&tiling, atlas, items, frames, error));
    TRY(pack_tiles(&tiling, error));
    if (count && tiling.end == 0)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "items[0] is %d x %d, and with its gutter is past the limit of %d a side: "
                    "raise atlas.max_size, or scale the item down",
                    frames[0].width, frames[0].height, side);

    for (const struct tile *tile = tiles; tile < tiles + tiling.count; tile++) {
        frames[tile->index].x = tile->x * spacing.block + spacing.before;
        frames[tile->index].y = tile->y * spacing.block + spacing.before;
    }
    for (size_t i = tiling.end; i < count; i++)
        frames[i] = (sepglow_atlas_frame){0};
    atlas->width = tiling.size.width * spacing.block;
    atlas->height = tiling.size.height * spacing.block;
    atlas->fitted = (uint32_t)tiling.end;
    return SEPGLOW_OK;
}

sepglow_status sepglow_atlas_plan(sepglow_atlas *atlas, const sepglow_item *items, size_t count,
                                  sepglow_atlas_frame *frames, sepglow_error *error)
{
    sepglow_atlas read;
    TRY(read_atlas_call(&read, atlas, items, count, frames, error));
    read.width = read.height = 0;
    read.fitted = 0;
    struct tile *tiles = calloc(count + 1, sizeof *tiles);
    sepglow_status status =
        tiles ? plan_atlas(&read, tiles, items, count, frames, error) : NO_MEMORY(error);
    free(tiles);
    atlas->width = read.width;
    atlas->height = read.height;
    atlas->fitted = read.fitted;
    return status;
}
