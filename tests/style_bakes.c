/* Styles baked into masks: the order of their layers, drawings, and what is left afterwards. */
#include "support/heap.h"
#include "support/spy.h"
#include "support/styled.h"

#include <math.h>
#include <string.h>

const char *const suite_name = "style_bakes";
const bool suite_needs_gl = true;

enum { PAD = 16 };

static picture draw_styled(const sepglow_mask *mask, picture source, float scale, int x, int y)
{
    sepglow_item item = sepglow_item_of(mask, (float)(PAD - x) * scale, (float)(PAD - y) * scale);
    item.transform[0] = item.transform[3] = scale;
    return draw_items(&item, 1, (source.width + 2 * PAD) * (int)scale,
                      (source.height + 2 * PAD) * (int)scale);
}

/* With the same margin whatever the style. */
static picture with_style(picture source, const char *text)
{
    sepglow_sprite sprite = upload(source);
    sepglow_mask *mask;
    OK(sepglow_mask_of(the.context, text, &sprite, &mask, &error));
    return draw_styled(mask, source, number_of(parsed(text), "scale"), 0, 0);
}

static picture in_grey(picture p, uint8_t level)
{
    picture grey = padded(p, 0);
    for (size_t i = 0; i < (size_t)p.width * (size_t)p.height; i++)
        memset(grey.pixels + 4 * i, level, 3);
    return grey;
}

/* ---- The order of the layers, against each effect drawn by itself ---- */

/* A paint is linear in the colour under it, so a black sprite and a white one tell all it does. */
static void paint_with(picture face, picture source, const char *effect)
{
    picture black = with_style(in_grey(source, 0), effect);
    picture white = with_style(in_grey(source, 255), effect);
    for (size_t i = 0; i < (size_t)face.width * (size_t)face.height * 4; i++) {
        double alpha = face.pixels[i | 3], kept = white.pixels[i] - black.pixels[i];
        if (i % 4 < 3 && alpha > 0)
            face.pixels[i] = (uint8_t)lround(black.pixels[i] + face.pixels[i] * kept / alpha);
    }
}

static void lay_under(picture top, picture under)
{
    for (size_t i = 0; i < (size_t)top.width * (size_t)top.height * 4; i++)
        top.pixels[i] += (uint8_t)lround(under.pixels[i] * (1 - top.pixels[i | 3] / 255.0));
}

#define RIM "inner-glow 6\ninner-glow-color #f00c\n"
#define SHADE "inner-glow 3\ninner-glow-color #00fc\ninner-glow-offset 3,2\n"
#define INLINE "stroke 3\nstroke-position inside\nstroke-color #0f08\n"
#define OUTLINE "stroke 2\nstroke-color #ff08\n"
#define SHADOW "glow 5\nglow-offset 2,3\nglow-color #000a\n"
#define FILL "fill #ff08, #f0f\n"
#define WASH "fill 90deg, #0ff, #0ff0\n"
#define ROUNDED "bevel 6\nbevel-angle 45\n"
#define CHISEL "bevel 3\nbevel-shape chisel\nthreshold 0.3\n"
#define HIDDEN "sprite hide\n"

/* A style; what it paints, from the lowest; and what lies under the sprite, from the highest. */
static const struct {
    const char *style, *paints[7], *outer[3];
} stacks[] = {
    {RIM "layer\n" SHADE, {SHADE, RIM}, {NULL}},
    {RIM OUTLINE "layer\n" INLINE "layer\n" SHADE SHADOW,
     {SHADE, RIM, INLINE},
     {HIDDEN OUTLINE "stroke-hollow", HIDDEN SHADOW}},
    {"foreground #8cf\nflash #fff4\n" INLINE "layer\n" RIM,
     {"foreground #8cf", RIM, INLINE, "flash #fff4"},
     {NULL}},
    {WASH ROUNDED INLINE "layer\n" RIM FILL "layer\n" CHISEL,
     {FILL, WASH, RIM, CHISEL, ROUNDED, INLINE},
     {NULL}},
    {INLINE "layer\n" CHISEL, {CHISEL, INLINE}, {NULL}},
};

START_TEST(layers_paint_by_kind_and_keep_alpha)
{
    picture source = glassy_disc(), wanted = with_style(source, "");
    for (const char *const *effect = stacks[_i].paints; *effect; effect++)
        paint_with(wanted, source, *effect);
    for (const char *const *effect = stacks[_i].outer; *effect; effect++)
        lay_under(wanted, with_style(source, *effect));
    ck_assert_int_le(largest_difference(with_style(source, stacks[_i].style), wanted), 6);
}
END_TEST

static const char *const centred[] = {
    "stroke 6\nstroke-position center\nstroke-color #f80c\n",
    "stroke 6\nstroke-position center\nstroke-ramp 90deg, red, blue\nstroke-gap 1\n",
    ("stroke 4\nstroke-position center\nstroke-shape square\nstroke-ramp 0deg, red, blue\n"
     "scale 2\n")};

START_TEST(a_centred_stroke_is_the_same_in_a_further_layer)
{
    char text[200];
    snprintf(text, sizeof text, "layer\n%s", centred[_i]);
    picture source = glassy_disc();
    /* A live stroke spreads its 255 distances over its range, and half of one has another. */
    ck_assert_int_le(largest_difference(with_style(source, text), with_style(source, centred[_i])),
                     strstr(text, "stroke-gap") ? 12 : 6);
}
END_TEST

START_TEST(a_lower_layers_shadow_is_knocked_out_as_the_first_ones_is)
{
    picture source = glassy_disc(),
            lower = with_style(source, "layer\n" SHADOW "glow-knockout 0.6");
    ck_assert_int_le(largest_difference(lower, with_style(source, SHADOW "glow-knockout 0.6")), 2);
    ck_assert_mem_eq(pixel(lower, PAD + 28, PAD + 20), pixel(premultiplied(source), 28, 20), 4);
}
END_TEST

/* ---- Baked styles ---- */

static const char *const styles[] = {
    "",
    RIM OUTLINE SHADOW "tint #ff08\n",
    OUTLINE "layer\n" SHADOW "glow-intensity 0.5\ntint #0ff8\n",
    OUTLINE "layer\n" SHADOW "sprite knockout\n",
    RIM "layer\n" SHADOW "sprite hide\n",
    RIM "stroke 3\nstroke-ramp 45deg, red, blue\nlayer\n" SHADE "inner-glow-ramp 0deg, red, lime\n",
    RIM OUTLINE "stroke-hollow no\nlayer\n" SHADE SHADOW "scale 2\n",
    "stroke 1\nstroke-shape square\nlayer\n" SHADE "scale 3\nfilter nearest\n",
    FILL ROUNDED OUTLINE "layer\n" SHADOW "glow-knockout 0.6\n",
    WASH RIM "layer\n" FILL CHISEL "scale 2\n",
    ("single-pass\nglow 5\nlayer\n" OUTLINE),
};

START_TEST(a_baked_style_is_the_cpus_picture)
{
    picture sources[] = {glassy_disc(), shape(SHAPE_L)};
    sepglow_sprite sprites[] = {upload(sources[0]), upload(sources[1]), upload(sources[1])};
    sepglow_mask *masks[] = {new_mask(), new_mask(), new_mask()};
    sepglow_style *style = parsed(styles[_i]);
    sprites[2].width = 0;
    OK(sepglow_bake_style(the.context, style, sprites, masks, 3, &error));
    ck_assert_uint_eq(stats().masks, 3);
    for (int i = 0; i < 2; i++) {
        glDeleteTextures(1, &sprites[i].texture);
        ASSERT_AGREE(of_mask(style, masks[i], sources[i]), on_cpu(style, sources[i]), styles[_i]);
    }
    ck_assert(summed_alpha(draw_styled(masks[2], sources[0], 1, 0, 0)) == 0);
}
END_TEST

typedef struct artist {
    sepglow_item item;
    int calls;
} artist;

static sepglow_status draw_art(void *user, const sepglow_target *target)
{
    artist *a = user;
    a->calls++;
    return sepglow_draw(the.context, target, &a->item, 1, NULL);
}

START_TEST(a_drawing_is_styled_as_a_sprite_is)
{
    /* With a clear border, since the drawing is cut off where an enlarged sprite would spill. */
    picture source = padded(glassy_disc(), 1), wanted = with_style(source, styles[_i]);
    sepglow_style *style = parsed(styles[_i]);
    sepglow_sprite sprite = upload(source);
    sprite.filter = (uint32_t)number_of(style, "filter");
    artist a = {0};
    sepglow_item_init(&a.item, sizeof a.item);
    a.item.sprite = &sprite;
    a.item.transform[4] = -70;
    a.item.transform[5] = 30;
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){-70, 30, source.width, source.height};
    drawing.draw = draw_art;
    drawing.user = &a;

    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_style_drawings(the.context, style, &drawing, &mask, 1, &error));
    ck_assert_int_eq(a.calls, 1);
    /* Enlarged, a drawing's alpha is rounded again, which moves a stroke by 1/20 of a pixel. */
    float scale = number_of(style, "scale");
    ck_assert_int_le(largest_difference(draw_styled(mask, source, scale, -70, 30), wanted),
                     scale > 1 ? 12 : 6);
}
END_TEST

START_TEST(a_baked_style_takes_one_sample_and_shares_its_call)
{
    look kept = stroke_look(SEPGLOW_SHAPE_ROUND, 2);
    kept.recipe.keep_sprite = 1;
    sepglow_sprite sprite = upload(glassy_disc());
    sepglow_mask *mask = new_mask();
    sepglow_style *style = parsed(stacks[1].style);
    OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));

    sepglow_rect b;
    OK(sepglow_mask_bounds(mask, NULL, &b, &error));
    ck_assert(b.x == -3 && b.y == -3 && b.width == 40 + 3 + 7 && b.height == 40 + 3 + 8);
    look plain = plain_look();
    sepglow_item items[] = {item_at(mask, &plain, 8, 8),
                            item_at(baked(&sprite, &kept), &kept, 9, 9),
                            item_at(mask, &plain, 20, 20)};
    sepglow_stats before = stats();
    draw_items(items, 1, 80, 80);
    ck_assert_uint_le(stats().samples - before.samples, (unsigned)((b.width + 2) * (b.height + 2)));
    before = stats();
    draw_items(items, 3, 80, 80);
    ck_assert_uint_eq(stats().draw_calls - before.draw_calls, 1);
}
END_TEST

START_TEST(the_layers_masks_are_given_back)
{
    sepglow_sprite sprite = upload(disc(400, 190));
    sepglow_mask *mask = new_mask();
    uint64_t bytes[2];
    for (int i = 0; i < 2; i++) {
        /* Both reach as far. */
        sepglow_style *style = parsed(i ? stacks[1].style : OUTLINE SHADOW);
        OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));
        sepglow_trim(the.context);
        bytes[i] = stats().page_bytes;
    }
    ck_assert_uint_le(bytes[1], bytes[0] * 5 / 4);
    ck_assert_uint_le(stats().mask_bytes, 4ul * 430 * 430);
}
END_TEST

START_TEST(a_second_bake_asks_and_allocates_nothing)
{
    start_sepglow(SEPGLOW_SKIP_STATE_RESTORE);
    sepglow_sprite sprite = upload(glassy_disc());
    sepglow_mask *mask = new_mask();
    for (int i = 0; i < 2; i++) {
        spy.queries = spy.allocations = 0;
        OK(sepglow_bake_style(the.context, parsed(stacks[1].style), &sprite, &mask, 1, &error));
    }
    ck_assert_int_eq(spy.queries + spy.allocations, 0);
}
END_TEST

START_TEST(a_sprite_may_be_as_large_as_its_finished_picture_allows)
{
    spy.max_texture_size = 256;
    start_sepglow(0);
    picture source = disc(200, 90);
    const sepglow_style *style = parsed("tint #fffc\nlayer\n" OUTLINE "layer\n" SHADOW);
    ASSERT_AGREE(by_baking(style, source), on_cpu(style, source), "a large disc");
    sepglow_sprite sprite = upload(source);
    sepglow_stack *stack = new_stack();
    REFUSED(sepglow_stack_bake(the.context, style, &sprite, &stack, 1, &error), SEPGLOW_ERROR_LIMIT,
            "frames of up to 200 x 200 are past the limit");
}
END_TEST

/* Stored as linear light in 8 bits, the darkest dozen levels would be one. */
START_TEST(an_srgb_sprite_keeps_its_dark_levels)
{
    if (!the.modern || the.desktop)
        return;
    picture levels = new_picture(32, 4);
    for (uint32_t x = 0; x < 32; x++)
        fill(levels, (int)x, 0, 1, 4, x << 24 | 255);
    sepglow_sprite sprite = upload(levels);
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 32, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 levels.pixels);
    INIT(item, item);
    sepglow_mask *mask = new_mask();
    sepglow_style *style = parsed(OUTLINE "layer\n" RIM "inner-glow-strength 0");
    OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));

    canvas c = open_canvas(32, 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 32, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 new_picture(32, 4).pixels);
    item.mask = mask;
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), levels), 1);
}
END_TEST

START_TEST(a_failed_bake_leaves_its_masks_unbaked_and_nothing_else)
{
    sepglow_sprite sprites[] = {upload(glassy_disc()), upload(glassy_disc())};
    sepglow_mask *masks[] = {new_mask(), new_mask()}, *twice[] = {masks[0], masks[0]};
    sepglow_style *style = parsed(stacks[1].style);
    sepglow_rect b;
    OK(sepglow_bake_style(the.context, style, NULL, NULL, 0, &error));
    OK(sepglow_bake_style(the.context, style, sprites, masks, 2, &error));
    int live = heap.live;
    REFUSED(WATCHED(sepglow_bake_style(the.context, style, sprites, twice, 2, &error)),
            SEPGLOW_ERROR_INVALID, "twice");
    sprites[1].texture = 0;
    REFUSED(WATCHED(sepglow_bake_style(the.context, style, sprites, masks, 2, &error)),
            SEPGLOW_ERROR_INVALID, "sprites[1]: sprite.texture");
    ck_assert(heap.live == live && stats().masks == 2);
    for (int i = 0; i < 2; i++)
        ck_assert_int_ne(sepglow_mask_bounds(masks[i], NULL, &b, NULL), SEPGLOW_OK);

    REFUSED(sepglow_bake_style(the.context, NULL, sprites, masks, 1, &error), SEPGLOW_ERROR_INVALID,
            "style is NULL");
    OK(sepglow_style_set(style, 0, "stroke-hollow", NULL, &error));
    OK(sepglow_style_set(style, 0, "stroke-shape", "square", &error));
    REFUSED(sepglow_bake_style(the.context, style, sprites, masks, 1, &error),
            SEPGLOW_ERROR_INVALID, "only a round stroke");
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "order");
    tcase_add_loop_test(tests, layers_paint_by_kind_and_keep_alpha, 0, COUNT(stacks));
    tcase_add_loop_test(tests, a_centred_stroke_is_the_same_in_a_further_layer, 0, COUNT(centred));
    tcase_add_test(tests, a_lower_layers_shadow_is_knocked_out_as_the_first_ones_is);

    tests = add_gl_case(suite, "bakes");
    tcase_add_loop_test(tests, a_baked_style_is_the_cpus_picture, 0, COUNT(styles));
    tcase_add_loop_test(tests, a_drawing_is_styled_as_a_sprite_is, 0, COUNT(styles));
    tcase_add_test(tests, a_baked_style_takes_one_sample_and_shares_its_call);
    tcase_add_test(tests, the_layers_masks_are_given_back);
    tcase_add_test(tests, a_second_bake_asks_and_allocates_nothing);
    tcase_add_test(tests, a_sprite_may_be_as_large_as_its_finished_picture_allows);
    tcase_add_test(tests, an_srgb_sprite_keeps_its_dark_levels);
    tcase_add_test(tests, a_failed_bake_leaves_its_masks_unbaked_and_nothing_else);
}
