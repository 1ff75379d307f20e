/* Draws stacks straight to the screen. */
#include "gpu/bounds.h"
#include "gpu/callback.h"
#include "gpu/stack/flatten.h"
#include "gpu/stack/prepared.h"
#include "style/params.h"

ASSERT_ENDS_WITH(sepglow_stack_item, slice_bottom);

static const sepglow_stack_item default_stack_item = {
    .transform = {1, 0, 0, 1, 0, 0}, .tint = {1, 1, 1, 1}, .breath = 1, .strength = 1};

void sepglow_stack_item_init(sepglow_stack_item *item, size_t size)
{
    export_struct(item, size, &default_stack_item, sizeof default_stack_item);
}

/* ---- Reading ---- */

/* What a stack's item has in common with a mask's is checked as that is. */
static sepglow_status read_place(sepglow_item *place, const sepglow_stack_item *item,
                                 sepglow_error *error)
{
    sepglow_item given = {.size = sizeof given,
                          .intensity = 1,
                          .mask = item->stack->masks[0],
                          .tint = item->tint,
                          .z = item->z,
                          .sliced = item->sliced,
                          .sliced_width = item->sliced_width,
                          .sliced_height = item->sliced_height,
                          .slice_left = item->slice_left,
                          .slice_top = item->slice_top,
                          .slice_right = item->slice_right,
                          .slice_bottom = item->slice_bottom};
    memcpy(given.transform, item->transform, sizeof given.transform);
    TRY(read_item(place, &given, error));
    struct size frame = box_size(item->stack->frame);
    if (place->sliced && !box_is_empty(item->stack->frame) &&
        (place->slice_left + place->slice_right > (float)frame.width ||
         place->slice_top + place->slice_bottom > (float)frame.height))
        return INVALID(error, "the slice borders overlap in a frame of %d x %d", frame.width,
                       frame.height);
    return SEPGLOW_OK;
}

/* What a call has worked out for a style, which the next item with that style need not. */
struct style_memo {
    uint64_t call, shape_digest;
    const sepglow_style *style;
    uint32_t part;
    float strength;
    struct showing shows;
    const sepglow_stack *stack; /* whose frame the paints' ramps span */
    const sepglow_paint *paints[SEPGLOW_MAX_LAYERS];
};

enum { MEMO_BITS = 9, MEMO_COUNT = 1 << MEMO_BITS };

static sepglow_status begin_stack_items(sepglow_context *context, const void *items, size_t count,
                                        sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    if (count && !items)
        return INVALID(error, "items is NULL");
    struct list_room *memos = &context->stacks.memos;
    context->stacks.call++;
    if (memos->data)
        return SEPGLOW_OK;
    TRY(make_list_room(memos, MEMO_COUNT, sizeof(struct style_memo), error));
    memset(memos->data, 0, memos->bytes);
    return SEPGLOW_OK;
}

static struct style_memo *memo_for(const struct stacks *stacks, const struct stack_painting *p,
                                   uint32_t part)
{
    uint64_t key = ((uint64_t)(uintptr_t)p->style ^ p->stack->shape_digest) + part;
    key = (key ^ key >> 13) * 0x9e3779b97f4a7c15u;
    return (struct style_memo *)stacks->memos.data + (key >> (64 - MEMO_BITS));
}

static sepglow_status recall_painting(struct stack_painting *p, uint32_t part,
                                      struct style_memo *memo, uint64_t call, sepglow_error *error)
{
    const sepglow_stack *stack = p->stack;
    bool is_usual = stack->baked && !box_is_empty(stack->frame);
    if (is_usual && memo->call == call && memo->style == p->style && memo->part == part &&
        memo->strength == p->strength && memo->shape_digest == stack->shape_digest) {
        p->shows = memo->shows;
        return SEPGLOW_OK;
    }
    TRY(start_painting(p, part, error));
    *memo = (struct style_memo){is_usual ? call : 0, stack->shape_digest, p->style, part,
                                p->strength,         .shows = p->shows};
    return SEPGLOW_OK;
}

/* With no context, the stack may be of any, and *memo must point to one. */
static sepglow_status read_stack_item(struct stack_painting *p, struct style_memo **memo,
                                      const sepglow_context *context, const void *theirs,
                                      sepglow_error *error)
{
    sepglow_stack_item item = default_stack_item;
    TRY(import_struct(&item, sizeof item, theirs, "item", error));
    if (!item.stack || !item.style)
        return INVALID(error, "item.%s is NULL", item.stack ? "style" : "stack");
    if (context && item.stack->context != context)
        return INVALID(error, "item.stack belongs to another context");
    TRY(check_enum(item.part, SEPGLOW_PART_OVER, "item.part", error));
    TRY(clamp_range(&item.breath, 1, "item.breath", error));
    TRY(clamp_range(&item.strength, 1, "item.strength", error));
    TRY(read_place(&p->place, &item, error));
    p->stack = item.stack;
    p->style = item.style;
    p->breath = item.breath;
    p->strength = item.strength;
    if (context)
        *memo = memo_for(&context->stacks, p, item.part);
    TRY(recall_painting(p, item.part, *memo, context ? context->stacks.call : 1, error));
    sepglow_color own = p->shows.tint, *tint = &p->place.tint;
    *tint = (sepglow_color){tint->r * own.r, tint->g * own.g, tint->b * own.b, tint->a * own.a};
    return SEPGLOW_OK;
}

/* An item whose transform starts at the corner of the stack's frame. */
static sepglow_item place_at_corner(const struct stack_painting *p)
{
    sepglow_item place = p->place;
    float *t = place.transform;
    double x = p->stack->frame.x0, y = p->stack->frame.y0;
    t[4] = (float)(t[4] + t[0] * x + t[2] * y);
    t[5] = (float)(t[5] + t[1] * x + t[3] * y);
    return place;
}

/* ---- Bounds ---- */

sepglow_status sepglow_stack_item_bounds(const sepglow_stack_item *item, sepglow_rect *bounds,
                                         sepglow_error *error)
{
    struct stack_painting p;
    struct style_memo *memo = &(struct style_memo){0};
    TRY(read_stack_item(&p, &memo, NULL, item, error));
    if (!bounds)
        return INVALID(error, "bounds is NULL");
    sepglow_item place = place_at_corner(&p);
    struct box all = {0};
    for (size_t i = 0; i < p.style->layer_count; i++) {
        bool is_outer = p.shows.outer >> i & 1;
        if (!is_outer && (i > 0 || !p.shows.face))
            continue;
        sepglow_paint paint = p.style->layers[i].paint;
        paint.sprite_mode = is_outer ? SEPGLOW_SPRITE_SHOW : SEPGLOW_SPRITE_OVERLAY;
        sepglow_item one = layer_item(&p, i, &place, &paint);
        struct footprint footprint;
        TRY(measure_item(&footprint, NULL, &one, 1, error));
        if (!box_is_empty(footprint.box))
            all = box_is_empty(all) ? footprint.box : box_union(all, footprint.box);
    }
    *bounds = box_rect(all);
    return SEPGLOW_OK;
}

/* ---- Preparing ---- */

/* Sees that the item has its picture, or else adds one to the lists of those to be flattened. */
static sepglow_status ask_for_picture(sepglow_context *context, const void *item, size_t *missing,
                                      sepglow_error *error)
{
    struct stacks *stacks = &context->stacks;
    struct stack_painting p, part;
    struct style_memo *memo;
    TRY(read_stack_item(&p, &memo, context, item, error));
    if (p.place.tint.a == 0 || !needs_picture(&p))
        return SEPGLOW_OK;
    uint64_t digest = describe_picture(&part, &p);
    struct prepared *picture = find_picture(p.stack, digest);
    if (!picture) {
        TRY(refuse_in_callback(context, error));
        TRY(make_list_room(&stacks->paintings, *missing + 1, sizeof part, error));
        TRY(make_list_room(&stacks->mask_list, *missing + 1, sizeof(sepglow_mask *), error));
        TRY(take_picture(p.stack, &picture, error));
        picture->digest = digest;
        ((struct stack_painting *)stacks->paintings.data)[*missing] = part;
        ((sepglow_mask **)stacks->mask_list.data)[(*missing)++] = picture->mask;
    }
    picture->round = stacks->round;
    picture->was_drawn = false;
    return SEPGLOW_OK;
}

static void forget_pictures(const struct stack_painting *paintings, sepglow_mask *const *masks,
                            size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (struct prepared *p = paintings[i].stack->pictures; p; p = p->next)
            if (p->mask == masks[i])
                p->digest = 0;
}

sepglow_status sepglow_stack_prepare(sepglow_context *context, const sepglow_stack_item *items,
                                     size_t count, sepglow_error *error)
{
    TRY(begin_stack_items(context, items, count, error));
    struct stacks *stacks = &context->stacks;
    stacks->round += stacks->has_drawn;
    stacks->has_drawn = false;
    size_t missing = 0;
    sepglow_status status = SEPGLOW_OK;
    for (size_t i = 0; i < count && status == SEPGLOW_OK; i++)
        status = blame(ask_for_picture(context, array_element(items, i), &missing, error), "items",
                       i, error);
    if (status == SEPGLOW_OK)
        status = flatten_paintings(context, stacks->paintings.data, stacks->mask_list.data, missing,
                                   IN_PIXELS, error);
    if (status != SEPGLOW_OK)
        forget_pictures(stacks->paintings.data, stacks->mask_list.data, missing);
    return status;
}

/* ---- Drawing ---- */

static sepglow_status add_layer_quads(struct quads *quads, const struct stack_painting *p,
                                      const sepglow_item *place, struct style_memo *memo,
                                      sepglow_error *error)
{
    if (p->shows.has_ramps && memo->stack != p->stack)
        memset(memo->paints, 0, sizeof memo->paints);
    memo->stack = p->stack;
    unsigned layers = layers_with_items(p);
    for (size_t i = p->style->layer_count; i-- > 0;) {
        if (!(layers >> i & 1))
            continue;
        if (!memo->paints[i])
            memo->paints[i] = paint_of_item(&quads->paints, p, i, false);
        sepglow_item item = layer_item(p, i, place, memo->paints[i]);
        TRY(item.paint ? add_stack_quad(quads, &item, error) : NO_MEMORY(error));
    }
    return SEPGLOW_OK;
}

static sepglow_status add_picture_quad(struct quads *quads, const struct stack_painting *p,
                                       sepglow_item item, sepglow_error *error)
{
    struct stack_painting part;
    struct prepared *picture = find_picture(p->stack, describe_picture(&part, p));
    if (!picture)
        return INVALID(error, "it needs a framebuffer: call sepglow_stack_prepare() with it first, "
                              "and again whenever it changes");
    picture->was_drawn = true;
    item.mask = picture->mask;
    item.sliced = false; /* the picture is already stretched */
    for (int i = 0; i < 4; i++)
        item.transform[i] /= part.resolution;
    return add_stack_quad(quads, &item, error);
}

static sepglow_status add_item_quads(sepglow_context *context, const void *item,
                                     sepglow_error *error)
{
    struct quads *quads = &context->stacks.quads;
    struct stack_painting p;
    struct style_memo *memo;
    TRY(read_stack_item(&p, &memo, context, item, error));
    if (p.place.tint.a == 0)
        return SEPGLOW_OK;
    sepglow_item place = place_at_corner(&p);
    if (!needs_whole_picture(&p))
        TRY(add_layer_quads(quads, &p, &place, memo, error));
    return needs_picture(&p) ? add_picture_quad(quads, &p, place, error) : SEPGLOW_OK;
}

sepglow_status sepglow_stack_draw(sepglow_context *context, const sepglow_target *target,
                                  const sepglow_stack_item *items, size_t count,
                                  sepglow_error *error)
{
    TRY(begin_stack_items(context, items, count, error));
    sepglow_target read;
    TRY(read_target(&read, target, error));
    if (read.mode != SEPGLOW_MODE_BLEND && read.mode != SEPGLOW_MODE_ERASE)
        return INVALID(error, "a stack's layers cannot replace what they are drawn on: for this "
                              "target.mode, flatten it and draw the mask");
    struct quads *quads = &context->stacks.quads;
    empty_quads(quads);
    for (size_t i = 0; i < count; i++)
        TRY(blame(add_item_quads(context, array_element(items, i), error), "items", i, error));
    context->stacks.has_drawn = true;
    return draw_in_manner(context, (struct manner){false, COMPILE_PLAIN, TIER_LEAN, FOR_ANY_TARGET},
                          target, quads->items.data, quads->count, error);
}
