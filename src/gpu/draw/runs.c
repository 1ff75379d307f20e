#include "gpu/draw/runs.h"

#include "gpu/draw/variants.h"
#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"

/* Takes the other's part if ours is empty. False if there are two, and they differ. */
static bool merge(void *ours, bool have, const void *other, bool has, size_t size)
{
    if (!have)
        memcpy(ours, other, size);
    return !has || memcmp(ours, other, size) == 0;
}

static bool is_borrowed(const struct program_key *key)
{
    return !key->kept.in_use && field_samples(key) > 0;
}

/* Bare sprites and kept masks read from different texture units, so they mix. */
static bool merge_keys(struct program_key *both, struct program_key other)
{
    if (both->shader != composite_shader() || other.shader != composite_shader())
        return same_key(both, &other);
    if ((both->kept.in_use && is_borrowed(&other)) || (other.kept.in_use && is_borrowed(both)))
        return false;
    uint8_t mipmapped = both->kept.mipmapped | other.kept.mipmapped;
    both->kept.mipmapped = other.kept.mipmapped = mipmapped;
    bool fits =
        merge(&both->sprite, both->sprite.sampling, &other.sprite, other.sprite.sampling,
              sizeof other.sprite) &&
        merge(&both->kept, both->kept.in_use, &other.kept, other.kept.in_use, sizeof other.kept);
    /* An inside stroke is read as live if the outside one is. */
    uint8_t coverages = 0;
    for (int i = 0; i < EFFECT_COUNT && fits; i++) {
        fits = merge(&both->effects[i], has_effect(both, i), &other.effects[i],
                     has_effect(&other, i), sizeof *other.effects);
        if (i == STROKE_EFFECT || i == INSIDE_EFFECT)
            coverages |= (uint8_t)(1 << both->effects[i].coverage);
    }
    return fits && !(coverages >> COVERAGE_EDGES & coverages >> COVERAGE_AS_IS & 1);
}

/* A richer program must not cost the others their shared call. */
static bool shares_well(const struct program_key *stored, enum tier tier, const struct gpu *gpu)
{
    struct program_key key = variant_key(stored, tier, false);
    return key.shader != composite_shader() || colors_travel(&key, gpu);
}

enum joining join_run(struct run *run, const struct drawable *d, enum tier tier,
                      const struct gpu *gpu)
{
    const struct subject *subject = d->subject;
    struct run one = {.stored = d->mask ? d->mask->key
                                        : (struct program_key){.shader = composite_shader(),
                                                               .sprite = subject->sprite},
                      .tier = tier,
                      .reserved = d->mask && d->mask->reserved,
                      .sprite = subject->binding,
                      .page = d->mask ? d->mask->slot.page : NULL,
                      .kinds = {subject->kind}};
    if (!run->stored.shader) {
        *run = one;
        return JOINS_AND_GROWS;
    }

    struct run both = *run;
    both.tier = MAX(run->tier, tier);
    both.reserved |= one.reserved;
    both.page = run->page ? run->page : one.page;
    if ((one.page && one.page != both.page) || !merge_keys(&both.stored, one.stored) ||
        !merge(&both.sprite, both.sprite.texture, &one.sprite, one.sprite.texture,
               sizeof one.sprite))
        return STAYS_APART;
    bool has_more = !same_key(&both.stored, &run->stored);
    bool grows = has_more || both.tier != run->tier;
    if (has_more && both.reserved && !same_key(&both.stored, &one.stored))
        return STAYS_APART;
    if ((grows || !same_key(&both.stored, &one.stored)) &&
        !shares_well(&both.stored, both.tier, gpu))
        return STAYS_APART;

    memcpy(&both.kinds[1], run->kinds, (KNOWN_KINDS - 1) * sizeof *run->kinds);
    both.kinds[0] = subject->kind;
    *run = both;
    return grows ? JOINS_AND_GROWS : JOINS;
}
