/* Finished pictures in a texture of the host's. */
#include "bounds.h"
#include "drawings.h"
#include "pack/skyline.h"
#include "params.h"

#include <stdlib.h>

static sepglow_status read_arguments(sepglow_atlas *read, const sepglow_atlas *atlas,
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

/* ---- Planning ---- */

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

/* Sets each frame but for its place, and makes a tile of each that is not empty. */
static sepglow_status measure_frames(struct tiling *tiling, struct spacing spacing,
                                     const sepglow_item *items, sepglow_atlas_frame *frames,
                                     sepglow_error *error)
{
    for (size_t i = 0; i < tiling->end; i++) {
        struct footprint item;
        TRY(blame(measure_item(&item, NULL, array_element(items, i), 1, error), "items", i, error));
        struct size size = box_size(item.box);
        frames[i] = (sepglow_atlas_frame){0, 0, size.width, size.height, item.box.x0, item.box.y0};
        int more = spacing.before + spacing.after + spacing.block - 1;
        if (size.width)
            tiling->tiles[tiling->count++] = (struct tile){
                .size = {(size.width + more) / spacing.block, (size.height + more) / spacing.block},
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
    TRY(measure_frames(&tiling, spacing, items, frames, error));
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
    TRY(read_arguments(&read, atlas, items, count, frames, error));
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

/* ---- Drawing ---- */

/* Copies an item, moved into its frame. */
static sepglow_status move_item(sepglow_item *moved, const sepglow_context *context,
                                const sepglow_atlas *atlas, const void *theirs,
                                sepglow_atlas_frame frame, sepglow_error *error)
{
    struct footprint item;
    TRY(measure_item(&item, context, theirs, 1, error));
    if (frame.x < 0 || frame.y < 0 || frame.width < 0 || frame.height < 0 ||
        frame.width > atlas->width - frame.x || frame.height > atlas->height - frame.y)
        return INVALID(error, "its frame, %d x %d at %d, %d, leaves the %d x %d atlas", frame.width,
                       frame.height, frame.x, frame.y, atlas->width, atlas->height);
    struct box box = item.box;
    if (!box_is_empty(box) && (box.x0 < frame.left || box.x1 - frame.width > frame.left ||
                               box.y0 < frame.top || box.y1 - frame.height > frame.top))
        return INVALID(error, "its picture no longer fits its frame: plan the atlas again");

    /* The target's matrix turns an atlas over, so that a fixed offset or light turns with it. */
    int y = atlas->bottom_up ? atlas->height - frame.y - frame.height : frame.y;
    *moved = item.item;
    moved->size = sizeof *moved;
    moved->transform[4] = (float)((double)moved->transform[4] - frame.left + frame.x);
    moved->transform[5] = (float)((double)moved->transform[5] - frame.top + y);
    return SEPGLOW_OK;
}

static sepglow_target atlas_target(const sepglow_atlas *atlas)
{
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, atlas->width, atlas->height,
                          atlas->bottom_up ? SEPGLOW_ORIGIN_WINDOW : SEPGLOW_ORIGIN_TEXTURE);
    target.matrix[10] = 0; /* no z is clipped */
    target.mode = atlas->straight_alpha ? SEPGLOW_MODE_REPLACE_STRAIGHT : SEPGLOW_MODE_BLEND;
    return target;
}

static sepglow_status fill_atlas(sepglow_context *context, const sepglow_atlas *atlas,
                                 const sepglow_item *moved, size_t count, sepglow_error *error)
{
    const struct gl *gl = &context->runner.gl;
    struct surface surface = {.texture = atlas->texture, .size = {atlas->width, atlas->height}};
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = SEPGLOW_OK;
    if (attach_surface(&surface, gl) == GL_FRAMEBUFFER_COMPLETE) {
        clear_surface(&surface, gl, surface.size);
        context->runner.plan.passes++;
        sepglow_target target = atlas_target(atlas);
        status = draw_off_screen(context, &target, moved, count, error);
    } else {
        status = FAIL(error, SEPGLOW_ERROR_GL,
                      "this GL cannot draw to atlas.texture: make it a %d x %d RGBA texture first",
                      atlas->width, atlas->height);
    }
    surface.texture = 0; /* it stays the host's */
    delete_surface(&surface, gl);
    leave_context(context, &state);
    return status;
}

static sepglow_status check_texture(const sepglow_atlas *atlas, size_t count, int limit,
                                    sepglow_error *error)
{
    if (atlas->width < 1 || atlas->height < 1)
        return INVALID(error, "the atlas has no size: call sepglow_atlas_plan() first");
    if (count > atlas->fitted)
        return INVALID(error, "there are %zu items, but atlas.fitted is %u", count, atlas->fitted);
    if (atlas->texture == 0)
        return INVALID(error, "atlas.texture is 0, but must name a texture");
    if (atlas->width > limit || atlas->height > limit)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the atlas is %d x %d, past this GL's limit of %d a side: lower atlas.max_size",
                    atlas->width, atlas->height, limit);
    return SEPGLOW_OK;
}

sepglow_status sepglow_atlas_draw(sepglow_context *context, const sepglow_atlas *atlas,
                                  const sepglow_item *items, size_t count,
                                  const sepglow_atlas_frame *frames, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_atlas read;
    TRY(read_arguments(&read, atlas, items, count, frames, error));
    TRY(check_texture(&read, count, context->runner.gl.max_target_size, error));

    sepglow_item *moved = calloc(count + 1, sizeof *moved);
    sepglow_status status = moved ? SEPGLOW_OK : NO_MEMORY(error);
    for (size_t i = 0; i < count && status == SEPGLOW_OK; i++) {
        status = move_item(&moved[i], context, &read, array_element(items, i), frames[i], error);
        status = blame(status, "items", i, error);
    }
    if (status == SEPGLOW_OK)
        status = fill_atlas(context, &read, moved, count, error);
    free(moved);
    return status;
}
