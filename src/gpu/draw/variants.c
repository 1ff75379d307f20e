#include "gpu/draw/variants.h"

#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"

#include <stdlib.h>

struct program_key variant_key(const struct program_key *stored, enum tier tier, bool shortcut)
{
    struct program_key key = *stored;
    if (key.shader != composite_shader())
        return key;
    key.tier = (uint8_t)tier;
    key.shortcut = shortcut && (key.kept.mipmapped || !key.kept.in_use);
    /* Only the usual frame gains enough from knowing the radius to have programs for that. */
    bool usual = tier == TIER_LEAN && !has_effect(&key, INNER_EFFECT);
    for (int i = 0; i < EFFECT_COUNT && !usual; i++)
        key.effects[i].encoding = any_radius(key.effects[i].encoding, i);
    return key;
}

bool fit_variant(struct program_key *key, struct input_layout *layout, const struct gpu *gpu)
{
    static const uint8_t sacrifices[] = {0, COMPOSITE_UNIFORM_TINT, COMPOSITE_NEAREST_LEVEL,
                                         COMPOSITE_UNIFORM_TINT | COMPOSITE_NEAREST_LEVEL};
    if (key->shader != composite_shader())
        return lay_out_inputs(layout, key, gpu);
    for (size_t i = 0; i < COUNT_OF(sacrifices); i++) {
        key->options = sacrifices[i];
        if (lay_out_inputs(layout, key, gpu))
            return true;
    }
    return false;
}

static enum tier variant_tier(int index)
{
    return index == UNTINTED_VARIANT ? TIER_LEAN : (enum tier)(index / 2);
}

/* A bit for each variant of the tier. */
static unsigned tier_variants(enum tier tier)
{
    return 1u << variant_index(tier, false) | 1u << variant_index(tier, true) |
           (tier == TIER_LEAN ? 1u << UNTINTED_VARIANT : 0);
}

/* What is found goes to the front of the list, where the next draw will look first. */
static struct variants *find_variants(struct programs *programs, const struct program_key *stored)
{
    struct program_key key = variant_key(stored, TIER_LEAN, false);
    struct variants **link = &programs->variants;
    while (*link && !same_key(&(*link)->key, &key))
        link = &(*link)->next;
    struct variants *found = *link;
    if (found && link != &programs->variants) {
        *link = found->next;
        found->next = programs->variants;
        programs->variants = found;
    }
    return found;
}

static sepglow_status settle_variant(struct programs *programs, struct variants *variants,
                                     int index, sepglow_error *error)
{
    struct program_key general = variant_key(&variants->key, variant_tier(index), false);
    struct program_key key = variant_key(&variants->key, variant_tier(index), index % 2);
    struct input_layout layout;
    if (fit_variant(&general, &layout, &programs->gpu)) {
        bool untinted = index == UNTINTED_VARIANT && key.kept.in_use;
        key.options = general.options | (untinted ? COMPOSITE_UNTINTED : 0);
        TRY(require_program(programs, &key, &variants->programs[index], error));
    }
    variants->settled |= 1u << index;
    return SEPGLOW_OK;
}

/* Leaves the list first in programs->variants. `wanted` has a bit for each variant. */
static sepglow_status settle_variants(struct programs *programs, const struct program_key *stored,
                                      unsigned wanted, sepglow_error *error)
{
    if (!find_variants(programs, stored)) {
        struct variants *made = calloc(1, sizeof *made);
        if (!made)
            return NO_MEMORY(error);
        made->key = variant_key(stored, TIER_LEAN, false);
        made->next = programs->variants;
        programs->variants = made;
    }
    wanted &= ~programs->variants->settled;
    for (int i = 0; wanted >> i; i++)
        if (wanted >> i & 1)
            TRY(settle_variant(programs, programs->variants, i, error));
    return SEPGLOW_OK;
}

const struct program *find_tier(struct programs *programs, const struct program_key *stored,
                                enum tier tier)
{
    const struct variants *variants = find_variants(programs, stored);
    for (int i = 0; variants && i < MAX_VARIANTS; i++)
        if (variant_tier(i) == tier && variants->programs[i])
            return variants->programs[i];
    return NULL;
}

static unsigned variants_to_compile(const struct program_key *stored, int best,
                                    enum compiling compiling)
{
    if (compiling == COMPILE_ALL)
        return (1u << MAX_VARIANTS) - 1;
    if (compiling == COMPILE_USED)
        return 1u << variant_index(variant_tier(best), best % 2);
    unsigned wanted = 1u << variant_index(variant_tier(best), false);
    for (int shortcut = 0; shortcut <= stored->kept.mipmapped; shortcut++)
        wanted |=
            1u << variant_index(TIER_LEAN, shortcut) | 1u << variant_index(TIER_RICH, shortcut);
    return wanted;
}

sepglow_status choose_variant(struct programs *programs, const struct program_key *stored, int best,
                              enum compiling compiling, const struct program **program,
                              sepglow_error *error)
{
    TRY(settle_variants(programs, stored, variants_to_compile(stored, best, compiling), error));
    const int choices[] = {best, variant_index(variant_tier(best), best % 2),
                           variant_index(variant_tier(best), false)};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if ((*program = programs->variants->programs[choices[i]]) != NULL)
            return SEPGLOW_OK;
    return refuse_inputs(&programs->gpu, error);
}

sepglow_status require_variants(struct programs *programs, const struct program_key *stored,
                                enum tier least, sepglow_error *error)
{
    unsigned wanted = 0;
    for (int tier = (int)least; tier <= TIER_FULL; tier++)
        wanted |= tier_variants((enum tier)tier);
    return settle_variants(programs, stored, wanted, error);
}
