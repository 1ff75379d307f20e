#include "gpu/bake/survey.h"

#include "gpu/bake/passes.h"
#include "gpu/bake/peak.h"

/* With fewer 8-bit steps to a pixel, a chisel would show them. */
enum { FEWEST_STEPS = 9 };

/* False if the two are too far apart for one field. */
static bool join_need(struct search *search, const struct search *need)
{
    struct distance both = {fmaxf(search->range.outside, need->range.outside),
                            fmaxf(search->range.inside, need->range.inside), 0};
    if (!same_silhouette(search, need) || needs_far_field(both) ||
        (both.outside + both.inside) * FEWEST_STEPS > 255)
        return false;
    search->range = both;
    return true;
}

/* A dilation's own search is much cheaper than one for the distance. So the needs that are in full
 * come first, and the others join only if there is one of those. */
struct survey_plan plan_survey(struct lowered *lowered, const struct style_layer *layers,
                               size_t layer_count, bool highp)
{
    struct survey_plan plan = {0};
    uint64_t served = 0; /* a bit for each layer */
    for (int in_full = 1; in_full >= 0 && layer_count > 1 && (in_full || served); in_full--) {
        for (size_t l = 0; l < layer_count; l++) {
            lower_layer(lowered, &layers[l], NULL, highp);
            for (int i = 0; i < lowered->need_count; i++) {
                const struct search *need = &lowered->needs[i];
                if (!served)
                    plan.search.silhouette = need->silhouette;
                if (need->in_full == in_full && join_need(&plan.search, need))
                    served |= (uint64_t)1 << l % 64;
            }
        }
    }
    plan.searches = (served & (served - 1)) != 0;
    for (size_t l = 0; l < layer_count; l++)
        plan.finds_peak |= layers[l].follows_peak;

    /* A whole number of steps to a pixel keeps bands off a straight edge's chisel. */
    struct distance *range = &plan.search.range;
    if (plan.searches) {
        float total = 255 / floorf(255 / (range->outside + range->inside));
        *(range->inside < range->outside ? &range->inside : &range->outside) +=
            fmaxf(total - range->outside - range->inside, 0);
    }
    return plan;
}

void start_survey(struct survey *survey, const sepglow_mask *mask)
{
    survey->search = (sepglow_mask){.frame = mask->frame,
                                    .sprite = mask->sprite,
                                    .source = mask->source,
                                    .look.kept = true, /* so its field goes to its field_slot */
                                    .survey = survey};
}

/* The peak lies above the field. */
static void measure_survey(void *user, const sepglow_mask *mask,
                           struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    struct size field = box_size(mask->fields[0].box);
    cells[SURVEY_TEXTURE] = (struct size){MAX(field.width, 1), field.height + 1};
}

sepglow_status make_surveys(struct store *store, struct lowered *lowered,
                            const struct survey_plan *plan, sepglow_mask *const *searches,
                            size_t *count, sepglow_error *error)
{
    if (plan->searches) {
        lower_search(lowered, &plan->search, store->runner->gl.highp);
        for (size_t i = 0; i < *count; i++)
            size_fields(searches[i]->fields, lowered, searches[i]->source.size);
    }
    struct chunk chunk;
    TRY(start_chunk(&chunk, store, searches, *count, measure_survey, NULL, error));
    *count = chunk.count;
    struct page page = {.surface = store->scratch[SURVEY_TEXTURE]};
    for (size_t i = 0; i < *count; i++)
        searches[i]->field_slot =
            (struct slot){.page = &page, .x = searches[i]->cell_x, .y = searches[i]->cell_y + 1};
    sepglow_status status =
        plan->finds_peak ? plan_peaks(store, searches, *count, error) : SEPGLOW_OK;
    if (status == SEPGLOW_OK && plan->searches)
        status = plan_fields(store, lowered, searches, *count, error);
    for (size_t i = 0; i < *count; i++)
        searches[i]->field_slot.page = NULL;
    return status;
}
