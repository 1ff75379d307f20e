#include "plan/passes.h"

#include "plan/composite.h"
#include "plan/params.h"

#include <string.h>

static bool is_staged(const sepglow_mask *mask)
{
    return mask->recipe.resolution != 1;
}

/* The sprites of a batch often have one size, so the last layout is kept. */
typedef struct layout_cache {
    sg_size source;
    sg_layout layout;
} layout_cache;

static const sg_layout *layout_of(layout_cache *cache, const sg_chain *chain,
                                  const sepglow_mask *mask)
{
    sg_size source = mask->source.size;
    if (source.width != cache->source.width || source.height != cache->source.height)
        sg_lay_out_chain(&cache->layout, chain, mask->fields, source);
    cache->source = source;
    return &cache->layout;
}

sg_round sg_make_round(const sg_chain *chain, sepglow_mask *const *masks, size_t count,
                       sg_size room)
{
    sg_round round = {.chain = chain, .masks = masks};
    layout_cache cache = {0};
    int x = 0, y = 0, shelf = 0;
    for (; round.count < count; round.count++) {
        sepglow_mask *mask = masks[round.count];
        sg_size images = layout_of(&cache, chain, mask)->cell;
        sg_size staged = is_staged(mask) ? mask->source.size : (sg_size){0, 0};
        sg_size cell = sg_size_max(images, staged);
        if (x > 0 && x + cell.width > room.width) {
            y += shelf;
            x = shelf = 0;
        }
        if (round.count > 0 && !sg_fits((sg_size){x + cell.width, y + cell.height}, room))
            break;
        mask->cell_x = x;
        mask->cell_y = y;
        round.extents[0] = round.extents[1] =
            sg_size_max(round.extents[0], (sg_size){x + images.width, y + images.height});
        if (is_staged(mask))
            round.extents[SG_SCRATCH_STAGE] = sg_size_max(
                round.extents[SG_SCRATCH_STAGE], (sg_size){x + staged.width, y + staged.height});
        x += cell.width;
        shelf = MAX(shelf, cell.height);
    }
    return round;
}

sg_variant sg_step_variant(const sg_step *step, const sepglow_sprite *sprite, float resolution)
{
    bool red = sg_shader_of(step->variant) == SG_GATHER && resolution == 1 &&
               sprite->channels == SEPGLOW_CHANNELS_RED;
    return step->variant | (red ? SG_RED : 0);
}

/* Only alpha matters in a bake, and that is the same whether premultiplied or not. */
static sepglow_sprite alpha_only(sepglow_sprite sprite)
{
    if (sprite.channels != SEPGLOW_CHANNELS_RED)
        sprite.channels = SEPGLOW_CHANNELS_ALPHA;
    if (sprite.filter == SEPGLOW_FILTER_MIPMAP)
        sprite.filter = SEPGLOW_FILTER_LINEAR;
    return sprite;
}

sg_variant sg_stage_variant(const sepglow_sprite *sprite, bool highp)
{
    sepglow_sprite alpha = alpha_only(*sprite);
    return sg_composite_variant(&alpha, 0, NULL, (sg_manner){.highp = highp});
}

/* Enlarging a sprite is drawing it, bare, into its cell. */
static void plan_stage(sg_plan *plan, const sg_round *round, const sg_surface *stage, bool highp)
{
    plan->passes++;
    for (size_t i = 0; i < round->count; i++) {
        const sepglow_mask *mask = round->masks[i];
        sepglow_sprite sprite = alpha_only(mask->sprite);
        sg_drawable drawable = {sg_default_item, NULL, &sprite, &sg_default_paint};
        /* Whole scales give alphas exactly between two steps. This decides those, so that a
         * mask does not depend on its place in a batch. */
        drawable.item.tint.a = 1 - 1.0f / 2048;
        float *transform = drawable.item.transform;
        transform[0] = transform[3] = mask->recipe.resolution;
        transform[4] = (float)(mask->cell_x + mask->source.margin);
        transform[5] = (float)(mask->cell_y + mask->source.margin);

        sg_setup setup = sg_composite_setup(&drawable, (sg_manner){.highp = highp});
        setup.output = *stage;
        sg_plan_call(plan, &setup, i == 0 ? round->extents[SG_SCRATCH_STAGE] : (sg_size){0, 0});
        sg_plan_composite(plan, &drawable, &setup);
    }
}

/* One step of one mask. */
typedef struct job {
    const sg_step *step, *input;
    const sg_field *field; /* whose strips the images have */
    sepglow_sprite source; /* what a gather step reads */
    int to_x, to_y;        /* where texel 0, 0 of the image lies in the output */
    int from_x, from_y;    /* and that of the previous image in its scratch texture */
    sg_vec4 texel;         /* of that texture */
} job;

static sepglow_sprite source_of(const sepglow_mask *mask, const sg_surface *stage)
{
    if (!is_staged(mask))
        return mask->sprite;
    return (sepglow_sprite){.texture = stage->texture,
                            .texture_width = stage->size.width,
                            .texture_height = stage->size.height,
                            .x = mask->cell_x,
                            .y = mask->cell_y,
                            .width = mask->source.size.width,
                            .height = mask->source.size.height};
}

static sg_point texture_coordinates(const sepglow_sprite *sprite, sg_point stored)
{
    return (sg_point){((float)sprite->x + stored.x) / (float)sprite->texture_width,
                      ((float)sprite->y + stored.y) / (float)sprite->texture_height};
}

/* The attributes of gather.vert after the first, for the pixel at x, y. */
static sg_vec4 *add_gather_attributes(sg_vec4 *out, const job *j, float x, float y)
{
    const sepglow_sprite *source = &j->source;
    float half_width = (float)source->width / 2, half_height = (float)source->height / 2;
    float xs[4];
    sg_point uv[4];
    for (int c = 0; c < 4; c++) {
        float place = x + (j->step->packed ? (float)(c * j->field->strip) : (float)c - 1.5f);
        uv[c] = texture_coordinates(source, sg_stored_point(source, place, y));
        xs[c] = place - half_width;
    }
    *out++ = (sg_vec4){uv[0].x, uv[0].y, uv[1].x, uv[1].y};
    *out++ = (sg_vec4){uv[2].x, uv[2].y, uv[3].x, uv[3].y};
    *out++ = (sg_vec4){xs[0], xs[1], xs[2], xs[3]};
    *out++ = (sg_vec4){y - half_height, half_width + 0.5f, half_height + 0.5f, 0};
    if (j->step->variant & SG_HALVE) {
        sg_point size = sg_stored_size(source);
        sg_point first = texture_coordinates(source, (sg_point){0.5f, 0.5f});
        sg_point last = texture_coordinates(source, (sg_point){size.x - 0.5f, size.y - 0.5f});
        *out++ = (sg_vec4){first.x, first.y, last.x, last.y};
    }
    return out;
}

/* Draws `box`, reading the previous image `shift` pixels further left. */
static void add_quad(sg_plan *plan, const job *j, sg_box box, int shift, sg_vec4 extra)
{
    const sg_step *step = j->step;
    bool gathers = sg_shader_of(step->variant) == SG_GATHER;
    plan->samples += sg_area(sg_box_size(box)) * (uint64_t)step->samples;

    sg_vec4 *out = sg_plan_quad(plan);
    for (int corner = 0; corner < 4; corner++) {
        int column = corner & 1 ? box.x1 : box.x0, row = corner & 2 ? box.y1 : box.y0;
        float x = (float)(column * step->pitch_x - shift), y = (float)(row * step->pitch_y);
        *out++ = (sg_vec4){(float)(j->to_x + column), (float)(j->to_y + row),
                           ((float)j->from_x + x / (float)j->input->pitch_x) * j->texel.x,
                           ((float)j->from_y + y / (float)j->input->pitch_y) * j->texel.y};
        if (gathers)
            out = add_gather_attributes(out, j, x, y);
        else if (step->variant & SG_EXTRA)
            *out++ = extra;
    }
}

static void add_quads(sg_plan *plan, const job *j, sg_box box)
{
    const sg_step *step = j->step;
    int strip = j->field->strip;
    if (!(step->variant & SG_EXTRA)) {
        add_quad(plan, j, box, 0, (sg_vec4){0});
    } else if (step->packed) { /* it packs, and must know how far apart the strips are */
        add_quad(plan, j, box, 0, (sg_vec4){(float)strip / (float)j->input->pitch_x, 0, 0, 0});
    } else { /* it unpacks, a strip at a time */
        static const sg_vec4 channels[] = {{.x = 1}, {.y = 1}, {.z = 1}, {.w = 1}};
        for (int c = 0; c < 4; c++) {
            int left = (j->field->start + c * strip) / step->pitch_x;
            int right = left + strip / step->pitch_x;
            sg_box part = {MAX(box.x0, left), box.y0, MIN(box.x1, right), box.y1};
            if (part.x0 < part.x1)
                add_quad(plan, j, part, c * strip, channels[c]);
        }
    }
}

static sg_setup step_setup(const sg_chain *chain, int index, const sepglow_mask *mask,
                           const sg_surface *scratch)
{
    const sg_step *step = &chain->steps[index];
    const sg_surface *previous = &scratch[step->input % 2];
    bool to_page = step->field != SG_NO_FIELD;
    sg_setup setup = {
        .variant = sg_step_variant(step, &mask->sprite, mask->recipe.resolution),
        .inputs = {{previous->texture, step->linear ? SG_FILTER_LINEAR : SG_FILTER_NEAREST, false}},
        .output = to_page ? mask->slot.page->surface : scratch[index % 2],
        .blend = to_page && chain->multiplies ? SG_BLEND_MULTIPLY : SG_BLEND_NONE,
        .args = {sg_texel_size(previous->size)},
    };
    memcpy(&setup.args[1], step->args, sizeof step->args);
    if (sg_shader_of(step->variant) == SG_GATHER) {
        if (step->variant & SG_MERGE)
            setup.inputs[1] = setup.inputs[0];
        setup.inputs[0] = (sg_input){
            source_of(mask, &scratch[SG_SCRATCH_STAGE]).texture,
            step->variant & SG_HALVE ? SG_FILTER_LINEAR : SG_FILTER_NEAREST, !is_staged(mask)};
    }
    return setup;
}

/* Whether two masks can share the draw call of this step. */
static bool alike(const sg_chain *chain, int index, const sepglow_mask *a, const sepglow_mask *b)
{
    if (chain->steps[index].field != SG_NO_FIELD)
        return a->slot.page == b->slot.page;
    if (sg_shader_of(chain->steps[index].variant) != SG_GATHER || is_staged(a))
        return true;
    return a->sprite.texture == b->sprite.texture && a->sprite.channels == b->sprite.channels;
}

static void plan_step(sg_plan *plan, const sg_round *round, int index, const sg_surface *scratch,
                      layout_cache *cache)
{
    const sg_chain *chain = round->chain;
    const sg_step *step = &chain->steps[index];
    bool to_page = step->field != SG_NO_FIELD;
    for (size_t i = 0; i < round->count; i++)
        round->masks[i]->marked = false;

    for (size_t first = 0; first < round->count; first++) {
        const sepglow_mask *leader = round->masks[first];
        if (leader->marked)
            continue;
        sg_setup setup = step_setup(chain, index, leader, scratch);
        sg_plan_call(plan, &setup, first == 0 && !to_page ? round->extents[0] : (sg_size){0, 0});
        plan->passes += first == 0 || to_page;

        for (size_t i = first; i < round->count; i++) {
            sepglow_mask *mask = round->masks[i];
            if (!alike(chain, index, leader, mask))
                continue;
            mask->marked = true;
            const sg_layout *layout = layout_of(cache, chain, mask);
            sg_box to = layout->stored[index], from = layout->stored[step->input];
            job j = {.step = step,
                     .input = &chain->steps[step->input],
                     .field = &mask->fields[chain->field],
                     .source = source_of(mask, &scratch[SG_SCRATCH_STAGE]),
                     .to_x = (to_page ? mask->slot.x + mask->fields[step->field].x : mask->cell_x) -
                             to.x0,
                     .to_y = (to_page ? mask->slot.y : mask->cell_y) - to.y0,
                     .from_x = mask->cell_x - from.x0,
                     .from_y = mask->cell_y - from.y0,
                     .texel = setup.args[0]};
            add_quads(plan, &j, layout->drawn[index]);
        }
    }
}

void sg_plan_round(sg_plan *plan, const sg_round *round, const sg_surface scratch[SG_SCRATCH_COUNT],
                   bool highp)
{
    layout_cache cache = {0};
    if (is_staged(round->masks[0]))
        plan_stage(plan, round, &scratch[SG_SCRATCH_STAGE], highp);
    for (int i = 0; i < round->chain->count; i++)
        plan_step(plan, round, i, scratch, &cache);
}
