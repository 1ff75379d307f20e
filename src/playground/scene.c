/* Bakes and draws what is on the page's stage. */
#include "playground/web.h"

#include <string.h>

enum { MAX_FRAMES = 256, MAX_PLACEMENTS = 4096 };

static struct {
    sepglow_sprite sprites[MAX_FRAMES];
    sepglow_mask *masks[MAX_FRAMES];
    size_t frame_count;
    placement placements[MAX_PLACEMENTS];
    size_t count;
    bool is_baked;
    sepglow_recipe recipe; /* as baked */
} scene;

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

uint32_t web_needs_bake(void)
{
    /* A recipe has no padding, and a needless bake for a -0 does no harm. */
    const void *wanted = &web_options.effects[0].recipe, *baked = &scene.recipe;
    return !scene.is_baked || memcmp(wanted, baked, sizeof scene.recipe) != 0 ||
           scene.sprites[0].filter != web_options.scene.filter;
}

int web_bake(void)
{
    scene.recipe = web_options.effects[0].recipe;
    for (size_t i = 0; i < scene.frame_count; i++)
        scene.sprites[i].filter = web_options.scene.filter;
    sepglow_status status = sepglow_bake(web_context, &scene.recipe, scene.sprites, scene.masks,
                                         scene.frame_count, &web_failure);
    scene.is_baked = status == SEPGLOW_OK;
    return status;
}

int web_draw(int width, int height, uint32_t origin, uint32_t mode, float zoom, float x, float y,
             double seconds)
{
    static sepglow_item items[MAX_PLACEMENTS];
    static sepglow_paint paints[MAX_PLACEMENTS];
    const options *o = &web_options;
    float intensity = o->breathe ? sepglow_breathe(seconds, o->period, o->breathe_curve, 0, 1) : 1;
    for (size_t i = 0; i < scene.count; i++) {
        const placement *p = &scene.placements[i];
        paints[i] = o->effects[0].paint;
        if (p->color.a > 0)
            paints[i].glow_color = paints[i].stroke_color = p->color;
        sepglow_item *item = &items[i];
        sepglow_item_init(item, sizeof *item);
        item->mask = scene.masks[(size_t)p->frame];
        item->paint = &paints[i];
        item->intensity = intensity;
        for (int part = 0; part < 6; part++)
            item->transform[part] = p->transform[part] * zoom;
        item->transform[4] += x;
        item->transform[5] += y;
    }
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width, height, origin);
    target.mode = mode;
    return sepglow_draw(web_context, &target, items, scene.count, &web_failure);
}
