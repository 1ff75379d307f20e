/* Bakes and draws what is on the page's stage. */
#include "playground/web.h"

#include <math.h>
#include <string.h>

enum { MAX_FRAMES = 256, MAX_PLACEMENTS = 2048, RAMPS = 3 };

/* All that a bake depends on, besides the art. */
typedef struct bake_key {
    sepglow_recipe recipe;
    uint32_t filter, grouped;
} bake_key;

static struct {
    sepglow_sprite sprites[MAX_FRAMES];
    sepglow_mask *masks[MAX_FRAMES]; /* the first also serves a group */
    size_t frame_count;
    placement placements[MAX_PLACEMENTS];
    size_t count;
    bake_key baked; /* zero if nothing is */
} scene;

static sepglow_item items[MAX_PLACEMENTS];

void forget_masks(void)
{
    memset(&scene, 0, sizeof scene);
}

int web_frames(uint32_t texture, int width, int height, uint32_t premultiplied,
               const sepglow_rect *frames, size_t count)
{
    for (size_t i = 0; i < scene.frame_count; i++)
        sepglow_mask_destroy(scene.masks[i]);
    sepglow_trim(web_context);
    forget_masks();
    if (count > MAX_FRAMES)
        return !refuse(&web_failure, "the stage takes up to %d frames", MAX_FRAMES);
    for (size_t i = 0; i < count; i++) {
        if (sepglow_mask_create(web_context, &scene.masks[i], &web_failure))
            return 1;
        sepglow_sprite *sprite = &scene.sprites[scene.frame_count++];
        sepglow_sprite_init(sprite, sizeof *sprite);
        sprite->texture = texture;
        sprite->texture_width = width;
        sprite->texture_height = height;
        sprite->premultiplied = premultiplied;
        sprite->x = frames[i].x;
        sprite->y = frames[i].y;
        sprite->width = frames[i].width;
        sprite->height = frames[i].height;
    }
    return 0;
}

int web_place(const placement *placements, size_t count)
{
    if (count > MAX_PLACEMENTS)
        return !refuse(&web_failure, "the stage takes up to %d sprites", MAX_PLACEMENTS);
    memcpy(scene.placements, placements, count * sizeof *placements);
    scene.count = count;
    return 0;
}

static void place_item(sepglow_item *item, const placement *p)
{
    sepglow_item_init(item, sizeof *item);
    memcpy(item->transform, p->transform, sizeof item->transform);
    item->sliced = p->sliced_width > 0;
    item->sliced_width = p->sliced_width;
    item->sliced_height = p->sliced_height;
    item->slice_left = item->slice_top = item->slice_right = item->slice_bottom = p->slice_border;
}

/* ---- Baking ---- */

static bake_key wanted_bake(void)
{
    bake_key key = {web_options.effects[0].recipe, web_options.scene.filter, web_extras.grouped};
    if (key.recipe.keep_sprite && key.filter == SEPGLOW_FILTER_LINEAR)
        key.filter = SEPGLOW_FILTER_MIPMAP;
    return key;
}

uint32_t web_needs_bake(void)
{
    /* The key has no padding, and a needless bake for a -0 does no harm. */
    bake_key key = wanted_bake();
    const void *wanted = &key, *baked = &scene.baked;
    return memcmp(wanted, baked, sizeof key) != 0;
}

static sepglow_status bake_group(const sepglow_recipe *recipe)
{
    for (size_t i = 0; i < scene.count; i++) {
        place_item(&items[i], &scene.placements[i]);
        items[i].sprite = &scene.sprites[(size_t)scene.placements[i].frame];
    }
    return sepglow_bake_group(web_context, recipe, items, scene.count, scene.masks[0],
                              &web_failure);
}

int web_bake(void)
{
    bake_key key = wanted_bake();
    for (size_t i = 0; i < scene.frame_count; i++)
        scene.sprites[i].filter = key.filter;
    sepglow_status status = key.grouped
                                ? bake_group(&key.recipe)
                                : sepglow_bake(web_context, &key.recipe, scene.sprites, scene.masks,
                                               scene.frame_count, &web_failure);
    scene.baked = status == SEPGLOW_OK ? key : (bake_key){0};
    return status;
}

/* ---- Drawing ---- */

/* The look's paint, pointing to copies of its ramps that have moved on with the time. */
static sepglow_paint paint_at(double seconds, sepglow_ramp copies[RAMPS])
{
    sepglow_paint paint = web_options.effects[0].paint;
    const sepglow_ramp **ramps[RAMPS] = {&paint.glow_ramp, &paint.stroke_ramp,
                                         &paint.inner_glow_ramp};
    for (size_t i = 0; i < RAMPS && web_extras.shine; i++) {
        if (!*ramps[i])
            continue;
        copies[i] = **ramps[i];
        copies[i].shift = (float)fmod(seconds / 2, 1);
        *ramps[i] = &copies[i];
    }
    return paint;
}

int web_draw(int width, int height, uint32_t origin, uint32_t mode, float zoom, float x, float y,
             double seconds)
{
    static const placement whole = {.transform = {1, 0, 0, 1}};
    static sepglow_paint paints[MAX_PLACEMENTS];
    const options *o = &web_options;
    sepglow_ramp ramps[RAMPS];
    sepglow_paint paint = paint_at(seconds, ramps);
    float intensity = o->breathe ? sepglow_breathe(seconds, o->period, o->breathe_curve, 0, 1) : 1;
    size_t count = scene.baked.grouped ? 1 : scene.count;
    for (size_t i = 0; i < count; i++) {
        const placement *p = scene.baked.grouped ? &whole : &scene.placements[i];
        paints[i] = paint;
        if (web_extras.own_colors)
            paints[i].glow_color = paints[i].stroke_color = p->color;
        sepglow_item *item = &items[i];
        place_item(item, p);
        item->mask = scene.masks[(size_t)p->frame];
        item->paint = &paints[i];
        item->intensity = intensity;
    }
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width, height, origin);
    target.mode = mode;
    /* The camera is in the matrix, so that a fixed offset grows with the zoom. */
    float *m = target.matrix;
    m[12] += m[0] * x;
    m[13] += m[5] * y;
    m[0] *= zoom;
    m[5] *= zoom;
    return sepglow_draw(web_context, &target, items, count, &web_failure);
}
