/* Live strokes, glow sources, ramps, inner shadows and the flash in headless scenes. */
#include "support/model.h"
#include "support/shading.h"

const char *const suite_name = "scenes";
const bool suite_needs_gl = true;

static sepglow_headless *headless;
static sepglow_scene scene;
static sepglow_ramp ramp;

static void set_up(void)
{
    OK(sepglow_headless_create(&headless, &error));
    sepglow_scene_init(&scene, sizeof scene);
    scene.premultiplied = 1;
    ramp = fire_ramp();
}

static void tear_down(void)
{
    sepglow_headless_destroy(headless);
}

static picture shoot(picture source, const look *l)
{
    sepglow_image in = as_image(source);
    INIT(image, out);
    INIT(layer, layer);
    layer.recipe = &l->recipe;
    layer.paint = &l->paint;
    scene.layers = &layer;
    OK(sepglow_headless_render(headless, &scene, &in, &out, &error));
    scene.layers = NULL;
    picture p = padded((picture){out.width, out.height, out.pixels}, 0);
    sepglow_image_free(&out);
    return p;
}

enum { LOOKS = 4 };

static look look_number(int number)
{
    look l = live_look(number == 1 ? SEPGLOW_POSITION_CENTER : SEPGLOW_POSITION_OUTSIDE,
                       number == 1 ? 50 : 8);
    switch (number) {
    case 0:
        l.paint.stroke_gap = l.paint.stroke_softness = 2;
        l.paint.stroke_ramp = &ramp;
        l.paint.flash = (sepglow_color){1, 1, 1, 0.5f};
        return l;
    case 1:
        ramp.kind = SEPGLOW_RAMP_LINEAR;
        ramp.angle = 50;
        l.paint.stroke_ramp = &ramp;
        return l;
    case 2:
        l = stroke_look(SEPGLOW_SHAPE_SQUARE, 3);
        l.recipe.glow = l.paint.glow_offset_fixed = 1;
        l.recipe.glow_source = SEPGLOW_SOURCE_STROKE;
        l.paint.glow_offset_x = l.paint.glow_offset_y = 5;
        l.paint.glow_ramp = &ramp;
        return l;
    default:
        l = glow_look(12);
        l.recipe.glow_source = SEPGLOW_SOURCE_COLOR;
        l.recipe.glow_spread = 8;
        l.recipe.inner_glow = 1;
        l.recipe.inner_glow_offset_x = l.recipe.inner_glow_offset_y = -6;
        return l;
    }
}

static void check(picture source, const look *l, picture got)
{
    sepglow_rect b = bounds_of(source, l);
    int pad = (got.width - source.width) / 2;
    check_look(source, l, crop(got, pad + b.x, pad + b.y, b.width, b.height));
}

START_TEST(each_cell_is_a_sprite_of_its_own)
{
    look l = look_number(_i);
    picture sheet = crop(shape(SHAPE_BLOBS), 0, 0, 96, 70);
    scene.cell_width = 48;
    scene.cell_height = 35;
    picture got = shoot(sheet, &l);
    int width = got.width / 2, height = got.height / 2;
    for (int i = 0; i < 4; i++)
        check(crop(sheet, i % 2 * 48, i / 2 * 35, 48, 35), &l,
              crop(got, i % 2 * width, i / 2 * height, width, height));
}
END_TEST

START_TEST(a_long_picture_follows_the_model)
{
    enum { LONG = 4200, SHORT = 12 };
    look l = look_number(_i);
    bool upright = _i % 2;
    picture source = upright ? new_picture(SHORT, LONG) : new_picture(LONG, SHORT);
    for (int at = 0; at < LONG; at += 40)
        paste(source, upright ? random_blobs(SHORT, 40) : random_blobs(40, SHORT), upright ? 0 : at,
              upright ? at : 0);
    check(source, &l, shoot(source, &l));
}
END_TEST

/* Lengths are in texels unless the paint says pixels. */
START_TEST(a_scale_enlarges_all_but_pixels)
{
    look l = live_look(SEPGLOW_POSITION_OUTSIDE, 6);
    l.paint.stroke_width = 4;
    l.paint.stroke_in_pixels = (uint32_t)_i;
    scene.scale = 2;
    scene.pad = 8;
    picture got = shoot(shape(SHAPE_BOX), &l);
    ck_assert_double_eq_tol(summed_alpha(crop(got, 0, 32, got.width, 1)), 32 + 2 * (_i ? 4 : 8),
                            0.2);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "scenes");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, each_cell_is_a_sprite_of_its_own, 0, LOOKS);
    tcase_add_loop_test(tests, a_long_picture_follows_the_model, 0, LOOKS);
    tcase_add_loop_test(tests, a_scale_enlarges_all_but_pixels, 0, 2);
}
