#include "gpu/baseline/baseline.h"

#include "gpu/effect/classic.h"
#include "gpu/pack/sprite.h"
#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"
#include "shader_text.h"

/* It computes its coordinates, which in mediump miss their texels past this size. */
enum { MEDIUMP_BASELINE_TEXTURE = 512 };

sepglow_status check_baseline(const sepglow_sprite *sprite, bool highp, sepglow_error *error)
{
    if (highp || MAX(sprite->texture_width, sprite->texture_height) <= MEDIUMP_BASELINE_TEXTURE)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "without highp, the single-pass method is limited to textures of %d a side",
                MEDIUMP_BASELINE_TEXTURE);
}

static bool lay_out_baseline(struct input_layout *layout, const struct program_key *key,
                             const struct gpu *gpu)
{
    declare_item(layout, key, gpu, true);
    declare_input(layout, INPUT_STRAIGHT, 0, ROUTE_UNIFORM);
    return pack_inputs(layout, gpu);
}

struct program_key baseline_key(const sepglow_mask *mask)
{
    static const struct shader baseline = {.name = "single-pass",
                                           .files = {ring_glsl, baseline_frag},
                                           .uniforms = {"u_paint", "u_grid", "u_ring", "u_colors"},
                                           .lay_out = lay_out_baseline,
                                           .extend = extend_for_items};
    struct program_key key = {.shader = &baseline,
                              .sprite = key_for_sprite(&mask->sprite, true, false)};
    if (key.sprite.sampling == SAMPLE_CLAMPED && !baseline_is_bilinear(mask))
        key.sprite.sampling = SAMPLE_FOUR_TAPS;
    for (int i = GLOW_EFFECT; i <= STROKE_EFFECT; i++)
        key.effects[i].coverage = mask->look.effects[i].key.coverage;
    return key;
}

static void add_grid_offsets(struct arguments *arguments, const sepglow_mask *mask,
                             const sepglow_paint *paint)
{
    const sepglow_recipe *recipe = &mask->recipe;
    struct stored axes = stored_point(&mask->sprite, (struct mapping){.scale = 1});
    float taps[10][2];
    for (int i = 0; i < 10; i++) {
        float along = grid_offset(recipe->glow_radius * recipe->resolution, i) / recipe->resolution;
        float x = along - paint->glow_offset_x, y = along - paint->glow_offset_y;
        taps[i][0] = axes.x.right * x + axes.x.down * y;
        taps[i][1] = axes.y.right * x + axes.y.down * y;
    }
    add_argument(arguments, "u_grid", taps[0], 20);
}

void add_baseline_arguments(struct arguments *arguments, const sepglow_mask *mask,
                            const sepglow_paint *paint, bool straight)
{
    const sepglow_recipe *recipe = &mask->recipe;
    ADD_ARGUMENT(arguments, "u_paint", straight);
    add_grid_offsets(arguments, mask, paint);
    add_ring_argument(arguments, recipe->stroke_width, ring_cutoff(recipe->threshold));
    bool snaps = recipe->resolution == 1 || mask->sprite.filter == SEPGLOW_FILTER_NEAREST;

    sepglow_color glow = premultiply(paint->glow_color);
    float emission = paint->glow_emission;
    glow = (sepglow_color){glow.r * emission, glow.g * emission, glow.b * emission, glow.a};
    sepglow_color foreground = {0, 0, 0, 0};
    if (paint->sprite_mode == SEPGLOW_SPRITE_SHOW) {
        foreground = paint->foreground;
        foreground.a *= 1 - paint->flash.a;
        foreground = premultiply(foreground);
        foreground.a = 1;
    }
    const sepglow_color colors[] = {
        foreground,
        premultiply(paint->flash),
        glow,
        premultiply(paint->stroke_color),
        {paint->glow_strength, paint->glow_strength * (1 - paint->glow_additive),
         paint->sprite_mode == SEPGLOW_SPRITE_HIDE ? 0.0f : 1.0f, snaps ? 1.0f : 0.0f}};
    float values[20];
    memcpy(values, colors, sizeof values);
    add_argument(arguments, "u_colors", values, 20);
}

int baseline_samples(const struct program_key *key)
{
    return sprite_samples(key->sprite) + (has_effect(key, GLOW_EFFECT) ? 100 : 0) +
           (has_effect(key, STROKE_EFFECT) ? 12 : 0);
}
