/* Ramps on each effect, against the float model. */
#include "support/model.h"
#include "support/shading.h"

#include <math.h>

const char *const suite_name = "ramps";
const bool suite_needs_gl = true;

enum { ON_GLOW, ON_SHADOW, ON_INNER_GLOW, ON_LIVE_STROKE, ON_BOTH_SIDES, ON_BAKED_STROKE, KINDS };

static look ramped(int kind, const sepglow_ramp *ramp, bool kept)
{
    look l = kind == ON_LIVE_STROKE    ? live_look(SEPGLOW_POSITION_OUTSIDE, 18)
             : kind == ON_BOTH_SIDES   ? live_look(SEPGLOW_POSITION_CENTER, 18)
             : kind == ON_BAKED_STROKE ? stroke_look(SEPGLOW_SHAPE_ROUND, 7)
                                       : plain_look();
    l.recipe.glow = kind == ON_GLOW || kind == ON_SHADOW;
    l.recipe.glow_radius = kind == ON_SHADOW ? 6 : 20;
    l.recipe.inner_glow = kind == ON_INNER_GLOW;
    l.recipe.keep_sprite = kept;
    l.paint.glow_offset_x = kind == ON_SHADOW ? 9 : 0;
    l.paint.glow_offset_y = kind == ON_SHADOW ? -5 : 0;
    if (kind == ON_LIVE_STROKE) {
        l.paint.stroke_gap = 3;
        l.paint.stroke_width = 12;
    }
    l.paint.glow_color = l.paint.inner_glow_color = (sepglow_color){0, 1, 0, 0.5f}; /* replaced */
    l.paint.glow_ramp = l.paint.stroke_ramp = l.paint.inner_glow_ramp = ramp;
    return l;
}

/* Bakes once, and checks the look whenever its ramp has changed. */
typedef struct subject {
    picture source;
    sepglow_sprite sprite;
    sepglow_mask *mask;
    look look;
} subject;

static subject new_subject(look l)
{
    subject s = {.source = shape(SHAPE_BLOBS), .look = l};
    s.sprite = upload(s.source);
    s.mask = baked(&s.sprite, &l);
    return s;
}

static void check(const subject *s)
{
    uint64_t passes = stats().passes;
    float beyond = check_look(s->source, &s->look, draw_mask(s->mask, &s->sprite, &s->look));
    printf("ramp: %.1f of 3\n", beyond);
    ck_assert_uint_eq(stats().passes, passes);
}

/* It ends as it starts, so it has no jump where it wraps. */
static sepglow_ramp shine_ramp(void)
{
    return ramp_through((const uint32_t[]){0x4060ffff, 0xffffffff, 0x4060ffff}, 3);
}

START_TEST(across)
{
    sepglow_ramp ramp = fire_ramp();
    subject s = new_subject(ramped(_i / 2, &ramp, _i % 2));
    check(&s);
    ramp.stops[0].place = 0.15f; /* past the end stops, their colours hold */
    ramp.stops[2].place = 0.9f;
    check(&s);
    ramp = shine_ramp();
    static const float shifts[] = {0.3f, -0.3f, 7.75f};
    for (int i = 0; i < COUNT(shifts); i++) {
        ramp.shift = shifts[i];
        check(&s);
    }
}
END_TEST

START_TEST(linear)
{
    static const float angles[] = {0, 90, 135, -20, 1000};
    sepglow_ramp ramp = fire_ramp();
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    subject s = new_subject(ramped(_i / 2, &ramp, _i % 2));
    for (int i = 0; i < COUNT(angles); i++) {
        ramp.angle = angles[i];
        ramp.shift = i > 2 ? 0.4f * (float)i : 0;
        check(&s);
    }
    ramp.shift = 0;
    ramp.frame = (sepglow_rect){30, -20, 25, 60};
    check(&s);
}
END_TEST

/* No formula here: red at the bottom for 0 degrees, and on the left for 90. */
START_TEST(angles_are_those_of_css)
{
    sepglow_ramp ramp = ramp_through((const uint32_t[]){0xff0000ff, 0x0000ffff}, 2);
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    look l = ramped(ON_BAKED_STROKE, &ramp, false);
    picture up = render(shape(SHAPE_BOX), &l);
    ramp.angle = 90;
    picture right = render(shape(SHAPE_BOX), &l);
    ck_assert(pixel(up, 16, 29)[0] > 220 && pixel(up, 16, 2)[2] > 220);
    ck_assert(pixel(right, 2, 16)[0] > 220 && pixel(right, 29, 16)[2] > 220);
}
END_TEST

START_TEST(one_stop_or_sixteen_and_sudden_changes)
{
    uint32_t colors[SEPGLOW_MAX_STOPS];
    for (int i = 0; i < COUNT(colors); i++)
        colors[i] = (uint32_t)random_below(1 << 24) << 8 | (i % 4 == 3 ? 0 : 255);
    sepglow_ramp ramp = ramp_through(colors, 1);
    subject s = new_subject(ramped(ON_BAKED_STROKE, &ramp, false));
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    check(&s);
    ramp = ramp_through(colors, COUNT(colors));
    ramp.kind = SEPGLOW_RAMP_LINEAR;
    ramp.angle = 70;
    check(&s);
    for (int i = 1; i < COUNT(colors); i += 2)
        ramp.stops[i].place = ramp.stops[i - 1].place;
    check(&s);
}
END_TEST

START_TEST(three_ramps_at_once)
{
    sepglow_ramp fire = fire_ramp(), shine = shine_ramp();
    sepglow_ramp sea = ramp_through((const uint32_t[]){0x00ffc0ff, 0x0020a0ff}, 2);
    shine.kind = SEPGLOW_RAMP_LINEAR;
    shine.angle = 60;
    shine.shift = 0.2f;
    look l = ramped(ON_BOTH_SIDES, &shine, _i);
    l.recipe.stroke_width = 5;
    l.recipe.glow = l.recipe.inner_glow = 1;
    l.paint.glow_ramp = &fire;
    l.paint.inner_glow_ramp = &sea;
    l.tint = (sepglow_color){1, 0.8f, 1, 0.9f};
    l.intensity = 0.8f;
    subject s = new_subject(l);
    check(&s);
}
END_TEST

/* The ramps' texture has 256 rows. Every seventh item has a plain colour. */
START_TEST(more_ramps_than_rows_in_one_draw)
{
    enum { COLUMNS = 30, ITEMS = 700, CELL = 6 };
    static sepglow_ramp ramps[ITEMS];
    static look looks[ITEMS];
    static sepglow_item items[ITEMS];
    look l = stroke_look(SEPGLOW_SHAPE_SQUARE, 1);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    sepglow_sprite sprite = upload(crop(shape(SHAPE_BOX), 0, 0, 2, 2));
    sepglow_mask *mask = baked(&sprite, &l);
    picture wanted = new_picture(COLUMNS * CELL, (ITEMS / COLUMNS + 1) * CELL);
    for (int i = 0; i < ITEMS; i++) {
        uint32_t color = (uint32_t)random_below(1 << 24) << 8 | 255;
        int x = i % COLUMNS * CELL, y = i / COLUMNS * CELL;
        ramps[i] = ramp_through(&color, 1);
        ramps[i].kind = SEPGLOW_RAMP_LINEAR;
        looks[i] = l;
        looks[i].paint.stroke_ramp = i % 7 ? &ramps[i] : NULL;
        items[i] = item_at(mask, &looks[i], (float)x + 2, (float)y + 2);
        fill(wanted, x + 1, y + 1, 4, 4, i % 7 ? color : 0xff0000ff);
    }
    for (int frame = 0; frame < 2; frame++) {
        sepglow_stats before = stats();
        picture got = draw_items(items, ITEMS, wanted.width, wanted.height);
        ck_assert_int_le(largest_difference(got, wanted), 1);
        ck_assert_uint_le(stats().draw_calls - before.draw_calls, 4);
        ck_assert_uint_eq(stats().passes, before.passes);
    }
    sepglow_trim(the.context);
    picture got = draw_items(items, ITEMS, wanted.width, wanted.height);
    ck_assert_int_le(largest_difference(got, wanted), 1);
}
END_TEST

START_TEST(impossible_mixes_name_both_parts)
{
    sepglow_ramp ramp = fire_ramp();
    sepglow_rect b;
    look l = ramped(ON_BAKED_STROKE, &ramp, false);
    REFUSED(sepglow_bounds(&l.recipe, &l.paint, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "a ramp across a stroke needs a live stroke");
    l = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    l.paint.glow_ramp = &ramp;
    REFUSED(sepglow_bounds(&l.recipe, &l.paint, 8, 8, &b, &error), SEPGLOW_ERROR_INVALID,
            "single-pass method draws no ramp");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "model");
    tcase_add_loop_test(tests, across, 0, 2 * ON_BAKED_STROKE);
    tcase_add_loop_test(tests, linear, 0, 2 * KINDS);
    tcase_add_test(tests, angles_are_those_of_css);
    tcase_add_test(tests, one_stop_or_sixteen_and_sudden_changes);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, three_ramps_at_once, 0, 2);
    tcase_add_loop_test(tests, more_ramps_than_rows_in_one_draw, 0, 2);
    tcase_add_test(add_case(suite, "mixes"), impossible_mixes_name_both_parts);
}
