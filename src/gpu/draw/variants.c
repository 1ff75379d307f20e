#include "gpu/draw/variants.h"

#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"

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

const struct program *const *find_variants(struct programs *programs,
                                           const struct program_key *stored)
{
    /* Mostly the stored key is itself the first program's. */
    const struct program *first = find_program(programs, stored);
    if (!first) {
        struct program_key key = variant_key(stored, TIER_LEAN, false);
        struct input_layout layout;
        first = find_program(programs, &key);
        if (!first && fit_variant(&key, &layout, &programs->gpu))
            first = find_program(programs, &key);
    }
    return first && first->variants[0] ? first->variants : NULL;
}

sepglow_status require_variants(struct programs *programs, const struct program_key *stored,
                                const struct program *const **variants, sepglow_error *error)
{
    const struct program *const *found = find_variants(programs, stored);
    if (!found) {
        const struct program *made[MAX_VARIANTS] = {NULL};
        for (int i = 0; i < UNTINTED_VARIANT; i++) {
            struct program_key general = variant_key(stored, (enum tier)(i / 2), false);
            struct program_key key = variant_key(stored, (enum tier)(i / 2), i % 2);
            struct input_layout layout;
            bool fits = fit_variant(&general, &layout, &programs->gpu);
            key.options = general.options;
            if (fits || i == 0)
                TRY(require_program(programs, &key, &made[i], error));
        }
        struct program_key untinted = made[variant_index(TIER_LEAN, true)]->key;
        untinted.options |= stored->kept.in_use ? COMPOSITE_UNTINTED : 0;
        TRY(require_program(programs, &untinted, &made[UNTINTED_VARIANT], error));
        found = memcpy(find_program(programs, &made[0]->key)->variants, made, sizeof made);
    }
    if (variants)
        *variants = found;
    return SEPGLOW_OK;
}
