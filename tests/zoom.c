/* How large an item comes out decides its levels and its filter, whatever made it that large. */
#include "support/variety.h"

#include <math.h>

const char *const suite_name = "zoom";
const bool suite_needs_gl = true;

enum { WIDTH = 128, HEIGHT = 1024, SIDE = 96, SHIFTS = 8 };

/* A blue square of SIDE mask pixels, in a red outline of two. */
typedef struct square {
    look look;
    sepglow_mask *mask;
    double ink; /* across one side at full size, in texels */
} square;

static double red_between(picture p, bool down, int line, int first, int end)
{
    double sum = 0;
    for (int i = first; i < end; i++)
        sum += (down ? pixel(p, line, i) : pixel(p, i, line))[0] / 255.0;
    return sum;
}

static square outlined_square(float resolution)
{
    int side = SIDE / (int)resolution;
    picture p = new_picture(side, side);
    fill(p, 0, 0, side, side, 0x0000ffff);
    sepglow_sprite sprite = upload(p);
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    square s = {.look = stroke_look(SEPGLOW_SHAPE_ROUND, 2 / resolution)};
    s.look.recipe.keep_sprite = 1;
    s.look.recipe.resolution = resolution;
    s.mask = baked(&sprite, &s.look);
    picture whole = draw_mask(s.mask, &sprite, &s.look);
    s.ink = red_between(whole, true, whole.width / 2, 0, whole.height / 2) / resolution;
    return s;
}

/* Too fine a level misses the outline or doubles it, and too coarse a one smears it inwards. */
static void require_ink(picture got, bool down, int x, int y, double wanted)
{
    double ink = red_between(got, down, down ? x : y, 0, down ? y : x) / wanted;
    REQUIRE(ink >= 0.75 && ink <= 1.3, "the outline has %.2f of its ink", ink);
    const uint8_t *middle = pixel(got, x, y);
    REQUIRE(middle[0] == 0 && middle[2] == 255, "the middle is %d, %d, %d", middle[0], middle[1],
            middle[2]);
}

/* Its bits: flattened from above or from the side, and turned a quarter before that. */
START_TEST(levels_follow_the_more_shrunk_direction)
{
    square s = outlined_square(1);
    bool down = _i & 1, turned = _i & 2;
    float across = down ? 1 : 0.125f, along = down ? 0.125f : 1;
    for (int shift = 0; shift < SHIFTS; shift++) {
        float at = 8 + (float)shift / SHIFTS;
        sepglow_item item = item_at(s.mask, &s.look, at + (turned ? SIDE * across : 0), at);
        float *t = item.transform;
        t[0] = turned ? 0 : across;
        t[1] = turned ? along : 0;
        t[2] = turned ? -across : 0;
        t[3] = turned ? 0 : along;
        require_ink(draw_items(&item, 1, WIDTH, WIDTH), down, (int)(at + SIDE * across / 2),
                    (int)(at + SIDE * along / 2), s.ink / 8);
    }
}
END_TEST

START_TEST(levels_follow_the_resolution)
{
    static const float resolutions[] = {4, 4, 8, 8}, zooms[] = {0.5f, 1, 1, 2};
    float resolution = resolutions[_i], zoom = zooms[_i];
    square s = outlined_square(resolution);
    for (int shift = 0; shift < SHIFTS; shift++) {
        float at = 8 + (float)shift / SHIFTS;
        sepglow_item item = item_at(s.mask, &s.look, at, at);
        turn_item(&item, 0, zoom);
        int middle = (int)(at + SIDE / resolution * zoom / 2);
        require_ink(draw_items(&item, 1, 64, 64), true, middle, middle, s.ink * zoom);
    }
}
END_TEST

/* A camera over a floor. The target's y is the distance from it, and `drop` is how far below the
 * horizon a point at distance 1 appears, in pixels. */
static void look_over_floor(sepglow_target *target, float horizon, float drop)
{
    float *m = target->matrix;
    memset(m, 0, sizeof target->matrix);
    m[0] = 2.0f / WIDTH;
    m[5] = 2 * horizon / HEIGHT - 1;
    m[7] = 1;
    m[13] = 2 * drop / HEIGHT;
}

/* Lies on the floor with its middle at distance 1, where it has these scales on screen. */
static sepglow_item on_floor(const sepglow_mask *mask, const look *l, float drop, float across,
                             float down)
{
    sepglow_item item = item_at(mask, l, -across * SIDE / 2, 1 + down / drop * SIDE / 2);
    item.transform[0] = across;
    item.transform[3] = -down / drop;
    return item;
}

/* The horizon is far above the screen's middle, on it, or below it. */
START_TEST(levels_follow_the_perspective)
{
    const float drop = 100, down = 1.0f / 6;
    square s = outlined_square(1);
    sepglow_item item = on_floor(s.mask, &s.look, drop, 1, down);
    double far_edge = item.transform[5];
    for (int shift = 0; shift < SHIFTS; shift++) {
        float horizon = (const float[]){-60, 512, 560}[_i] + (float)shift / SHIFTS;
        canvas c = open_canvas(WIDTH, HEIGHT);
        look_over_floor(&c.target, horizon, drop);
        OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
        require_ink(close_canvas(&c), true, WIDTH / 2, (int)(horizon + drop),
                    s.ink * down / (far_edge * far_edge));
    }
}
END_TEST

/* Its bit: kept. */
START_TEST(screen_pixels_follow_the_perspective)
{
    const float drop = 100, horizon = -60, zoom = 0.25f;
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 32);
    l.recipe.stroke_live = l.paint.stroke_in_pixels = 1;
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.stroke_width = 4;
    picture p = new_picture(SIDE, SIDE);
    fill(p, 0, 0, SIDE, SIDE, 0x0000ffff);
    sepglow_sprite sprite = upload(p);
    sepglow_item item = on_floor(baked(&sprite, &l), &l, drop, zoom, zoom);
    canvas c = open_canvas(WIDTH, HEIGHT);
    look_over_floor(&c.target, horizon, drop);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    picture got = close_canvas(&c);
    ck_assert_double_eq_tol(red_between(got, false, (int)(horizon + drop), 0, WIDTH) / 2, 4, 0.5);
}
END_TEST

/* The vertex shader finds the levels, but the CPU judges whether a draw reads two. Each item lies
 * between two, and would seem not to without its perspective, uneven scale or resolution. */
START_TEST(an_item_between_levels_reads_both)
{
    const float drop = 100, between = 0.35f;
    float resolution = _i == 2 ? 3 : 1, across = _i == 1 ? 0.25f / between : between;
    square s = outlined_square(resolution);
    sepglow_item item = on_floor(s.mask, &s.look, drop, across * resolution, between * resolution);
    item.transform[5] = 1 - item.transform[3] * SIDE / resolution / 2;
    item.transform[4] /= resolution;
    canvas c = open_canvas(WIDTH, HEIGHT);
    look_over_floor(&c.target, HEIGHT / 2.0f - (_i == 0 ? 0.7f * drop : drop), drop);
    uint64_t before = stats().samples;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    sepglow_rect b;
    OK(sepglow_mask_bounds(s.mask, NULL, &b, &error));
    /* Two images, each at two levels. */
    ck_assert_double_eq_tol((double)(stats().samples - before) / b.width / b.height, 4, 0.5);
}
END_TEST

/* Where a pixel's centre lies in a frame of 12 with borders of 4 that is stretched to `size`. */
static double unstretched(int at, int size)
{
    double centre = at + 0.5;
    return centre < 4          ? centre
           : centre > size - 4 ? centre - size + 12
                               : 4 + (centre - 4) * 4 / (size - 8);
}

static double between_texels(picture p, double x, double y)
{
    int left = (int)fmin(x - 0.5, p.width - 2), top = (int)fmin(y - 0.5, p.height - 2);
    double right = x - 0.5 - left, down = y - 0.5 - top;
    return (pixel(p, left, top)[0] * (1 - right) + pixel(p, left + 1, top)[0] * right) *
               (1 - down) +
           (pixel(p, left, top + 1)[0] * (1 - right) + pixel(p, left + 1, top + 1)[0] * right) *
               down;
}

/* Its transform is on the pixel grid, but its middle is not. Bare, borrowed and kept. */
START_TEST(a_nine_slice_is_filtered_where_it_stretches)
{
    enum { WIDE = 40, HIGH = 28 };
    picture board = new_picture(12, 12);
    for (int i = 0; i < 12 * 12; i++)
        fill(board, i % 12, i / 12, 1, 1, (i + i / 12) % 2 ? 0xff0000ff : 0x000000ff);
    sepglow_sprite sprite = upload(board);
    look l = _i ? glow_look(2) : plain_look();
    l.recipe.keep_sprite = _i == 2;
    sepglow_item item = item_at(_i ? baked(&sprite, &l) : NULL, &l, 4, 4);
    item.sprite = _i ? NULL : &sprite;
    item.sliced = 1;
    item.sliced_width = WIDE;
    item.sliced_height = HIGH;
    item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = 4;
    picture got = draw_items(&item, 1, 64, 64);
    for (int y = 0; y < HIGH; y++) {
        for (int x = 0; x < WIDE; x++) {
            double wanted = between_texels(board, unstretched(x, WIDE), unstretched(y, HIGH));
            int red = pixel(got, 4 + x, 4 + y)[0];
            REQUIRE(fabs(red - wanted) <= 3, "%d at %d, %d, not %.0f", red, x, y, wanted);
        }
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, levels_follow_the_more_shrunk_direction, 0, 4);
    tcase_add_loop_test(tests, levels_follow_the_resolution, 0, 4);
    tcase_add_loop_test(tests, levels_follow_the_perspective, 0, 3);
    tcase_add_loop_test(tests, an_item_between_levels_reads_both, 0, 3);
    tcase_add_loop_test(tests, screen_pixels_follow_the_perspective, 0, 2);
    tcase_add_loop_test(tests, a_nine_slice_is_filtered_where_it_stretches, 0, 3);
}
