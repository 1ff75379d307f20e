/* Live strokes against the float model, at 1:1 and enlarged. */
#include "support/model.h"
#include "support/shading.h"

#include <math.h>

const char *const suite_name = "live";
const bool suite_needs_gl = true;

enum {
    OUTSIDE = SEPGLOW_POSITION_OUTSIDE,
    CENTER = SEPGLOW_POSITION_CENTER,
    INSIDE = SEPGLOW_POSITION_INSIDE
};

static void check(picture sprite, look l)
{
    check_look(sprite, &l, render(sprite, &l));
}

static look banded(look l, float width, float softness, float gap)
{
    l.paint.stroke_width = width;
    l.paint.stroke_softness = softness;
    l.paint.stroke_gap = gap;
    return l;
}

static look hidden(look l)
{
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    return l;
}

static void check_rim(picture sprite, look l, int side)
{
    float width = band_of(&l, 1).width;
    double error = measure_rim(sprite, l, side).mean;
    bool usual = l.recipe.threshold == 0.5f && width >= 2;
    printf("live %g of %g at %g: rim %.3f\n", width, l.recipe.stroke_width, l.recipe.threshold,
           error);
    ck_assert_msg(error <= (usual ? 0.12 : 0.22) + 0.03, "%s, drawn at %g: the rim is out by %.3f",
                  describe(&l), width, error);
}

START_TEST(the_rim_at_every_width)
{
    static const float widths[][2] = {{0, 0},   {0.5f, 1}, {2, 2},  {3.3f, 8}, {1, 16},
                                      {16, 16}, {16, 21},  {5, 22}, {16, 64}};
    for (int i = 0; i < COUNT(widths); i++) {
        look l = banded(live_look(OUTSIDE, widths[i][1]), widths[i][0], 0, 0);
        l.recipe.keep_sprite = (uint32_t)(i + _i) % 2;
        check_rim(shape(_i), l, RIM_OUTSIDE);
        l.recipe.threshold = i % 2 ? 0.1f : 0.85f;
        check_rim(shape(_i), l, RIM_OUTSIDE);
    }
}
END_TEST

START_TEST(the_rim_of_real_sprites)
{
    printf("%s\n", real_sprite_path(_i));
    picture sprite = real_sprite(_i);
    sprite = crop(sprite, 0, 0, sprite.width < 128 ? sprite.width : 128,
                  sprite.height < 128 ? sprite.height : 128);
    check_rim(sprite, banded(live_look(OUTSIDE, 16), 2, 0, 0), RIM_OUTSIDE);
    check_rim(sprite, banded(live_look(OUTSIDE, _i % 2 ? 16 : 40), 16, 0, 0), RIM_OUTSIDE);
}
END_TEST

START_TEST(the_rims_inside_and_of_the_hollow)
{
    static const float widths[] = {1, 2, 7.5f, 16};
    picture sprite = disc(101, 47.3f);
    for (int i = 0; i < COUNT(widths); i++) {
        look inside = live_look(INSIDE, widths[i]), center = live_look(CENTER, 2 * widths[i]);
        look hollow = live_look(OUTSIDE, widths[i]);
        hollow.recipe.stroke_hollow = 1;
        inside.recipe.keep_sprite = center.recipe.keep_sprite = hollow.recipe.keep_sprite =
            (uint32_t)_i;
        check_rim(sprite, inside, RIM_INSIDE);
        check_rim(sprite, center, RIM_INSIDE);
        check_rim(sprite, center, RIM_OUTSIDE);
        check_rim(sprite, hollow, RIM_HOLLOW);
    }
}
END_TEST

START_TEST(the_widest)
{
    look l = live_look(_i ? CENTER : OUTSIDE, SEPGLOW_MAX_WIDTH);
    l.recipe.keep_sprite = (uint32_t)_i;
    picture sprite = _i ? disc(300, 149) : shape(SHAPE_BLOBS);
    check(sprite, l);
    check(sprite, banded(l, 3, 0, 0));
    check(sprite, banded(l, 60, 30, 40));
}
END_TEST

/* Those that ask for more than the recipe has are narrowed. */
static const float bands[][3] = {{3, 0, 0},   {4, 3, 0},  {3, 0, 4},   {2.5f, 2, 3.5f},
                                 {500, 0, 0}, {90, 6, 2}, {5, 0, 400}, {-1, -2, -3},
                                 {1, 9, 0},   {3, 9, 1},  {9, 900, 0}};

START_TEST(width_softness_and_gap)
{
    look l = live_look((uint32_t)_i % 3, _i / 3 % 2 ? 50 : 12);
    l.recipe.keep_sprite = _i % 4 >= 2;
    l.paint.stroke_color = (sepglow_color){1, 0.5f, 0, 1};
    picture source = _i % 2 ? shape(SHAPE_BLOBS) : disc(70, 33);
    for (int hollow = 0; hollow <= (_i % 3 != INSIDE); hollow++) {
        l.recipe.stroke_hollow = (uint32_t)hollow;
        sepglow_sprite sprite = upload(source);
        sepglow_mask *mask = baked(&sprite, &l);
        uint64_t passes = stats().passes;
        for (int i = 0; i < COUNT(bands); i++) {
            look drawn = banded(l, bands[i][0], bands[i][1], bands[i][2]);
            drawn = _i % 3 == OUTSIDE ? hidden(drawn) : drawn;
            check_look(source, &drawn, draw_mask(mask, &sprite, &drawn));
        }
        ck_assert_uint_eq(stats().passes, passes);
    }
}
END_TEST

START_TEST(among_random_effects)
{
    seed_random(100 + _i);
    for (int i = 0; i < 4; i++) {
        int width = 1 + random_below(70), height = 1 + random_below(70);
        picture sprite = random_blobs(width, height);
        look l = random_look();
        l.recipe.stroke = l.recipe.stroke_live = 1;
        l.recipe.stroke_shape = SEPGLOW_SHAPE_ROUND;
        float drawn = random_between(0, 30), softness = random_between(-6, 6);
        check(sprite, banded(l, drawn, softness, random_between(-6, 6)));
    }
}
END_TEST

enum { DISC_SIDE = 44 };
#define DISC_RADIUS 20.3f

/* The middle of the picture is that of the disc. A turn makes the pixels meet it at all phases. */
static picture draw_disc(const sepglow_mask *mask, const look *l, float zoom, float reach)
{
    int side = 2 * (int)ceilf((DISC_RADIUS + reach + 2) * zoom);
    float c = zoom * cosf(0.3f), s = zoom * sinf(0.3f), half = DISC_SIDE / 2.0f;
    sepglow_item item =
        item_at(mask, l, (float)side / 2 - (c - s) * half, (float)side / 2 - (s + c) * half);
    memcpy(item.transform, (const float[]){c, s, -s, c}, 4 * sizeof(float));
    return draw_items(&item, 1, side, side);
}

static sepglow_mask *baked_disc(const look *l)
{
    sepglow_sprite sprite = upload(disc(DISC_SIDE, DISC_RADIUS));
    return baked(&sprite, l);
}

/* How many pixels the edge lies from its circle, at worst, if it is one pixel wide. */
static float worst_stray(const sepglow_mask *mask, look l, float zoom)
{
    float width = band_of(&l, 1 / zoom).width, worst = 0;
    l = hidden(l);
    picture got = draw_disc(mask, &l, zoom, width);
    float middle = (float)got.width / 2 - 0.5f, radius = (DISC_RADIUS + width) * zoom;
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, got.width, got.height}), x, y) {
        float dx = (float)x - middle, dy = (float)y - middle;
        int value = pixel(got, x, y)[3];
        float stray = sqrtf(dx * dx + dy * dy) + (float)value / 255 - 0.5f - radius;
        /* A full or an empty pixel tells only on which side of it the edge is. */
        if (value == 0 ? stray < 0 : value < 255 || stray > 0)
            worst = fmaxf(worst, fabsf(stray));
    }
    return worst;
}

static void check_disc(const sepglow_mask *mask, look l, float zoom)
{
    /* Widths past 16 are held less tightly, and so is a kept mask that has room for them. */
    float widest = l.recipe.stroke_width;
    bool coarse = band_of(&l, 1 / zoom).width > 16 || (widest > 16 && l.recipe.keep_sprite);
    float texels = !coarse ? 0.1f : widest <= 64 ? 0.3f : 0.6f;
    float stray = worst_stray(mask, l, zoom), bound = 0.2f + texels * zoom;
    printf("disc %g of %g, kept %u, x %g: %.2f of %.2f\n", l.paint.stroke_width,
           l.recipe.stroke_width, l.recipe.keep_sprite, zoom, stray, bound);
    ck_assert_msg(stray <= bound, "%s, drawn at %g x %g: the edge strays by %.2f pixels",
                  describe(&l), l.paint.stroke_width, zoom, stray);
}

START_TEST(an_enlarged_disc_stays_round)
{
    static const float widest[] = {2, 8, 16, 21, 32, 64, 256}, zooms[] = {1, 1.7f, 4, 8};
    look l = live_look(OUTSIDE, widest[_i / 2]);
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    sepglow_mask *mask = baked_disc(&l);
    for (int i = 0; i < COUNT(zooms); i++) {
        check_disc(mask, banded(l, 1, 0, 0), zooms[i]);
        check_disc(mask, banded(l, fminf(widest[_i / 2], 10), 0, 0), zooms[i]);
        if (widest[_i / 2] * zooms[i] <= 512)
            check_disc(mask, l, zooms[i]);
    }
}
END_TEST

/* A long distance is stored in two fields, which meet between 16 and 18 pixels out. */
START_TEST(no_seam_between_the_near_and_far_fields)
{
    static const float widest[] = {22, 64, 256};
    look l = live_look(OUTSIDE, widest[_i / 2]);
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    sepglow_mask *mask = baked_disc(&l);
    for (int i = 0; i < 12; i++)
        check_disc(mask, banded(l, 14.5f + 0.4f * (float)i, 0, 0), 4);
}
END_TEST

START_TEST(lengths_in_pixels_ignore_the_zoom)
{
    static const float zooms[] = {1, 2.5f, 8};
    look l = banded(hidden(live_look(OUTSIDE, 12)), 4, 2, 5);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.stroke_in_pixels = 1;
    sepglow_mask *mask = baked_disc(&l);
    for (int i = 0; i < COUNT(zooms); i++) {
        picture got = draw_disc(mask, &l, zooms[i], 12);
        float middle = (float)got.width / 2 - 0.5f, doubt = 0.2f + 0.1f * zooms[i];
        FOR_EACH_PIXEL (((sepglow_rect){0, 0, got.width, got.height}), x, y) {
            float d = hypotf((float)x - middle, (float)y - middle) - DISC_RADIUS * zooms[i];
            float value = (float)pixel(got, x, y)[3] / 255;
            const band wanted = {.gap = 5, .width = 4, .fade = 1 + 2};
            REQUIRE(value >= band_cover(wanted, d, -doubt) - 0.004f &&
                        value <= band_cover(wanted, d, doubt) + 0.004f,
                    "at zoom %g, %g pixels out, it is %g", zooms[i], d, value);
        }
    }
    /* At half size 30 pixels are more than the recipe has. */
    check_disc(mask, banded(l, 30, 0, 0), 0.5f);
}
END_TEST

/* Were it wider or narrower, more or fewer pixels would be partly covered. */
START_TEST(the_edge_is_one_pixel_wide)
{
    look l = hidden(banded(live_look(OUTSIDE, 8), 5, 0, 0));
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    l.recipe.resolution = _i / 2 ? 2.5f : 1;
    sepglow_mask *mask = baked_disc(&l);
    for (int zoom = 1; zoom <= 4; zoom *= 2) {
        picture got = draw_disc(mask, &l, (float)zoom, 5);
        double doubtful = 0;
        for (int i = 3; i < got.width * got.height * 4; i += 4)
            doubtful += got.pixels[i] * (255 - got.pixels[i]) / (255.0 * 255);
        /* Across a linear edge, c x (1 - c) adds up to a sixth of its width. */
        ck_assert_double_eq_tol(6 * doubtful / (2 * M_PI * (DISC_RADIUS + 5) * zoom), 1, 0.1);
    }
}
END_TEST

START_TEST(resolution_enlarges_first)
{
    enum { N = 3 };
    picture small = padded(shape(SHAPE_LINES), 1);
    look l = hidden(banded(live_look(OUTSIDE, _i / 2 ? 12 : 4), 2, 1, 1.5f));
    look scaled = banded(l, 2 * N, 1 * N, 1.5f * N);
    scaled.recipe.stroke_width *= N;
    l.recipe.resolution = N;
    l.recipe.keep_sprite = (uint32_t)_i % 2;
    INIT(item, bare);
    sepglow_sprite sprite = upload(small);
    bare.sprite = &sprite;
    bare.transform[0] = bare.transform[3] = N;
    picture large = draw_items(&bare, 1, small.width * N, small.height * N);
    picture got = render_sprite(&sprite, &l);
    /* The bounds have a texel to spare, which is now N pixels. */
    check_look(large, &scaled,
               crop(got, N - 1, N - 1, got.width - 2 * (N - 1), got.height - 2 * (N - 1)));
}
END_TEST

START_TEST(outlines_stack_in_one_call)
{
    look looks[] = {hidden(live_look(OUTSIDE, 9)), hidden(banded(live_look(OUTSIDE, 9), 2, 1, 4)),
                    banded(live_look(OUTSIDE, 9), 2, 0, 0)};
    looks[0].recipe.keep_sprite = (uint32_t)_i;
    looks[1].paint.stroke_color = (sepglow_color){1, 0, 0, 1};
    looks[2].paint.stroke_color = (sepglow_color){0, 0, 1, 0.7f};
    picture source = shape(SHAPE_L), wanted = padded(new_picture(source.width, source.height), 10);
    sepglow_sprite sprite = upload(source);
    sepglow_mask *mask = baked(&sprite, &looks[0]);
    sepglow_item items[COUNT(looks)];
    for (int i = 0; i < COUNT(looks); i++) {
        items[i] = item_at(mask, &looks[i], 10, 10);
        picture one = draw_items(&items[i], 1, wanted.width, wanted.height);
        check_look(source, &looks[i], one);
        for (int at = 0; at < wanted.width * wanted.height * 4; at++)
            wanted.pixels[at] = (uint8_t)lround(
                one.pixels[at] + wanted.pixels[at] * (1 - one.pixels[at | 3] / 255.0));
    }
    sepglow_stats before = stats();
    picture got = draw_items(items, COUNT(items), wanted.width, wanted.height);
    ck_assert_int_le(largest_difference(got, wanted), 2);
    ck_assert_uint_eq(stats().draw_calls, before.draw_calls + 1);
    ck_assert_uint_eq(stats().passes, before.passes);
}
END_TEST

START_TEST(each_program_once)
{
    look near = banded(live_look(OUTSIDE, 6), 3, 1, 2), far = live_look(CENTER, 56);
    near.recipe.keep_sprite = far.recipe.keep_sprite = (uint32_t)_i;
    check(shape(SHAPE_L), near);
    check(disc(70, 33), far);
    check_disc(baked_disc(&near), banded(near, 4, 0, 0), 3);
}
END_TEST

START_TEST(impossible_mixes_name_both_parts)
{
    sepglow_rect b;
#define REFUSED_MIX(l, words)                                                                      \
    REFUSED(sepglow_bounds(&(l).recipe, &(l).paint, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID, words)
    look l = live_look(OUTSIDE, 4);
    l.recipe.stroke_shape = SEPGLOW_SHAPE_SQUARE;
    REFUSED_MIX(l, "only a round stroke can be live");
    l.recipe.stroke_shape = SEPGLOW_SHAPE_RING12;
    l.recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    REFUSED_MIX(l, "single-pass method draws no live stroke");
    look fixed = stroke_look(SEPGLOW_SHAPE_ROUND, 4);
    l = banded(fixed, 3, 0, 0);
    REFUSED_MIX(l, "stroke_width needs a live stroke");
    l = banded(fixed, 4, 1, 0);
    REFUSED_MIX(l, "stroke_softness needs a live stroke");
    l = banded(fixed, 4, 0, 1);
    REFUSED_MIX(l, "stroke_gap needs a live stroke");
    fixed.paint.stroke_in_pixels = 1;
    REFUSED_MIX(fixed, "stroke_in_pixels needs a live stroke");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, the_rim_at_every_width, SHAPE_L, SHAPE_COUNT);
    tcase_add_loop_test(tests, the_rims_inside_and_of_the_hollow, 0, 2);
    tcase_add_loop_test(tests, the_widest, 0, 2);
    tcase_add_loop_test(tests, width_softness_and_gap, 0, 6);
    tcase_add_loop_test(tests, among_random_effects, 0, 3);
    tcase_add_loop_test(tests, resolution_enlarges_first, 0, 4);
    tests = add_gl_case(suite, "enlarged");
    tcase_add_loop_test(tests, an_enlarged_disc_stays_round, 0, 14);
    tcase_add_loop_test(tests, no_seam_between_the_near_and_far_fields, 0, 6);
    tcase_add_loop_test(tests, lengths_in_pixels_ignore_the_zoom, 0, 2);
    tcase_add_loop_test(tests, the_edge_is_one_pixel_wide, 0, 4);
    tcase_add_loop_test(add_gl_case(suite, "sprites"), the_rim_of_real_sprites, 0,
                        real_sprite_count());
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, each_program_once, 0, 2);
    tcase_add_loop_test(tests, outlines_stack_in_one_call, 0, 2);
    tcase_add_test(add_case(suite, "mixes"), impossible_mixes_name_both_parts);
}
