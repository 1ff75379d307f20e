/* The headless renderer: scenes, layers and cells. */
#include "support/model.h"
#include "support/precision.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "headless";
const bool suite_needs_gl = true;

static sepglow_headless *headless;
static sepglow_layer layers[2];
static sepglow_scene scene;

static void use_look(int index, const look *l)
{
    sepglow_layer_init(&layers[index], sizeof layers[index]);
    layers[index].recipe = &l->recipe;
    layers[index].paint = &l->paint;
    layers[index].intensity = l->intensity;
}

static void set_up(void)
{
    OK(sepglow_headless_create(&headless, &error));
    sepglow_scene_init(&scene, sizeof scene);
    scene.layers = layers;
    scene.premultiplied = 1;
}

static void tear_down(void)
{
    sepglow_headless_destroy(headless);
}

static picture shoot(picture source, const look *l)
{
    sepglow_image in = as_image(source);
    INIT(image, out);
    use_look(0, l);
    OK(sepglow_headless_render(headless, &scene, &in, &out, &error));
    picture p = padded((picture){out.width, out.height, out.pixels}, 0);
    sepglow_image_free(&out);
    return p;
}

START_TEST(the_margin_is_the_largest_reach_or_as_given)
{
    look l = full_look();
    picture source = shape(SHAPE_L), got = shoot(source, &l);
    sepglow_rect b = bounds_of(source, &l);
    ck_assert(got.width == 45 + 36 && got.height == 31 + 36);
    check_look(source, &l, crop(got, 18 + b.x, 18 + b.y, b.width, b.height));
    scene.pad = 2;
    ck_assert_int_le(largest_difference(shoot(source, &l), crop(got, 16, 16, 49, 35)), 1);
}
END_TEST

START_TEST(each_cell_equals_its_region_alone)
{
    look l = full_look();
    picture sheet = shape(SHAPE_BLOBS);
    scene.pad = _i ? 3 : SEPGLOW_PAD_AUTO;
    scene.scale = _i ? 2 : 1;
    scene.region = (sepglow_rect){4, 6, 90, 60};
    scene.cell_width = 30;
    scene.cell_height = 20;
    picture all = shoot(sheet, &l);
    scene.cell_width = scene.cell_height = 0;
    for (int i = 0; i < 9; i++) {
        scene.region = (sepglow_rect){4 + i % 3 * 30, 6 + i / 3 * 20, 30, 20};
        picture one = shoot(sheet, &l);
        ck_assert(all.width == 3 * one.width && all.height == 3 * one.height);
        ck_assert_int_le(largest_difference(one, crop(all, i % 3 * one.width, i / 3 * one.height,
                                                      one.width, one.height)),
                         1);
    }
}
END_TEST

/* Layers are stacked first; then come knockout, tint and background. */
START_TEST(layers_fade_together)
{
    look top = stroke_look(SEPGLOW_SHAPE_ROUND, 2), under = glow_look(9);
    picture source = shape(SHAPE_CLOUD), around = padded(source, 9);
    uint32_t mode = (uint32_t)_i;
    scene.pad = 9;
    under.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    top.paint.sprite_mode = mode ? SEPGLOW_SPRITE_HIDE : SEPGLOW_SPRITE_SHOW;
    picture a = shoot(source, &top), b = shoot(source, &under), wanted = padded(a, 0);
    const double tint[4] = {0.5, 0.25, 0.5, 0.5}, back[4] = {0, 0, 0.5, 0.5};
    for (int i = 0; i < a.width * a.height * 4; i++) {
        double kept = mode == SEPGLOW_SPRITE_KNOCKOUT ? 1 - around.pixels[i | 3] / 255.0 : 1;
        double through = 1 - a.pixels[i | 3] / 255.0;
        double value = (a.pixels[i] + b.pixels[i] * through) * kept * tint[i % 4];
        double alpha = (a.pixels[i | 3] + b.pixels[i | 3] * through) * kept * tint[3];
        wanted.pixels[i] = (uint8_t)lround(value + back[i % 4] * (255 - alpha));
    }

    under.paint.sprite_mode = SEPGLOW_SPRITE_SHOW; /* a further layer never shows it */
    top.paint.sprite_mode = mode;
    use_look(1, &under);
    scene.layer_count = 2;
    scene.tint = (sepglow_color){1, 0.5f, 1, 0.5f};
    scene.background = (sepglow_color){0, 0, 1, 0.5f};
    ck_assert_int_le(largest_difference(shoot(source, &top), wanted), 2);
    scene.premultiplied = 0;
    ck_assert_int_le(largest_difference(premultiplied(shoot(source, &top)), wanted), 2);
}
END_TEST

START_TEST(the_end_of_a_long_picture_is_as_it_is_alone)
{
    enum { LONG = 4400, CUT = 3840 };
    look looks[] = {full_look(), glow_look(70), stroke_look(SEPGLOW_SHAPE_ROUND, 40), full_look()};
    bool upright = _i % 2;
    int scale = _i == 3 ? 2 : 1, length = LONG / scale, cut = CUT / scale;
    picture source = upright ? new_picture(40, length) : new_picture(length, 40);
    seed_random(_i);
    for (int at = 0; at + 40 <= length; at += 40)
        paste(source, random_blobs(40, 40), upright ? 0 : at, upright ? at : 0);
    scene.scale = (float)scale;
    picture all = shoot(source, &looks[_i]);

    /* The far end's first stretch lacks neighbours, and is left out. */
    scene.region = upright ? (sepglow_rect){0, cut, 40, length - cut}
                           : (sepglow_rect){cut, 0, length - cut, 40};
    picture whole = shoot(source, &looks[_i]);
    int skip_x = upright ? 0 : 180, skip_y = upright ? 180 : 0;
    int width = whole.width - skip_x, height = whole.height - skip_y;
    ck_assert_int_le(
        largest_difference(crop(all, all.width - width, all.height - height, width, height),
                           crop(whole, skip_x, skip_y, width, height)),
        2);
}
END_TEST

START_TEST(only_fills_follow_the_fill_frames)
{
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 3);
    INIT(ramp, ramp);
    ramp.stop_count = 2;
    ramp.stops[0] = (sepglow_stop){0, {0, 0, 0, 1}};
    ramp.stops[1] = (sepglow_stop){1, {1, 0, 0, 1}};
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    ramp.angle = 90;
    l.paint.fill_ramp = l.paint.stroke_ramp = &ramp;
    scene.fill_frames = &(sepglow_rect){0, 0, 32, 8};
    picture source = new_picture(8, 8);
    fill(source, 0, 0, 8, 8, 0xffffffff);
    picture got = shoot(source, &l);
    ck_assert_double_eq_tol(pixel(got, 11, 8)[0], 255 * 7.5 / 32, 1.5);
    ck_assert_double_eq_tol(pixel(got, 11, 2)[0], 255 * 11.5 / 16, 1.5);
}
END_TEST

START_TEST(a_lower_layers_fill_spans_its_frame)
{
    static const float scales[] = {1, 2, 1.5f};
    look top = stroke_look(SEPGLOW_SHAPE_ROUND, 2), under = glow_look(4);
    INIT(ramp, ramp);
    ramp.stop_count = 2;
    ramp.stops[0] = (sepglow_stop){0, {1, 0, 0, 1}};
    ramp.stops[1] = (sepglow_stop){1, {0, 0, 1, 1}};
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    ramp.angle = 90;
    top.recipe.bevel = top.recipe.inner_glow = under.recipe.bevel = 1;
    top.recipe.inner_glow_radius = 3;
    under.recipe.bevel_shape = SEPGLOW_BEVEL_CHISEL;
    under.paint.fill_ramp = &ramp;
    use_look(1, &under);
    scene.layer_count = 2;
    scene.scale = scales[_i];
    scene.fill_frames = &(sepglow_rect){50, 0, 100, 20};

    picture source = new_picture(200, 20);
    seed_random(_i);
    for (int at = 0; at < 200; at += 20)
        paste(source, random_blobs(20, 20), at, 0);
    fill(source, 90, 0, 20, 20, 0xffffffff);
    picture whole = shoot(source, &top);
    const uint8_t *middle = pixel(whole, whole.width / 2, whole.height / 2);
    ck_assert(abs(middle[0] - 128) <= 4 && abs(middle[2] - 128) <= 4);
    const uint8_t *early = pixel(whole, whole.width / 2 - (int)(4 * scene.scale), whole.height / 2);
    ck_assert_int_gt(early[0], early[2] + 10);
}
END_TEST

START_TEST(a_fractional_scale_enlarges_each_cell_as_the_gpu_does)
{
    look l = plain_look();
    picture sheet = shape(SHAPE_BLOBS);
    scene.scale = 2.6f;
    scene.filter = (uint32_t)_i;
    scene.pad = 2;
    scene.region = (sepglow_rect){4, 6, 62, 42};
    scene.cell_width = 31;
    scene.cell_height = 21;
    picture got = shoot(sheet, &l);
    start_gl();
    start_sepglow(0);
    sepglow_sprite sprite = frame_of(upload(sheet), 35, 27, 31, 21);
    sprite.filter = scene.filter;
    sepglow_item item = item_at(baked(&sprite, &l), &l, 5, 5);
    item.transform[0] = item.transform[3] = scene.scale;
    int bound = 2 + vertex_slack(); /* the GPU snaps the quad's corners, and the CPU does not */
    ck_assert_int_le(largest_difference(crop(got, 91, 65, 91, 65), draw_items(&item, 1, 91, 65)),
                     bound);
    sepglow_destroy(the.context);
    stop_gl();
}
END_TEST

START_TEST(a_pixel_art_outline_has_no_holes)
{
    static const float scales[] = {1.75f, 1.1f, 1.25f, 1.5f, 2.5f, 3.3f};
    picture cross = new_picture(11, 13);
    fill(cross, 4, 0, 3, 13, 0x0000ffff);
    fill(cross, 0, 5, 11, 3, 0x0000ffff);
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 1);
    scene.filter = SEPGLOW_FILTER_NEAREST;
    scene.scale = scales[_i];
    picture got = shoot(cross, &l);
    int blue = 0;
    for (int i = 0; i < got.width * got.height; i++) {
        int x = i % got.width, y = i / got.width;
        blue += pixel(got, x, y)[2] > 0;
        for (int n = 0; n < 9 && pixel(got, x, y)[2]; n++)
            REQUIRE(pixel(got, x + n % 3 - 1, y + n / 3 - 1)[3] == 255, "a hole by %d, %d", x, y);
    }
    ck_assert_int_ge(blue, 63);
}
END_TEST

START_TEST(an_inner_glow_is_even_along_the_longest_side)
{
    picture source =
        new_picture(_i ? 20 : SEPGLOW_MAX_IMAGE_SIDE, _i ? SEPGLOW_MAX_IMAGE_SIDE : 20);
    fill(source, 0, 0, source.width, source.height, 0x0000ffff);
    look l = plain_look();
    l.recipe.inner_glow = 1;
    picture got = shoot(source, &l),
            short_one = shoot(crop(source, 0, 0, _i ? 20 : 64, _i ? 64 : 20), &l);
    picture wanted = crop(short_one, _i ? 0 : 32, _i ? 32 : 0, _i ? 20 : 1, _i ? 1 : 20);
    for (int at = 32; at < SEPGLOW_MAX_IMAGE_SIDE - 32; at++)
        REQUIRE(largest_difference(crop(got, _i ? 0 : at, _i ? at : 0, wanted.width, wanted.height),
                                   wanted) <= 1,
                "a seam at %d", at);
}
END_TEST

START_TEST(the_widest_image_renders)
{
    picture source = new_picture(SEPGLOW_MAX_IMAGE_SIDE, 3), wanted = padded(source, 0);
    fill(source, 0, 1, source.width, 1, 0x00ff00ff);
    fill(wanted, 0, 0, source.width, 3, 0xff0000ff);
    fill(wanted, 0, 1, source.width, 1, 0x00ff00ff);
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 1);
    scene.pad = 0;
    ck_assert_int_eq(largest_difference(shoot(source, &l), wanted), 0);
}
END_TEST

START_TEST(redrawing_changes_the_intensity)
{
    look l = glow_look(6);
    l.intensity = 0.25f;
    picture wanted = shoot(shape(SHAPE_L), &l);
    l.intensity = 0.5f;
    picture got = shoot(shape(SHAPE_L), &l);
    sepglow_image image = as_image(got);
    OK(sepglow_headless_redraw(headless, &(float){0.25f}, &image, &error));
    ck_assert_int_eq(largest_difference(got, wanted), 0);
    image.width--;
    REFUSED(sepglow_headless_redraw(headless, &l.intensity, &image, &error), SEPGLOW_ERROR_INVALID,
            "another size");
}
END_TEST

START_TEST(the_callers_context_stays_current)
{
    look l = glow_look(6);
    start_gl();
    picture first = shoot(shape(SHAPE_L), &l);
    ck_assert_ptr_eq(eglGetCurrentContext(), the.egl);

    sepglow_headless *other;
    INIT(desc, desc);
    OK(sepglow_headless_create(&other, &error));
    OK(sepglow_headless_begin(other, &desc, &error));
    ck_assert_ptr_ne(eglGetCurrentContext(), the.egl);
    REFUSED(sepglow_headless_begin(other, &desc, &error), SEPGLOW_ERROR_INVALID, "lent out");
    sepglow_headless_destroy(other);
    ck_assert_ptr_eq(eglGetCurrentContext(), the.egl);
    ck_assert_ptr_nonnull(glGetString(GL_VERSION));
    ck_assert_int_eq(largest_difference(shoot(shape(SHAPE_L), &l), first), 0);
    stop_gl();
}
END_TEST

START_TEST(bad_scenes_are_refused)
{
    look l = glow_look(6);
    sepglow_image in = as_image(shape(SHAPE_L));
    INIT(image, out);
    use_look(0, &l);
#define RENDER sepglow_headless_render(headless, &scene, &in, &out, &error)
    scene.region = (sepglow_rect){40, 0, 6, 6};
    REFUSED(RENDER, SEPGLOW_ERROR_INVALID, "not within the 45 x 31 image");
    scene.region.x = 0;
    scene.cell_width = scene.cell_height = 4;
    REFUSED(RENDER, SEPGLOW_ERROR_INVALID, "does not divide");
    scene.cell_width = scene.cell_height = 0;
    scene.pad = 9000;
    REFUSED(RENDER, SEPGLOW_ERROR_LIMIT, "16384 pixels a side");
    scene.pad = 8000;
    REFUSED(RENDER, SEPGLOW_ERROR_LIMIT, "128 megapixels");
    l.recipe.glow_radius = -1;
    REFUSED(RENDER, SEPGLOW_ERROR_INVALID, "layers[0]: recipe.glow_radius");
    ck_assert_ptr_null(out.pixels);
    REFUSED(sepglow_headless_redraw(headless, &l.intensity, &in, &error), SEPGLOW_ERROR_INVALID,
            "no render");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "headless");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_margin_is_the_largest_reach_or_as_given);
    tcase_add_loop_test(tests, each_cell_equals_its_region_alone, 0, 2);
    tcase_add_loop_test(tests, layers_fade_together, 0, 3);
    tcase_add_loop_test(tests, a_lower_layers_fill_spans_its_frame, 0, 3);
    tcase_add_loop_test(tests, the_end_of_a_long_picture_is_as_it_is_alone, 0, 4);
    tcase_add_test(tests, only_fills_follow_the_fill_frames);
    tcase_add_loop_test(tests, a_fractional_scale_enlarges_each_cell_as_the_gpu_does, 0, 2);
    tcase_add_loop_test(tests, a_pixel_art_outline_has_no_holes, 0, 6);
    tcase_add_loop_test(tests, an_inner_glow_is_even_along_the_longest_side, 0, 2);
    tcase_add_test(tests, the_widest_image_renders);
    tcase_add_test(tests, redrawing_changes_the_intensity);
    tcase_add_test(tests, the_callers_context_stays_current);
    tcase_add_test(tests, bad_scenes_are_refused);
}
