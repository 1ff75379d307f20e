#include "gpu/bake/passes.h"

#include "gpu/bake/layout.h"
#include "gpu/bake/survey.h"
#include "gpu/effect/gaussian.h"
#include "gpu/pack/sprite.h"

/* ---- The stage: an enlarged copy of the sprite, which the chains then start from ---- */

static bool is_staged(const sepglow_mask *mask)
{
    return mask->source.scale != 1;
}

static sepglow_sprite chain_source(const sepglow_mask *mask, const struct surface *stage)
{
    if (!is_staged(mask))
        return mask->sprite;
    return (sepglow_sprite){.texture = stage->texture,
                            .texture_width = stage->size.width,
                            .texture_height = stage->size.height,
                            .x = mask->cell_x,
                            .y = mask->cell_y,
                            .width = mask->source.size.width,
                            .height = mask->source.size.height,
                            .premultiplied = true};
}

static bool reads_sprite(const struct lowered *lowered)
{
    for (const struct chain *chain = lowered->chains; chain < lowered->chains + lowered->count;
         chain++)
        for (const struct step *step = chain->steps; step < chain->steps + chain->count; step++)
            if (step->reads == READS_ALPHA || step->reads == READS_COLOR)
                return true;
    return false;
}

static struct program_key stage_key(const struct lowered *lowered, const sepglow_mask *mask,
                                    bool highp)
{
    /* Most chains need only alpha, which takes one sample whether premultiplied or not. */
    bool colored = false;
    for (int c = 0; c < lowered->count; c++)
        colored |= lowered->chains[c].steps[0].reads == READS_COLOR;
    sepglow_sprite sprite = mask->sprite;
    if (!colored && sprite.channels != SEPGLOW_CHANNELS_RED)
        sprite.channels = SEPGLOW_CHANNELS_ALPHA;
    return (struct program_key){.shader = color_shader(),
                                .options = COLOR_STEADY,
                                .sprite = key_for_sprite(&sprite, highp, false)};
}

static sepglow_status plan_stage(const struct chunk *chunk, const struct lowered *lowered,
                                 sepglow_error *error)
{
    struct runner *runner = chunk->store->runner;
    struct size clear = chunk->extents[STAGE_TEXTURE];
    runner->plan.passes += clear.width > 0;
    for (size_t i = 0; i < chunk->count; i++) {
        const sepglow_mask *mask = chunk->masks[i];
        if (!has_pixels(mask) || !is_staged(mask))
            continue;
        struct program_key key = stage_key(lowered, mask, runner->gl.highp);
        struct setup setup = {
            .sources = {sprite_binding(&mask->sprite, filter_for_key(key.sprite))},
            .output = chunk->store->scratch[STAGE_TEXTURE]};
        TRY(require_program(&runner->programs, &key, &setup.program, error));
        plan_call(&runner->plan, &setup, clear);
        clear.width = 0;

        struct lanes lanes;
        begin_lanes(&lanes, &setup.program->layout);
        put_origin(&lanes, mask->cell_x, mask->cell_y);
        put_sprite(&lanes, &mask->sprite, pixels_to_sprite(mask));
        plan_box(&runner->plan, &lanes, box_at(0, 0, mask->source.size),
                 sprite_samples(key.sprite));
    }
    return SEPGLOW_OK;
}

/* ---- One step of one mask. Its quads are in the texels of the picture that it writes. ---- */

struct job {
    const struct chain *chain;
    const struct step *step;
    const struct setup *setup;
    const sepglow_mask *mask;
    const struct chain_layout *layout;
    struct lanes lanes;
};

static struct program_key step_key(const struct step *step, const sepglow_sprite *source,
                                   bool highp)
{
    struct program_key key = step->key;
    if (step->reads == READS_ALPHA && source->channels == SEPGLOW_CHANNELS_RED)
        key.sprite.channels = SEPGLOW_CHANNELS_RED;
    if (step->reads == READS_COLOR) {
        sepglow_sprite smooth = *source;
        smooth.filter = SEPGLOW_FILTER_LINEAR;
        smooth.solid_edges = false;
        key.sprite = key_for_sprite(&smooth, highp, !step->linear);
    }
    return key;
}

/* Puts where an earlier step's picture is read, `shift` pixels further left. */
static void put_step_place(struct job *j, enum input input, int index, int unit, int shift)
{
    const struct step *from = &j->chain->steps[index];
    struct box stored = j->layout->stored[index];
    struct size texture = j->setup->sources[unit].size;
    struct slope x = {-(float)shift / (float)from->pitch_x,
                      (float)j->step->pitch_x / (float)from->pitch_x, 0};
    struct slope y = {0, 0, (float)j->step->pitch_y / (float)from->pitch_y};
    put_pair(&j->lanes, lane_of(&j->lanes, input),
             rescaled(x, (float)(j->mask->cell_x - stored.x0), 1 / (float)texture.width),
             rescaled(y, (float)(j->mask->cell_y - stored.y0), 1 / (float)texture.height));
}

/* Where the chain's source has its corner, in the mask's pixels. A stage holds all of those. */
static struct point source_corner(const struct job *j)
{
    const struct mask_source *source = &j->mask->source;
    bool moved = !is_staged(j->mask);
    return (struct point){(float)(j->chain->shift_x + moved * source->corner.x),
                          (float)(j->chain->shift_y + moved * source->corner.y)};
}

/* How far right of a texel the pixel in one of its channels lies. */
static float channel_offset(const struct job *j, int channel)
{
    return j->step->packed ? (float)(channel * j->mask->fields[j->chain->field].strip)
                           : (float)channel - 1.5f;
}

/* FRAME_INPUTS */
static void put_frame(struct job *j, const sepglow_sprite *source)
{
    struct lanes *lanes = &j->lanes;
    struct point corner = source_corner(j);
    float half_width = (float)source->width / 2, half_height = (float)source->height / 2;
    for (int c = 0; c < 4; c++)
        put_slope(lanes, lane_of(lanes, INPUT_COLUMNS) + c,
                  (struct slope){channel_offset(j, c) - corner.x - half_width,
                                 (float)j->step->pitch_x, 0});
    int row = lane_of(lanes, INPUT_ROW);
    put_slope(lanes, row, (struct slope){-corner.y - half_height, 0, (float)j->step->pitch_y});
    put_values(lanes, row + 1, (const float[]){half_width + 0.5f, half_height + 0.5f}, 2);
}

/* The other inputs of gather.frag. */
static void put_gather(struct job *j, const sepglow_sprite *source)
{
    struct lanes *lanes = &j->lanes;
    struct point corner = source_corner(j);
    float pitch_x = (float)j->step->pitch_x, pitch_y = (float)j->step->pitch_y;
    struct stored at = {0};
    for (int c = 0; c < 4; c++) {
        at =
            stored_point(source, (struct mapping){1, {channel_offset(j, c) - corner.x, -corner.y}});
        at.x = (struct slope){at.x.at, at.x.right * pitch_x, at.x.down * pitch_y};
        at.y = (struct slope){at.y.at, at.y.right * pitch_x, at.y.down * pitch_y};
        put_uv(lanes, lane_of(lanes, c < 2 ? INPUT_UV01 : INPUT_UV23) + 2 * (c % 2), source, at);
    }
    int limits = lane_of(lanes, INPUT_LIMITS);
    put_uv(lanes, limits, source, (struct stored){.x.at = 0.5f, .y.at = 0.5f});
    put_uv(lanes, limits + 2, source,
           (struct stored){.x.at = at.size.x - 0.5f, .y.at = at.size.y - 0.5f});
}

/* The inputs of remap.frag, as it reads the survey's field. */
static void put_recall(struct job *j)
{
    struct lanes *lanes = &j->lanes;
    const sepglow_mask *search = &j->mask->survey->search;
    const struct field *field = &search->fields[0];
    struct size texture = j->setup->sources[0].size;
    float strip = (float)field->strip, x = 1 / (float)texture.width, y = 1 / (float)texture.height;
    int left = j->chain->shift_x + j->mask->source.corner.x + field->start + 2 * field->strip;
    int top = j->chain->shift_y + j->mask->source.corner.y + field->box.y0;
    for (int c = 0; c < 4; c++)
        put_slope(lanes, lane_of(lanes, INPUT_COLUMNS) + c,
                  (struct slope){(channel_offset(j, c) - (float)left) / strip, 1 / strip, 0});
    struct region r = box_region(box_at(search->field_slot.x + field->start - field->box.x0,
                                        search->field_slot.y, box_size(field->box)));
    int row = lane_of(lanes, INPUT_ROW);
    put_slope(lanes, row, (struct slope){(r.y0 - (float)top) * y, 0, y});
    put_values(lanes, row + 1, (const float[]){r.x0 * x, strip * x}, 2);
    put_values(lanes, lane_of(lanes, INPUT_LIMITS),
               (const float[]){0, (r.y0 + 0.5f) * y, 0, (r.y1 - 0.5f) * y}, 4);
}

static void put_peak(struct job *j)
{
    struct size texture = j->setup->sources[1].size;
    struct box peak = peak_texel(j->mask->survey);
    put_values(&j->lanes, lane_of(&j->lanes, INPUT_SECOND_AT),
               (const float[]){((float)peak.x0 + 0.5f) / (float)texture.width,
                               ((float)peak.y0 + 0.5f) / (float)texture.height},
               2);
}

/* Unpacking takes a quad for each strip. */
static void plan_strips(struct plan *plan, struct job *j, struct box box)
{
    const struct field *field = &j->mask->fields[j->chain->field];
    for (int c = 0; c < 4; c++) {
        int left = (field->start + c * field->strip) / j->step->pitch_x;
        int right = left + field->strip / j->step->pitch_x;
        struct box part = {MAX(box.x0, left), box.y0, MIN(box.x1, right), box.y1};
        put_step_place(j, INPUT_AT, j->step->input, 0, c * field->strip);
        float channel[4] = {0};
        channel[c] = 1;
        put_values(&j->lanes, lane_of(&j->lanes, INPUT_STRIP), channel, 4);
        if (!box_is_empty(part))
            plan_box(plan, &j->lanes, part, j->step->samples);
    }
}

static void plan_job(struct plan *plan, struct job *j, const sepglow_sprite *source)
{
    const struct step *step = j->step;
    const sepglow_mask *mask = j->mask;
    ptrdiff_t index = step - j->chain->steps;
    struct box stored = j->layout->stored[index], drawn = j->layout->drawn[index];
    begin_lanes(&j->lanes, &j->setup->program->layout);
    if (step->field == NO_FIELD)
        put_origin(&j->lanes, mask->cell_x - stored.x0, mask->cell_y - stored.y0);
    else
        put_origin(&j->lanes, fields_slot(mask)->x + mask->fields[step->field].x - stored.x0,
                   fields_slot(mask)->y + mask->fields[step->field].y - stored.y0);
    if (step->second != NO_STEP)
        put_step_place(j, INPUT_SECOND_AT, step->second, 1, 0);
    if (step->reads_peak)
        put_peak(j);
    if (step->reads != READS_SURVEY && has_input(j->lanes.layout, INPUT_COLUMNS))
        put_frame(j, source);

    int samples = step->samples;
    if (step->reads == READS_SURVEY) {
        put_recall(j);
    } else if (step->reads == READS_ALPHA) {
        put_gather(j, source);
    } else if (step->reads == READS_COLOR) {
        struct point corner = source_corner(j);
        put_sprite(&j->lanes, source,
                   (struct mapping){(float)step->pitch_x, {-corner.x, -corner.y}});
        samples = sprite_samples(j->setup->program->key.sprite);
    } else if (j->chain->steps[step->input].packed && !step->packed) {
        plan_strips(plan, j, drawn);
        return;
    } else {
        /* A step that packs must know how far apart the strips are. */
        put_step_place(j, INPUT_AT, step->input, 0, 0);
        j->lanes.at[lane_of(&j->lanes, INPUT_STRIP)] = (float)mask->fields[j->chain->field].strip /
                                                       (float)j->chain->steps[step->input].pitch_x;
    }
    plan_box(plan, &j->lanes, drawn, samples);
}

/* ---- Chunks ---- */

/* The sprites of a batch often have one size, so the last layout is kept. */
struct layouts {
    const struct lowered *lowered;
    struct size sources[MAX_CHAINS];
    struct chain_layout chains[MAX_CHAINS];
};

static const struct chain_layout *layout_of(struct layouts *cache, int c, const sepglow_mask *mask)
{
    if (!same_size(mask->source.size, cache->sources[c]))
        lay_out_chain(&cache->chains[c], &cache->lowered->chains[c], mask->fields,
                      mask->source.size, false);
    cache->sources[c] = mask->source.size;
    return &cache->chains[c];
}

static void measure_chains(void *user, const sepglow_mask *mask,
                           struct size cells[SCRATCH_TEXTURES])
{
    struct layouts *cache = user;
    for (int c = 0; c < cache->lowered->count; c++)
        for (int i = 0; i < WORK_TEXTURES; i++)
            cells[i] = size_max(cells[i], layout_of(cache, c, mask)->cells[i]);
    if (is_staged(mask))
        cells[STAGE_TEXTURE] = mask->source.size;
}

static sepglow_status step_setup(struct setup *setup, struct store *store,
                                 const struct chain *chain, const struct step *step,
                                 const sepglow_mask *mask, sepglow_error *error)
{
    sepglow_sprite source = chain_source(mask, &store->scratch[STAGE_TEXTURE]);
    struct program_key key = step_key(step, &source, store->runner->gl.highp);
    bool to_page = step->field != NO_FIELD;
    *setup = (struct setup){.arguments = step->arguments,
                            .output = to_page ? fields_slot(mask)->page->surface
                                              : store->scratch[step->texture],
                            .blend = step->multiplies ? BLEND_MULTIPLY : BLEND_NONE};
    if (step->reads == READS_STEP)
        setup->sources[0] =
            surface_binding(&store->scratch[chain->steps[step->input].texture], step->linear);
    else if (step->reads == READS_SURVEY)
        setup->sources[0] = surface_binding(&store->scratch[SURVEY_TEXTURE], false);
    else if (step->reads == READS_ALPHA)
        setup->sources[0] = sprite_binding(&source, step->linear ? FILTER_LINEAR : FILTER_NEAREST);
    else
        setup->sources[0] = sprite_binding(&source, filter_for_key(key.sprite));
    if (step->second != NO_STEP)
        setup->sources[1] =
            surface_binding(&store->scratch[chain->steps[step->second].texture], false);
    if (step->reads_peak)
        setup->sources[1] = surface_binding(&store->scratch[SURVEY_TEXTURE], false);
    return require_program(&store->runner->programs, &key, &setup->program, error);
}

/* Whether two masks can share the draw call of this step. */
static bool share_step(const struct step *step, const sepglow_mask *a, const sepglow_mask *b)
{
    if (step->field != NO_FIELD)
        return fields_slot(a)->page == fields_slot(b)->page;
    return step->reads == READS_STEP || step->reads == READS_SURVEY || is_staged(a) ||
           (a->sprite.texture == b->sprite.texture && a->sprite.channels == b->sprite.channels &&
            a->sprite.premultiplied == b->sprite.premultiplied);
}

static sepglow_status plan_step(const struct chunk *chunk, struct layouts *cache, int c,
                                const struct step *step, sepglow_error *error)
{
    struct plan *plan = &chunk->store->runner->plan;
    struct setup setup;
    struct job j = {.chain = &cache->lowered->chains[c], .step = step, .setup = &setup};
    bool to_page = step->field != NO_FIELD;
    struct size clear = to_page ? (struct size){0, 0} : chunk->extents[step->texture];
    for (size_t i = 0; i < chunk->count; i++)
        chunk->masks[i]->marked = !has_pixels(chunk->masks[i]);

    for (size_t first = 0; first < chunk->count; first++) {
        const sepglow_mask *leader = chunk->masks[first];
        if (leader->marked)
            continue;
        TRY(step_setup(&setup, chunk->store, j.chain, step, leader, error));
        plan_call(plan, &setup, clear);
        plan->passes += clear.width || to_page;
        clear.width = 0;
        for (size_t i = first; i < chunk->count; i++) {
            sepglow_mask *mask = chunk->masks[i];
            if (mask->marked || !share_step(step, leader, mask))
                continue;
            mask->marked = true;
            j.mask = mask;
            j.layout = layout_of(cache, c, mask);
            sepglow_sprite source = chain_source(mask, &chunk->store->scratch[STAGE_TEXTURE]);
            plan_job(plan, &j, &source);
        }
    }
    return SEPGLOW_OK;
}

sepglow_status plan_fields(struct store *store, const struct lowered *lowered,
                           sepglow_mask *const *masks, size_t count, sepglow_error *error)
{
    struct layouts cache = {.lowered = lowered};
    struct chunk chunk;
    for (size_t done = 0; done < count && lowered->count; done += chunk.count) {
        TRY(start_chunk(&chunk, store, masks + done, count - done, measure_chains, &cache, error));
        if (reads_sprite(lowered))
            TRY(plan_stage(&chunk, lowered, error));
        for (int c = 0; c < lowered->count; c++)
            for (int i = 0; i < lowered->chains[c].count; i++)
                TRY(plan_step(&chunk, &cache, c, &lowered->chains[c].steps[i], error));
    }
    return SEPGLOW_OK;
}

sepglow_status require_field_programs(struct programs *programs, const struct lowered *lowered,
                                      const sepglow_mask *mask, sepglow_error *error)
{
    bool highp = programs->gpu.highp;
    sepglow_sprite source = chain_source(mask, &(struct surface){0});
    struct program_key key = stage_key(lowered, mask, highp);
    if (is_staged(mask) && reads_sprite(lowered))
        TRY(require_program(programs, &key, NULL, error));
    for (const struct chain *chain = lowered->chains; chain < lowered->chains + lowered->count;
         chain++) {
        for (const struct step *step = chain->steps; step < chain->steps + chain->count; step++) {
            key = step_key(step, &source, highp);
            TRY(require_program(programs, &key, NULL, error));
        }
    }
    return SEPGLOW_OK;
}
