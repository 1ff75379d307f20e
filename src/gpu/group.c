/* A group is a drawing whose callback draws items. */
#include "gpu/bounds.h"
#include "gpu/drawings.h"
#include "gpu/light.h"

struct group {
    sepglow_context *context;
    const sepglow_item *items;
    size_t count;
    float resolution;
    uint64_t textures; /* a digest of those that the items read */
    sepglow_drawing drawing;
    sepglow_error *error;
};

static sepglow_status draw_group(void *user, const sepglow_target *given)
{
    /* With sides that are powers of two the matrix is exact, however far from the origin the items
     * lie. The scissor box still clips them. */
    const struct group *group = user;
    int limit = group->context->runner.gl.max_size;
    sepglow_rect viewport = given->viewport;
    viewport.width = MIN(power_of_two_from(viewport.width), limit);
    viewport.height = MIN(power_of_two_from(viewport.height), limit);
    sepglow_target target = target_at(viewport, group->drawing.bounds, group->resolution);
    /* A group may be baked in every frame, and then no later paint must wait for a program. */
    return draw_in_manner(group->context,
                          (struct manner){true, COMPILE_ALL, TIER_LEAN, FOR_ANY_TARGET}, &target,
                          group->items, group->count, group->error);
}

/* Whether an item reads a texture of the host's, other than the one that was last read. */
static bool reads_another_texture(const struct footprint *item, uint32_t *last)
{
    const sepglow_mask *mask = item->item.mask;
    if (box_is_empty(item->box) || (mask && mask->look.kept) || item->sprite.texture == *last)
        return false;
    *last = item->sprite.texture;
    return true;
}

/* Finds the whole texels that the items cover, and the filter that they call for. */
static sepglow_status survey_group(struct group *group, sepglow_error *error)
{
    struct box all = {0};
    uint32_t filter = SEPGLOW_FILTER_NEAREST, texture = 0;
    for (size_t i = 0; i < group->count; i++) {
        struct footprint item;
        TRY(blame(measure_item(&item, group->context, array_element(group->items, i),
                               group->resolution, error),
                  "items", i, error));
        if (box_is_empty(item.box))
            continue;
        all = box_is_empty(all) ? item.box : box_union(all, item.box);
        if (filter != SEPGLOW_FILTER_MIPMAP && item.sprite.filter != SEPGLOW_FILTER_NEAREST)
            filter = item.sprite.filter;
        if (reads_another_texture(&item, &texture))
            group->textures = digest_texture(group->textures, &item.sprite);
        group->drawing.linear_light |= item.item.mask && item.item.mask->linear;
    }
    group->drawing.bounds = box_rect(all);
    group->drawing.filter = filter;
    return SEPGLOW_OK;
}

static sepglow_status ask_about_textures(const struct group *group, bool *any_srgb,
                                         sepglow_error *error)
{
    uint32_t texture = 0;
    *any_srgb = false;
    for (size_t i = 0; i < group->count && !*any_srgb; i++) {
        struct footprint item;
        TRY(measure_item(&item, NULL, array_element(group->items, i), group->resolution, error));
        if (reads_another_texture(&item, &texture))
            TRY(ask_if_srgb(&group->context->runner.gl, &item.sprite, any_srgb, error));
    }
    return SEPGLOW_OK;
}

/* A group is in linear light if any of its items is. */
static sepglow_status find_group_light(struct group *group, sepglow_mask *mask,
                                       sepglow_error *error)
{
    if (!group->textures || !group->context->runner.gl.srgb_format)
        return SEPGLOW_OK;
    if (group->textures != mask->light.textures) {
        struct light_memo learnt = {group->textures, false};
        TRY(ask_about_textures(group, &learnt.any_srgb, error));
        mask->light = learnt;
    }
    group->drawing.linear_light |= mask->light.any_srgb;
    return SEPGLOW_OK;
}

static sepglow_status bake_group(struct group *group, const sepglow_recipe *recipe,
                                 sepglow_mask *mask, sepglow_error *error)
{
    struct drawings one = {.batch = {.context = group->context, .masks = &mask, .count = 1},
                           .array = &group->drawing,
                           .is_group = true,
                           .snug = true};
    TRY(read_keeping_recipe(&one.batch, recipe, error));
    if (group->count > SEPGLOW_MAX_GROUP_ITEMS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "the group has %zu items, past the limit of %d",
                    group->count, SEPGLOW_MAX_GROUP_ITEMS);
    if (group->count && !group->items)
        return INVALID(error, "items is NULL");
    group->resolution = one.batch.recipe.resolution;
    group->drawing =
        (sepglow_drawing){.size = sizeof(sepglow_drawing), .draw = draw_group, .user = group};
    TRY(survey_group(group, error));
    TRY(find_group_light(group, mask, error));
    return bake_drawings(&one, error);
}

sepglow_status sepglow_bake_group(sepglow_context *context, const sepglow_recipe *recipe,
                                  const sepglow_item *items, size_t count, sepglow_mask *mask,
                                  sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    if (!mask || mask->context != context)
        return INVALID(error, "mask is not a mask of this context");
    struct group group = {.context = context, .items = items, .count = count, .error = error};
    sepglow_status status = bake_group(&group, recipe, mask, error);
    mask->baked = status == SEPGLOW_OK;
    return status;
}
