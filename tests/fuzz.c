/* Seeded fuzzing of validation. Most of its worth comes under the sanitizers. */
#include "support/variety.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "fuzz";
const bool suite_needs_gl = true;

/* Overwrites a 32-bit field, from `first` on, with a value that validation might mishandle. */
static void spoil(void *object, size_t first, size_t size)
{
    static const float reals[] = {NAN,   INFINITY, -INFINITY, -0.0f, -1,   1e-40f,
                                  1e-7f, 0.99999f, 1,         3,     1e30f};
    static const int32_t wholes[] = {0, 1, 2, 3, 4, -1, 17, INT32_MAX, INT32_MIN, 1 << 20};
    char *at = (char *)object + first + 4 * (size_t)random_below((int)(size - first) / 4);
    if (random_below(2))
        memcpy(at, &reals[random_below(COUNT(reals))], 4);
    else
        memcpy(at, &wholes[random_below(COUNT(wholes))], 4);
}

static bool judged(sepglow_status status, const sepglow_error *error)
{
    REQUIRE(status == SEPGLOW_OK ||
                ((status == SEPGLOW_ERROR_INVALID || status == SEPGLOW_ERROR_LIMIT) &&
                 error->message[0]),
            "status %d: %s", status, error->message);
    return status == SEPGLOW_OK;
}

START_TEST(api_structs)
{
    sepglow_sprite good = upload(shape(SHAPE_BOX));
    sepglow_mask *mask = new_mask();
    canvas c = open_canvas(16, 16);
    int drawn = 0, grouped = 0;
    seed_random(3);
    for (int i = 0; i < 6000; i++) {
        look l = i % 2 ? full_look() : classic_look((uint32_t)i / 2 % 2);
        sepglow_sprite sprite = good;
        sepglow_item item = item_at(mask, &l, 0, 0);
        sepglow_ramp ramp = any_ramp(true);
        if (i % 4 == 3) {
            l = stroke_look(SEPGLOW_SHAPE_ROUND, 3);
            l.recipe.glow = l.recipe.stroke_live = l.recipe.keep_sprite = 1;
            l.paint.stroke_ramp = &ramp;
            l.paint.glow_offset_fixed = l.paint.stroke_in_pixels = 1;
            l.paint.glow_offset_x = 2;
            sprite.filter = SEPGLOW_FILTER_MIPMAP;
            item.sliced = i % 8 == 3;
            item.sliced_width = item.sliced_height = 20;
        }
        sepglow_target target = c.target;
        const struct {
            void *object;
            size_t first, size;
        } victims[] = {{&l.recipe, 4, sizeof l.recipe},
                       {&l.paint, 4, offsetof(sepglow_paint, glow_ramp)},
                       {&sprite, offsetof(sepglow_sprite, texture_width), sizeof sprite},
                       {&item, offsetof(sepglow_item, transform), sizeof item},
                       {&ramp, 4, sizeof ramp},
                       {&target, 4, sizeof target}};
        for (int edits = 1 + random_below(3); edits > 0; edits--) {
            int v = random_below(COUNT(victims));
            spoil(victims[v].object, victims[v].first, victims[v].size);
        }
        sepglow_error error = {""};
        sepglow_rect bounds;
        drawn += judged(sepglow_bake(the.context, &l.recipe, &sprite, &mask, 1, &error), &error) &&
                 judged(sepglow_draw(the.context, &target, &item, 1, &error), &error);
        if (i % 4 != 3)
            continue;
        judged(sepglow_warm_up(the.context, &l.recipe, &l.paint, &sprite, &error), &error);
        grouped +=
            judged(sepglow_bake_group(the.context, &l.recipe, &item, 1, mask, &error), &error) &&
            judged(sepglow_mask_bounds(mask, &l.paint, &bounds, &error), &error) &&
            judged(sepglow_draw(the.context, &target, &item, 1, &error), &error);
    }
    ck_assert_int_gt(drawn, 1000);
    ck_assert_int_gt(grouped, 200);
}
END_TEST

void add_tests(Suite *suite)
{
    tcase_add_test(add_gl_case(suite, "validation"), api_structs);
}
