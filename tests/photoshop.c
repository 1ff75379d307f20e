/* Pictures that Photoshop made, against the styles that the manual's table gives for them. */
#include "support/cpu_rig.h"
#include "support/rig.h"

#include <stdio.h>

const char *const suite_name = "photoshop";
const bool suite_needs_gl = true;

#define SHADOW "glow 8.75;glow-strength 1;glow-color #00000059;glow-offset 0,3"

static const struct {
    const char *name, *style;
} pictures[] = {
    {"drop-shadow-1", SHADOW},
    {"drop-shadow-7-text", SHADOW},
    {"drop-shadow-2",
     "glow 20;glow-spread 4;glow-strength 1;glow-color #00000059;glow-offset 0,10"},
    {"outer-glow-1", "glow 20;glow-spread 4;glow-color #ff000066"},
    {"inner-shadow-1",
     "inner-glow 8.75;inner-glow-strength 1;inner-glow-color #00000059;inner-glow-offset 0,3"},
    {"inner-shadow-2",
     "inner-glow 11.25;inner-glow-spread 1;inner-glow-strength 1;inner-glow-color #ff0000cc;"
     "inner-glow-blend multiply;inner-glow-offset -3,4"},
    {"inner-glow-1", "inner-glow 8.75;inner-glow-color #ffffff59"},
    {"inner-glow-2",
     "inner-glow 10;inner-glow-spread 2;inner-glow-color #ffff00b3;inner-glow-blend screen"},
    {"color-overlay-2", "fill #ff000080;layer;fill #ffff0080"},
    {"color-overlay-5", "fill red;sprite-opacity 0"},
};

static picture load_picture(int index, const char *suffix)
{
    char name[128];
    snprintf(name, sizeof name, "photoshop/%s%s", pictures[index].name, suffix);
    return shared_picture(name);
}

static void hold_to_photoshop(int index, picture got)
{
    int difference = largest_difference(got, load_picture(index, ".photoshop"));
    printf("%s: %d\n", pictures[index].name, difference);
    ck_assert_msg(difference <= 6, "%s is %d off", pictures[index].name, difference);
}

START_TEST(the_cpu_draws_as_photoshop)
{
    picture sprite = load_picture(_i, ""), got = new_picture(sprite.width, sprite.height);
    sepglow_pixels in = pixels_of(sprite), out = pixels_of(got);
    out.background = (sepglow_color){1, 1, 1, 1};
    OK(sepglow_style_render(style_of_lines("%s", pictures[_i].style), &in, 0, 0, &out, &error));
    hold_to_photoshop(_i, got);
}
END_TEST

START_TEST(the_gl_draws_as_photoshop)
{
    picture p = load_picture(_i, "");
    sepglow_sprite sprite = upload(p);
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_style(the.context, style_of_lines("%s", pictures[_i].style), &sprite, &mask, 1,
                          &error));
    INIT(item, item);
    item.mask = mask;
    picture got = draw_items(&item, 1, p.width, p.height);
    for (uint8_t *at = got.pixels; at < pixel(got, 0, got.height); at += 4)
        for (int c = 0; c < 4; c++) /* on white */
            at[c] = (uint8_t)(at[c] > at[3] ? 255 : at[c] + 255 - at[3]);
    hold_to_photoshop(_i, got);
}
END_TEST

void add_tests(Suite *suite)
{
    int count = has_shared_pictures() ? COUNT(pictures) : 0;
    tcase_add_loop_test(add_case(suite, "cpu"), the_cpu_draws_as_photoshop, 0, count);
    tcase_add_loop_test(add_gl_case(suite, "gl"), the_gl_draws_as_photoshop, 0, count);
}
