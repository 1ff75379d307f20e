/* Effects keep their shape on items that are not square-on: nine-slices, and flattened cards. */
#include "support/spy.h"
#include "support/variety.h"

#include <math.h>

const char *const suite_name = "stretched";
const bool suite_needs_gl = true;

static picture rounded_panel(int width, int height, float radius)
{
    picture p = new_picture(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float dx = fmaxf(fabsf((float)(2 * x + 1 - width)) / 2 - (float)width / 2 + radius, 0);
            float dy =
                fmaxf(fabsf((float)(2 * y + 1 - height)) / 2 - (float)height / 2 + radius, 0);
            float cover = fminf(fmaxf(radius + 0.5f - hypotf(dx, dy), 0), 1);
            fill(p, x, y, 1, 1, 0xe0e0ff00 | (uint32_t)lroundf(255 * cover));
        }
    }
    return p;
}

/* Its bits: kept, and the offset's direction in two more. */
START_TEST(a_nine_slices_shadow_is_that_of_the_stretched_panel)
{
    static const float offsets[][2] = {{10, 10}, {-10, 3}, {0, -14}, {2.5f, 30}};
    look l = glow_look(6);
    l.recipe.keep_sprite = _i & 1;
    l.paint.glow_color = (sepglow_color){0, 0, 0, 1};
    l.paint.glow_offset_x = offsets[_i / 2][0];
    l.paint.glow_offset_y = offsets[_i / 2][1];
    sepglow_sprite small = upload(rounded_panel(24, 24, 4));
    sepglow_sprite large = upload(rounded_panel(240, 70, 4));
    sepglow_item sliced = item_at(baked(&small, &l), &l, 24, 24);
    sepglow_item whole = item_at(baked(&large, &l), &l, 24, 24);
    sliced.sliced = 1;
    sliced.sliced_width = 240;
    sliced.sliced_height = 70;
    sliced.slice_left = sliced.slice_top = sliced.slice_right = sliced.slice_bottom = 8;
    picture wanted = draw_items(&whole, 1, 290, 136);
    int difference = largest_difference(draw_items(&sliced, 1, 290, 136), wanted);
    printf("slice %d: %d\n", _i, difference);
    ck_assert_int_le(difference, 16);
}
END_TEST

/* The red along a line from outside the picture's middle to it. */
static double red_towards_middle(picture p, int dx, int dy)
{
    double sum = 0;
    int x = p.width / 2, y = p.height / 2;
    for (int i = 0; i < p.width / 2; i++)
        sum += pixel(p, x + i * dx, y + i * dy)[0] / 255.0;
    return sum;
}

static bool has_derivatives(void)
{
    return the.modern || the.desktop ||
           strstr((const char *)glGetString(GL_EXTENSIONS), "GL_OES_standard_derivatives");
}

/* Its bits: flattened from above and not from the side, kept, with mipmaps. */
START_TEST(an_outline_in_screen_pixels_is_even_on_a_flattened_card)
{
    ck_assert(has_derivatives());
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 20);
    l.recipe.stroke_live = l.paint.stroke_in_pixels = 1;
    l.recipe.keep_sprite = _i >= 2;
    l.paint.stroke_width = 4;
    picture card = new_picture(96, 96);
    fill(card, 0, 0, 96, 96, 0x0000ffff);
    sepglow_sprite sprite = upload(card);
    sprite.filter = _i & 4 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    sepglow_mask *mask = baked(&sprite, &l);
    float across = _i & 1 ? 1 : 0.25f, down = _i & 1 ? 0.25f : 1;
    for (int step = 0; step < 4; step++) {
        float middle = 80 + (float)step / 4;
        sepglow_item item = item_at(mask, &l, middle - 48 * across, middle - 48 * down);
        item.transform[0] = across;
        item.transform[3] = down;
        picture got = draw_items(&item, 1, 160, 160);
        for (int side = 0; side < 4; side++) {
            int sign = side & 1 ? 1 : -1;
            double width = red_towards_middle(got, side & 2 ? 0 : sign, side & 2 ? sign : 0);
            printf("%.2f%c", width, side == 3 ? '\n' : ' ');
            REQUIRE(fabs(width - 4) <= 1, "side %d is %.2f pixels wide", side, width);
        }
    }
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, a_nine_slices_shadow_is_that_of_the_stretched_panel, 0, 8);
    tcase_add_loop_test(tests, an_outline_in_screen_pixels_is_even_on_a_flattened_card, 0, 6);
}
