/* The public boundary: bad input, and clients built against other releases. */
#include "support/rig.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "api";
const bool suite_needs_gl = true;

/* Spoils one field of a good call's structs. The message must name it. */
#define SPOIL(object, field, value, call, words)                                                   \
    do {                                                                                           \
        memcpy(saved, &(object), sizeof(object));                                                  \
        (object).field = value;                                                                    \
        REFUSED(call, SEPGLOW_ERROR_INVALID, words);                                               \
        memcpy(&(object), saved, sizeof(object));                                                  \
    } while (0)

START_TEST(bad_bakes_are_refused_by_name)
{
    char saved[256];
    look l = full_look();
    sepglow_sprite sprites[2] = {upload(shape(SHAPE_L)), upload(shape(SHAPE_L))};
    sepglow_mask *masks[2] = {new_mask(), new_mask()};
#define BAKE sepglow_bake(the.context, &l.recipe, sprites, masks, 2, &error)
    SPOIL(l.recipe, glow_radius, NAN, BAKE, "recipe.glow_radius is nan, but must be from 0 to 512");
    SPOIL(l.recipe, stroke_width, 257, BAKE, "recipe.stroke_width is 257");
    SPOIL(l.recipe, threshold, 1, BAKE, "recipe.threshold");
    SPOIL(l.recipe, resolution, 0, BAKE, "recipe.resolution");
    SPOIL(l.recipe, stroke_shape, 4, BAKE, "recipe.stroke_shape is 4");
    SPOIL(l.recipe, glow, 2, BAKE, "recipe.glow is 2");
    SPOIL(l.recipe, glow_kernel, SEPGLOW_KERNEL_GRID, BAKE, "takes no glow spread");
    SPOIL(l.recipe, method, SEPGLOW_METHOD_SINGLE_PASS, BAKE, "needs the grid kernel");
    SPOIL(l.recipe, size, 0, BAKE, "sepglow_recipe_init()");
    SPOIL(sprites[1], texture, 0, BAKE, "sprites[1]: sprite.texture");
    SPOIL(sprites[1], x, 1, BAKE, "leaves its 45 x 31 texture");
    SPOIL(sprites[1], rotation, SEPGLOW_ROTATION_CW, BAKE, "31 x 45 at 0, 0");
    SPOIL(sprites[0], width, -1, BAKE, "sprites[0]: sprite.width");
    SPOIL(sprites[0], size, 8, BAKE, "sprite.size is 8");
    l.recipe.resolution = 64;
    REFUSED(BAKE, SEPGLOW_ERROR_LIMIT, "times the resolution is 768, past the limit of 512");
    l.recipe.resolution = 1;
    OK(BAKE);

    masks[1] = masks[0];
    REFUSED(BAKE, SEPGLOW_ERROR_INVALID, "masks[1] is in the batch twice");
    masks[1] = NULL;
    REFUSED(BAKE, SEPGLOW_ERROR_INVALID, "masks[1] is not a mask");
    ck_assert_int_eq(sepglow_bake(NULL, NULL, NULL, NULL, 0, NULL), SEPGLOW_ERROR_INVALID);
    OK(sepglow_bake(the.context, &l.recipe, NULL, NULL, 0, &error));
}
END_TEST

START_TEST(bad_draws_are_refused_and_draw_nothing)
{
    char saved[256];
    look l = full_look(), other = l;
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    sepglow_item items[] = {item_at(baked(&sprite, &l), &l, 0, 0),
                            item_at(baked(&sprite, &l), &other, 0, 0)};
    canvas c = open_canvas(32, 32);
#define DRAW sepglow_draw(the.context, &c.target, items, 2, &error)
    SPOIL(items[1], intensity, NAN, DRAW, "items[1]: item.intensity is nan");
    SPOIL(items[1], transform[4], INFINITY, DRAW, "item.transform[4] is inf");
    SPOIL(items[1], tint.g, -INFINITY, DRAW, "item.tint");
    SPOIL(items[1], mask, NULL, DRAW, "either a mask or a sprite");
    SPOIL(items[1], sprite, &sprite, DRAW, "not both");
    SPOIL(items[1], mask, new_mask(), DRAW, "not baked");
    SPOIL(other.paint, glow_additive, 2, DRAW, "paint.glow_additive");
    SPOIL(other.paint, sprite_mode, 9, DRAW, "paint.sprite_mode");
    SPOIL(c.target, mode, 4, DRAW, "target.mode");
    SPOIL(c.target, matrix[3], NAN, DRAW, "target.matrix[3]");

    sepglow_context *first = the.context;
    the.context = NULL;
    start_sepglow(0);
    REFUSED(DRAW, SEPGLOW_ERROR_INVALID, "another context");
    sepglow_destroy(first);
    ck_assert(summed_alpha(close_canvas(&c)) == 0);

    INIT(desc, desc);
    REFUSED(sepglow_create(&desc, &first, &error), SEPGLOW_ERROR_INVALID, "desc.get_proc_address");
    desc.flags = 1 << 9;
    REFUSED(sepglow_create(&desc, &first, &error), SEPGLOW_ERROR_INVALID, "unknown bits 0x200");
}
END_TEST

/* The structs as an older header might have had them: the same, without their last fields. */
typedef struct old_sprite {
    uint32_t size, texture;
    int32_t texture_width, texture_height, x, y, width, height;
} old_sprite;

typedef struct old_recipe {
    uint32_t size, method;
    float resolution, threshold;
    uint32_t glow, glow_kernel;
    float glow_radius;
} old_recipe;

typedef struct old_paint {
    uint32_t size, sprite_mode;
    sepglow_color foreground, glow_color;
} old_paint;

typedef struct old_item {
    uint32_t size;
    float intensity;
    const void *mask, *sprite, *paint;
    float transform[6];
} old_item;

/* Each is allocated at its exact size, so that the sanitizers see any access past its end. */
START_TEST(shorter_structs_work_in_arrays_too)
{
    look l = glow_look(7);
    l.paint.glow_color.g = 0;
    sepglow_sprite sheet = upload(shape(SHAPE_BLOBS));
    old_sprite *sprites = allocate(2, sizeof *sprites);
    old_item *items = allocate(2, sizeof *items);
    old_recipe *recipe = allocate(1, sizeof *recipe);
    old_paint *paint = allocate(1, sizeof *paint);
    sepglow_recipe_init((void *)recipe, sizeof *recipe);
    sepglow_paint_init((void *)paint, sizeof *paint);
    sepglow_preset_classic((void *)recipe, (void *)paint);
    ck_assert_uint_eq(recipe->glow_kernel, SEPGLOW_KERNEL_GRID);
    recipe->glow_kernel = SEPGLOW_KERNEL_GAUSSIAN;
    recipe->glow = 1;
    recipe->glow_radius = 7;
    paint->glow_color = l.paint.glow_color;

    sepglow_mask *masks[2] = {new_mask(), new_mask()};
    sepglow_item current[2];
    for (int i = 0; i < 2; i++) {
        sepglow_sprite frame = frame_of(sheet, 40 * i, 5, 50, 60);
        sprites[i] = (old_sprite){sizeof *sprites, sheet.texture, 97, 70, 40 * i, 5, 50, 60};
        sepglow_item_init((void *)&items[i], sizeof *items);
        items[i].mask = masks[i];
        items[i].paint = paint;
        items[i].transform[4] = (float)(60 * i);
        current[i] = item_at(baked(&frame, &l), &l, (float)(60 * i), 0);
    }
    OK(sepglow_bake(the.context, (void *)recipe, (void *)sprites, masks, 2, &error));
    picture got = draw_items((void *)items, 2, 120, 70);
    ck_assert_int_eq(largest_difference(got, draw_items(current, 2, 120, 70)), 0);
    ck_assert(summed_alpha(got) > 100);

    uint32_t old_stats[3] = {0, 0, 77};
    sepglow_get_stats(the.context, memcpy(recipe, old_stats, sizeof old_stats), 8);
    memcpy(old_stats, recipe, sizeof old_stats);
    ck_assert(old_stats[0] == 8 && old_stats[1] == 4 && old_stats[2] == 77);
    free(sprites);
    free(items);
    free(recipe);
    free(paint);
}
END_TEST

START_TEST(longer_structs_work_until_they_ask_for_more)
{
    struct {
        sepglow_recipe known;
        uint32_t future;
    } newer = {.future = 5};
    sepglow_rect bounds;
    sepglow_recipe_init(&newer.known, sizeof newer);
    OK(sepglow_bounds(&newer.known, NULL, 4, 4, &bounds, &error));
    newer.future = 1;
    REFUSED(sepglow_bounds(&newer.known, NULL, 4, 4, &bounds, &error), SEPGLOW_ERROR_INVALID,
            "this release");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "api");
    tcase_add_test(tests, bad_bakes_are_refused_by_name);
    tcase_add_test(tests, bad_draws_are_refused_and_draw_nothing);
    tcase_add_test(tests, shorter_structs_work_in_arrays_too);
    tcase_add_test(tests, longer_structs_work_until_they_ask_for_more);
}
