/* A program that links the library with Emscripten's own GL. page/emscripten.js drives it. */
#include <sepglow/sepglow.h>
#include <string.h>

void *emscripten_webgl_get_proc_address(const char *name);
const char *paint_white_ramp(uint32_t texture);

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    void *address = emscripten_webgl_get_proc_address(name);
    sepglow_proc proc;
    memcpy(&proc, &address, sizeof proc);
    return proc;
}

/* Outlines a 4 x 4 texture in half clear white, in the middle of a 16 x 16 framebuffer. */
static sepglow_status paint_with(sepglow_context *context, uint32_t texture, sepglow_error *error)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = texture;
    sprite.texture_width = sprite.texture_height = sprite.width = sprite.height = 4;
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    recipe.stroke_width = 4;
    sepglow_mask *mask;
    sepglow_status status = sepglow_mask_create(context, &mask, error);
    if (status == SEPGLOW_OK)
        status = sepglow_bake(context, &recipe, &sprite, &mask, 1, error);
    if (status != SEPGLOW_OK)
        return status;

    sepglow_ramp ramp;
    sepglow_ramp_init(&ramp, sizeof ramp);
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    ramp.stop_count = 1;
    ramp.stops[0].color = (sepglow_color){1, 1, 1, 0.5f};
    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.stroke_ramp = &ramp;
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.paint = &paint;
    item.transform[4] = item.transform[5] = 6;
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, 16, 16, SEPGLOW_ORIGIN_TEXTURE);
    return sepglow_draw(context, &target, &item, 1, error);
}

/* Returns the library's message, which is empty if all went well. */
const char *paint_white_ramp(uint32_t texture)
{
    static sepglow_error error;
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load_gl;
    sepglow_context *context;
    if (sepglow_create(&desc, &context, &error) == SEPGLOW_OK &&
        paint_with(context, texture, &error) == SEPGLOW_OK)
        error.message[0] = '\0';
    sepglow_destroy(context);
    return error.message;
}
