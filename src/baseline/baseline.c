#include "baseline/baseline.h"

#include "effect/classic.h"
#include "pack/sprite.h"
#include "shader_text.h"

enum { BASELINE_GLOW = 1, BASELINE_STROKE = 2, BASELINE_SNAP = 4 };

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

/* The sprite, the grid and the ring share one texture, and so one filter. */
static bool is_bilinear(const sepglow_mask *mask)
{
    return mask->recipe.stroke ||
           (mask->recipe.resolution != 1 && mask->sprite.filter != SEPGLOW_FILTER_NEAREST);
}

static void declare_baseline(struct input_layout *layout, const struct program_key *key,
                             enum route paint)
{
    (void)key;
    (void)paint;
    declare_input(layout, INPUT_INTENSITY, 0, 0, ROUTE_VARYING);
}

struct program_key baseline_key(const sepglow_mask *mask, enum output output)
{
    static const struct shader baseline = {.name = "single-pass",
                                           .files = {baseline_frag},
                                           .inputs = INPUT_BIT(TINT),
                                           .uniforms = {"u_grid", "u_ring", "u_paint"},
                                           .options = {"GLOW", "STROKE", "SNAP"},
                                           .declare = declare_baseline};
    struct sprite_key sprite = key_for_sprite(&mask->sprite, true, false);
    if (sprite.sampling == SAMPLE_CLAMPED && !is_bilinear(mask))
        sprite.sampling = SAMPLE_FOUR_TAPS;
    int options = (mask->recipe.glow ? BASELINE_GLOW : 0) |
                  (mask->recipe.stroke ? BASELINE_STROKE : 0) |
                  (sprite.nearest ? BASELINE_SNAP : 0);
    return (struct program_key){.shader = &baseline,
                                .options = (uint8_t)options,
                                .sprite = sprite,
                                .output = (uint8_t)output};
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

void set_up_baseline(struct setup *setup, const sepglow_mask *mask, const sepglow_paint *paint)
{
    const sepglow_recipe *recipe = &mask->recipe;
    setup->sources[0].filter = is_bilinear(mask) ? FILTER_LINEAR : FILTER_NEAREST;
    add_grid_offsets(&setup->arguments, mask, paint);
    ADD_ARGUMENT(&setup->arguments, "u_ring", recipe->stroke_width, ring_cutoff(recipe->threshold),
                 recipe->resolution == 1 || mask->sprite.filter == SEPGLOW_FILTER_NEAREST);

    sepglow_color foreground = {0, 0, 0, 0};
    if (paint->sprite_mode == SEPGLOW_SPRITE_SHOW) {
        foreground = paint->foreground;
        foreground.a *= 1 - paint->flash.a;
        foreground = premultiply(foreground);
        foreground.a = 1;
    }
    const sepglow_color colors[] = {foreground,
                                    premultiply(paint->flash),
                                    premultiply(paint->glow_color),
                                    premultiply(paint->stroke_color),
                                    {paint->glow_strength,
                                     paint->glow_strength * (1 - paint->glow_additive),
                                     paint->sprite_mode == SEPGLOW_SPRITE_HIDE ? 0.0f : 1.0f, 0}};
    float values[20];
    memcpy(values, colors, sizeof values);
    add_argument(&setup->arguments, "u_paint", values, 20);
}

void put_baseline(struct lanes *lanes, const sepglow_sprite *sprite, const sepglow_item *item)
{
    put_sprite(lanes, sprite, (struct mapping){.scale = 1});
    put_color(lanes, lane_of(lanes, INPUT_TINT, 0), premultiply(item->tint));
    lanes->at[lane_of(lanes, INPUT_INTENSITY, 0)] = item->intensity;
}

int baseline_samples(const struct program_key *key)
{
    return sprite_samples(key->sprite) + (key->options & BASELINE_GLOW ? 100 : 0) +
           (key->options & BASELINE_STROKE ? 12 : 0);
}
