#include "gpu/bake/keep.h"

#include "gpu/bake/levels.h"
#include "gpu/bake/passes.h"
#include "gpu/pack/copy.h"
#include "gpu/pack/sprite.h"
#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"
#include "shader_text.h"

/* ---- Images of fields ---- */

enum { WRITES_HUE = 1, STROKE_FILLS_IMAGE = 2 };

static bool lay_out_keeping(struct input_layout *layout, const struct program_key *key,
                            const struct gpu *gpu)
{
    declare_pass(layout, key);
    declare_field_places(layout, key, ROUTE_VARYING);
    if (key->effects[STROKE_EFFECT].second)
        declare_input(layout, INPUT_JOIN, 0, ROUTE_VARYING);
    return pack_inputs(layout, gpu);
}

static void extend_keeping(struct source *source, const struct program_key *key,
                           const struct input_layout *layout, bool fragment)
{
    (void)layout;
    if (!fragment)
        return;
    define_effects(source, key);
    add_file(source, encoding_glsl);
    add_file(source, fields_glsl);
    add_file(source, packing_glsl);
}

/* It has only the effects that the image holds. */
static struct program_key packing_key(const sepglow_mask *mask, int image, bool highp)
{
    static const struct shader keep = {.name = "keep",
                                       .files = {keep_frag},
                                       .options = {"WRITES_HUE", "STROKE_FILLS_IMAGE"},
                                       .lay_out = lay_out_keeping,
                                       .extend = extend_keeping};
    struct program_key key = {
        .shader = &keep, .sprite = key_for_sprite(&mask->sprite, highp, mask->source.scale == 1)};
    for (int i = 0; i < EFFECT_COUNT; i++) {
        const struct effect_key *packed = &mask->key.effects[i];
        const struct effect_key *baked = &stored_effect(&mask->look, i)->key;
        bool hue = packed->hue_image == image;
        if (packed->image != image && !hue)
            continue;
        key.effects[i] = (struct effect_key){.coverage = packed->coverage,
                                             .encoding = any_radius(baked->encoding, i),
                                             .second = i == GLOW_EFFECT && !hue ? 0 : baked->second,
                                             .packing = packed->packing,
                                             .image = 1,
                                             .channel = packed->channel};
        if (hue)
            key.options |= WRITES_HUE;
        if (i == STROKE_EFFECT && packed->packing == PACKING_PARTS)
            key.options |= STROKE_FILLS_IMAGE;
    }
    return key;
}

static void put_fields(struct lanes *lanes, const sepglow_mask *mask)
{
    static const struct {
        int effect;
        bool second;
        enum input place, down;
    } fields[] = {{GLOW_EFFECT, false, INPUT_GLOW_PLACE, INPUT_GLOW_DOWN},
                  {GLOW_EFFECT, true, INPUT_HUE_PLACE, 0},
                  {STROKE_EFFECT, false, INPUT_STROKE_PLACE, INPUT_STROKE_DOWN},
                  {STROKE_EFFECT, true, INPUT_FAR_PLACE, 0},
                  {INNER_EFFECT, false, INPUT_INNER_PLACE, 0},
                  {INSIDE_EFFECT, false, INPUT_INSIDE_PLACE, 0},
                  {BEVEL_EFFECT, false, INPUT_BEVEL_PLACE, 0}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!has_input(lanes->layout, fields[i].place))
            continue;
        struct field_place place =
            describe_field(&mask->look, mask->fields, fields[i].effect, fields[i].second);
        struct slope down =
            put_place(lanes, fields[i].place, place, &mask->field_slot, mask->source.size);
        if (fields[i].down)
            put_slope(lanes, lane_of(lanes, fields[i].down), down);
    }
    put_values(lanes, lane_of(lanes, INPUT_JOIN), mask->look.join, 4);
}

static sepglow_status plan_packing(struct runner *runner, const sepglow_mask *mask, int image,
                                   sepglow_error *error)
{
    struct program_key key = packing_key(mask, image, runner->gl.highp);
    struct setup setup = {
        .sources = {sprite_binding(&mask->sprite, filter_for_key(key.sprite)),
                    surface_binding(&mask->field_slot.page->surface, mask->look.resampled)},
        .output = mask->slot.page->surface};
    TRY(require_program(&runner->programs, &key, &setup.program, error));

    const struct kept *kept = &mask->kept;
    struct box place = box_grown(gutter_box(mask, 0, image), -GUTTER);
    struct lanes lanes;
    begin_lanes(&lanes, &setup.program->layout);
    put_origin(&lanes, place.x0 - kept->x, place.y0 - kept->y);
    put_sprite(&lanes, &mask->sprite, pixels_to_sprite(mask));
    put_fields(&lanes, mask);
    plan_call(&runner->plan, &setup, (struct size){0, 0});
    plan_box(&runner->plan, &lanes, box_at(kept->x, kept->y, kept->size),
             sprite_samples(key.sprite) + field_samples(&key));
    return SEPGLOW_OK;
}

static void measure_fields(void *user, const sepglow_mask *mask,
                           struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    for (const struct field *field = mask->fields; field < mask->fields + FIELD_COUNT; field++) {
        struct box box = box_at(field->x, field->y, box_size(field->box));
        cells[FIELD_TEXTURE] = size_max(cells[FIELD_TEXTURE], (struct size){box.x1, box.y1});
    }
}

static sepglow_status plan_field_images(const struct chunk *chunk, const struct lowered *lowered,
                                        sepglow_error *error)
{
    TRY(plan_fields(chunk->store, lowered, chunk->masks, chunk->count, error));
    for (int image = 1; image < MAX_IMAGES; image++)
        for (size_t i = 0; i < chunk->count; i++)
            if (image < chunk->masks[i]->kept.images)
                TRY(plan_packing(chunk->store->runner, chunk->masks[i], image, error));
    chunk->store->runner->plan.passes++;
    return SEPGLOW_OK;
}

/* To the chains, the field texture is a page in which each cell is a slot. */
static sepglow_status plan_field_chunk(const struct chunk *chunk, const struct lowered *lowered,
                                       sepglow_error *error)
{
    struct page page = {.surface = chunk->store->scratch[FIELD_TEXTURE]};
    for (size_t i = 0; i < chunk->count; i++) {
        sepglow_mask *mask = chunk->masks[i];
        mask->field_slot = (struct slot){.page = &page, .x = mask->cell_x, .y = mask->cell_y};
    }
    sepglow_status status = plan_field_images(chunk, lowered, error);
    for (size_t i = 0; i < chunk->count; i++)
        chunk->masks[i]->field_slot.page = NULL;
    return status;
}

/* ---- The picture of the sprite, which is image 0 ---- */

static struct program_key picture_key(const sepglow_mask *mask, bool linear, bool highp)
{
    static const struct shader picture = {
        .name = "picture", .files = {light_glsl, picture_frag}, .options = {"LINEAR"}};
    return (struct program_key){.shader = &picture,
                                .options = linear,
                                .sprite =
                                    key_for_sprite(&mask->sprite, highp, mask->source.scale == 1)};
}

/* Adds to a call of the picture's program, which writes 0 outside the sprite's frame. */
static void plan_gutters(struct plan *plan, struct lanes *lanes, const sepglow_mask *mask,
                         int samples)
{
    put_origin(lanes, 0, 0);
    put_sprite(lanes, &mask->sprite, (struct mapping){.origin = {-2, -2}});
    for (int image = 1; image < mask->kept.images; image++) {
        struct box out = gutter_box(mask, 0, image), in = box_grown(out, -GUTTER);
        const struct box sides[] = {{out.x0, out.y0, out.x1, in.y0},
                                    {out.x0, in.y1, out.x1, out.y1},
                                    {out.x0, in.y0, in.x0, in.y1},
                                    {in.x1, in.y0, out.x1, in.y1}};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            plan_box(plan, lanes, sides[i], samples);
    }
}

/* Draws the picture with its gutter into the mask's cell, or else into its page, where it clears
 * the gutters of the other images too. */
static sepglow_status plan_picture(struct store *store, const sepglow_mask *mask, bool in_cell,
                                   sepglow_error *error)
{
    struct runner *runner = store->runner;
    struct program_key key = picture_key(mask, mask->linear, runner->gl.highp);
    struct setup setup = {.sources = {sprite_binding(&mask->sprite, filter_for_key(key.sprite))},
                          .output = in_cell ? store->scratch[0] : mask->slot.page->surface};
    TRY(require_program(&runner->programs, &key, &setup.program, error));
    plan_call(&runner->plan, &setup, (struct size){0, 0});

    struct box to = gutter_box(mask, 0, 0);
    struct box own = box_at(mask->kept.x - GUTTER, mask->kept.y - GUTTER, box_size(to));
    struct lanes lanes;
    begin_lanes(&lanes, &setup.program->layout);
    put_origin(&lanes, (in_cell ? mask->cell_x : to.x0) - own.x0,
               (in_cell ? mask->cell_y : to.y0) - own.y0);
    put_sprite(&lanes, &mask->sprite, pixels_to_sprite(mask));
    plan_box(&runner->plan, &lanes, own, sprite_samples(key.sprite));
    if (!in_cell)
        plan_gutters(&runner->plan, &lanes, mask, sprite_samples(key.sprite));
    return SEPGLOW_OK;
}

/* ---- A solid sprite's edge runs on to the end of its gutter, by a copy from scratch ---- */

static bool is_solid(const sepglow_mask *mask)
{
    return has_pixels(mask) && mask->sprite.solid_edges &&
           mask->sprite.filter != SEPGLOW_FILTER_NEAREST;
}

static void measure_solid(void *user, const sepglow_mask *mask, struct size cells[SCRATCH_TEXTURES])
{
    (void)user;
    if (is_solid(mask))
        cells[0] = size_max(cells[0], box_size(gutter_box(mask, 0, 0)));
}

/* The pixels that the sprite covers, in its cell. */
static struct box solid_box(const sepglow_mask *mask)
{
    float scale = mask->source.scale;
    int corner = GUTTER + mask->source.margin;
    return box_at(mask->cell_x + corner - mask->kept.x, mask->cell_y + corner - mask->kept.y,
                  (struct size){floor_int((float)mask->sprite.width * scale + 0.5f),
                                floor_int((float)mask->sprite.height * scale + 0.5f)});
}

static sepglow_status plan_solid_chunk(const struct chunk *chunk, sepglow_error *error)
{
    struct store *store = chunk->store;
    if (!chunk->extents[0].width)
        return SEPGLOW_OK;
    const struct program *copy;
    TRY(require_copy_program(store->runner, &copy, error));
    for (size_t i = 0; i < chunk->count; i++)
        if (is_solid(chunk->masks[i]))
            TRY(plan_picture(store, chunk->masks[i], true, error));
    for (size_t i = 0; i < chunk->count; i++) {
        const sepglow_mask *mask = chunk->masks[i];
        if (!is_solid(mask))
            continue;
        struct box to = gutter_box(mask, 0, 0);
        struct point origin = {(float)(mask->cell_x - to.x0), (float)(mask->cell_y - to.y0)};
        plan_copy(&store->runner->plan, copy, &store->scratch[0], &mask->slot.page->surface,
                  (struct copy){to, {1, origin}, solid_box(mask)});
    }
    store->runner->plan.passes += 2;
    return SEPGLOW_OK;
}

/* ---- All of it ---- */

void measure_keeping(void *user, const sepglow_mask *mask, struct size cells[SCRATCH_TEXTURES])
{
    if (!mask->look.kept)
        return;
    measure_fields(user, mask, cells);
    measure_solid(user, mask, cells);
    measure_levels(user, mask, cells);
}

sepglow_status plan_keeping(struct store *store, const struct lowered *lowered,
                            sepglow_mask *const *masks, size_t count, sepglow_error *error)
{
    struct chunk chunk;
    for (size_t done = 0; done < count && lowered->count; done += chunk.count) {
        TRY(start_chunk(&chunk, store, masks + done, count - done, measure_fields, NULL, error));
        TRY(plan_field_chunk(&chunk, lowered, error));
    }
    for (size_t i = 0; i < count; i++)
        if (has_pixels(masks[i]))
            TRY(plan_picture(store, masks[i], false, error));
    store->runner->plan.passes += !lowered->count; /* otherwise the page was bound already */
    for (size_t done = 0; done < count; done += chunk.count) {
        TRY(start_chunk(&chunk, store, masks + done, count - done, measure_solid, NULL, error));
        TRY(plan_solid_chunk(&chunk, error));
    }
    for (size_t done = 0; done < count; done += chunk.count) {
        TRY(start_chunk(&chunk, store, masks + done, count - done, measure_levels, NULL, error));
        TRY(plan_levels(&chunk, error));
    }
    return SEPGLOW_OK;
}

sepglow_status require_keeping_programs(struct runner *runner, const sepglow_mask *mask,
                                        sepglow_error *error)
{
    for (int linear = 0; linear <= (runner->gl.srgb_format != 0); linear++) {
        struct program_key key = picture_key(mask, linear, runner->gl.highp);
        TRY(require_program(&runner->programs, &key, NULL, error));
    }
    for (int image = 1; image < mask->kept.images; image++) {
        struct program_key key = packing_key(mask, image, runner->gl.highp);
        TRY(require_program(&runner->programs, &key, NULL, error));
    }
    return require_copy_program(runner, NULL, error);
}
