/* The calls that give finished pictures: each is a bake, a flatten and a destroy. */
#include "gpu/callback.h"
#include "gpu/stack/bake.h"
#include "gpu/stack/flatten.h"
#include "style/params.h"
#include "style/reach.h"

#include <stdlib.h>

/* How many of the stacks to bake at one time. Their layers take tens of bytes for each pixel. */
static size_t count_in_portion(const sepglow_style *style, sepglow_stack *const *stacks,
                               size_t count)
{
    enum { MOST_PIXELS = 1 << 21 };
    uint64_t pixels = 0;
    for (size_t i = 0; i < count; i++) {
        struct box reach = style_reach(style, own_frame(stacks[i]));
        pixels += size_area(box_size(box_in_pixels(reach, stack_resolution(stacks[i]))));
        if (i > 0 && pixels > MOST_PIXELS)
            return i;
    }
    return count;
}

static sepglow_status bake_portion(sepglow_context *context, const sepglow_style *style,
                                   sepglow_stack *const *stacks, size_t count, sepglow_error *error)
{
    sepglow_status status = bake_framed_stacks(context, style, stacks, count, false, error);
    /* A finished picture may fit a texture where a layer beside its copy of the sprite does not. */
    return status == SEPGLOW_ERROR_LIMIT && items_paint_all(style)
               ? bake_framed_stacks(context, style, stacks, count, true, error)
               : status;
}

/* Creates the stacks, and destroys each once it has been flattened. */
static sepglow_status finish_through(sepglow_stack **stacks, sepglow_context *context,
                                     const sepglow_style *style, struct pieces pieces,
                                     sepglow_mask *const *masks, enum picture_units units,
                                     sepglow_error *error)
{
    /* The masks outlast the stacks, so it is they that remember which textures are sRGB. */
    for (size_t i = 0; i < pieces.count; i++) {
        TRY(create_stack(context, true, &stacks[i], error));
        stacks[i]->masks[0]->light = masks[i]->light;
    }
    TRY((pieces.are_drawings ? bake_drawn_stacks : frame_stacks)(context, style, pieces, stacks,
                                                                 error));
    for (size_t done = 0; done < pieces.count;) {
        size_t count = count_in_portion(style, stacks + done, pieces.count - done);
        if (!pieces.are_drawings)
            TRY(bake_portion(context, style, stacks + done, count, error));
        TRY(flatten_stacks(context, style, stacks + done, masks + done, count, units, error));
        for (; count > 0; count--, done++) {
            masks[done]->light = stacks[done]->masks[0]->light;
            sepglow_stack_destroy(stacks[done]);
            stacks[done] = NULL;
        }
    }
    return SEPGLOW_OK;
}

static sepglow_status finish_pieces(sepglow_context *context, const sepglow_style *style,
                                    struct pieces pieces, sepglow_mask *const *masks,
                                    enum picture_units units, sepglow_error *error)
{
    if (pieces.count == 0)
        return SEPGLOW_OK;
    sepglow_stack **stacks = calloc(pieces.count, sizeof(sepglow_stack *));
    if (!stacks)
        return NO_MEMORY(error);
    sepglow_status status = finish_through(stacks, context, style, pieces, masks, units, error);
    for (size_t i = 0; i < pieces.count; i++)
        sepglow_stack_destroy(stacks[i]);
    free(stacks);
    return status;
}

/* ---- Into masks ---- */

/* With copies of the style and the list, which a drawing's callback may change or free. */
static sepglow_status finish_into_masks(sepglow_context *context, const sepglow_style *style,
                                        struct pieces pieces, sepglow_mask *const *masks,
                                        sepglow_error *error)
{
    sepglow_style *copy = NULL;
    sepglow_mask **held = calloc(pieces.count + 1, sizeof(sepglow_mask *));
    sepglow_status status = held ? sepglow_style_copy(style, 1, &copy, error) : NO_MEMORY(error);
    if (status == SEPGLOW_OK) {
        for (size_t i = 0; i < pieces.count; i++)
            held[i] = masks[i];
        masks = held;
        hold_masks(held, pieces.count);
        status = finish_pieces(context, copy, pieces, held, IN_TEXELS, error);
        release_masks(held, pieces.count);
    }
    if (status != SEPGLOW_OK)
        unbake_masks(context, masks, pieces.count);
    sepglow_style_destroy(copy);
    free(held);
    return status;
}

static sepglow_status bake_style(sepglow_context *context, const sepglow_style *style,
                                 struct pieces pieces, sepglow_mask *const *masks,
                                 sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_status status = check_style_bake(style, pieces, error);
    if (status == SEPGLOW_OK)
        status = check_masks(context, masks, pieces.count, error);
    if (status == SEPGLOW_OK)
        return finish_into_masks(context, style, pieces, masks, error);
    unbake_masks(context, masks, pieces.count);
    return status;
}

sepglow_status sepglow_bake_style(sepglow_context *context, const sepglow_style *style,
                                  const sepglow_sprite *sprites, sepglow_mask *const *masks,
                                  size_t count, sepglow_error *error)
{
    return bake_style(context, style, (struct pieces){sprites, false, count}, masks, error);
}

sepglow_status sepglow_bake_style_drawings(sepglow_context *context, const sepglow_style *style,
                                           const sepglow_drawing *drawings,
                                           sepglow_mask *const *masks, size_t count,
                                           sepglow_error *error)
{
    return bake_style(context, style, (struct pieces){drawings, true, count}, masks, error);
}

/* ---- Into the host's pages ---- */

struct paging {
    sepglow_context *context;
    sepglow_atlas settings;
    sepglow_make_page make_page;
    void *user;
    size_t count;
    sepglow_mask **masks;
    sepglow_item *items;
    sepglow_atlas_frame *frames;
};

static sepglow_status finish_into_items(const struct paging *p, const sepglow_style *style,
                                        const sepglow_sprite *sprites, sepglow_error *error)
{
    /* Pixel art is baked at its own size, and enlarged only now. */
    float scale = style->picture.scale / style->layers->recipe.resolution;
    for (size_t i = 0; i < p->count; i++) {
        TRY(create_inner_mask(p->context, true, &p->masks[i], error));
        sepglow_item_init(&p->items[i], sizeof *p->items);
        p->items[i].mask = p->masks[i];
        p->items[i].transform[0] = p->items[i].transform[3] = scale;
    }
    return finish_pieces(p->context, style, (struct pieces){sprites, false, p->count}, p->masks,
                         IN_PIXELS, error);
}

/* The planner counts items from the page's first, and knows of no sprite. */
static sepglow_status plan_host_page(const struct paging *p, sepglow_atlas *page, size_t first,
                                     sepglow_error *error)
{
    *page = p->settings;
    sepglow_status status =
        sepglow_atlas_plan(page, p->items + first, p->count - first, p->frames + first, error);
    if (status != SEPGLOW_ERROR_LIMIT)
        return status;
    return FAIL(error, status,
                "sprites[%zu] is %d x %d with its effects, and with its gutter is past the limit "
                "of %d a side: raise atlas.max_size",
                first, p->frames[first].width, p->frames[first].height, page->max_size);
}

static sepglow_status fill_host_page(const struct paging *p, size_t first, size_t *fitted,
                                     sepglow_error *error)
{
    sepglow_atlas planned, page;
    TRY(plan_host_page(p, &planned, first, error));
    page = planned;
    struct callback callback;
    begin_callback(&callback, p->context, error);
    TRY(blame(end_callback(&callback, p->make_page(p->user, &page, first)), "make_page, at sprites",
              first, error));
    planned.texture = page.texture;
    planned.width = page.width;
    planned.height = page.height;
    *fitted = planned.fitted;
    return sepglow_atlas_draw(p->context, &planned, p->items + first, planned.fitted,
                              p->frames + first, error);
}

static sepglow_status fill_host_pages(const struct paging *p, const sepglow_style *style,
                                      const sepglow_sprite *sprites, sepglow_error *error)
{
    if (!p->masks || !p->items)
        return NO_MEMORY(error);
    TRY(finish_into_items(p, style, sprites, error));
    for (size_t first = 0, fitted = 0; first < p->count; first += fitted)
        TRY(fill_host_page(p, first, &fitted, error));
    return SEPGLOW_OK;
}

sepglow_status sepglow_style_fill_atlas(sepglow_context *context, const sepglow_style *style,
                                        const sepglow_sprite *sprites, size_t count,
                                        const sepglow_atlas *settings, sepglow_make_page make_page,
                                        void *user, sepglow_atlas_frame *frames,
                                        sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    TRY(check_style_bake(style, (struct pieces){sprites, false, count}, error));
    struct paging p = {
        .context = context, .make_page = make_page, .user = user, .count = count, .frames = frames};
    sepglow_atlas_init(&p.settings, sizeof p.settings);
    if (settings)
        TRY(read_atlas(&p.settings, settings, error));
    p.settings.size = sizeof p.settings;
    p.settings.texture = 0;
    if (!make_page || (count && !frames))
        return INVALID(error, "%s is NULL", make_page ? "frames" : "make_page");

    p.masks = calloc(count + 1, sizeof(sepglow_mask *));
    p.items = calloc(count + 1, sizeof *p.items);
    sepglow_status status = fill_host_pages(&p, style, sprites, error);
    for (size_t i = 0; p.masks && i < count; i++)
        sepglow_mask_destroy(p.masks[i]);
    free(p.masks);
    free(p.items);
    return status;
}
