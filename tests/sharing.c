/* Sharing a frame with the host: drawing over its own draw of a sprite, and within its clip. */
#include "support/host_state.h"
#include "support/variety.h"

#include <stdlib.h>

const char *const suite_name = "sharing";
const bool suite_needs_gl = true;

enum { SIDE = 96, AT = 24 };

static const sepglow_ramp *fading_ramp(void)
{
    static sepglow_ramp ramp;
    sepglow_ramp_init(&ramp, sizeof ramp);
    ramp.stop_count = 2;
    ramp.stops[0] = (sepglow_stop){0, {1, 0.8f, 0, 0.7f}};
    ramp.stops[1] = (sepglow_stop){1, {0.2f, 0, 1, 0.2f}};
    return &ramp;
}

/* A glow and an outline, with each kind of paint in turn, and then with all of them. */
enum { INNER, INSIDE, LIVE_INSIDE, BEVEL, FILL, FLASH, ALL, KINDS };

static look painted_look(int kind)
{
    look l = stroke_look(SEPGLOW_SHAPE_ROUND, 4);
    l.recipe.glow = 1;
    l.paint.glow_color = (sepglow_color){0, 1, 1, 0.8f};
    l.paint.stroke_color = (sepglow_color){0.5f, 0, 0, 0.6f};
    l.paint.inner_glow_color = (sepglow_color){0, 1, 0, 0.7f};
    l.recipe.inner_glow = kind == INNER || kind == ALL;
    l.recipe.bevel = kind == BEVEL || kind == ALL;
    l.recipe.stroke_live = kind == LIVE_INSIDE;
    if (kind == INSIDE || kind == LIVE_INSIDE || kind == ALL)
        l.recipe.stroke_position = SEPGLOW_POSITION_CENTER;
    if (kind == FILL || kind == ALL)
        l.paint.fill_ramp = fading_ramp();
    if (kind == FLASH || kind == ALL)
        l.paint.flash = (sepglow_color){1, 1, 1, 0.4f};
    return l;
}

static picture opaque_art(void)
{
    picture art = new_picture(40, 36);
    fill(art, 0, 0, 24, 36, 0xd04020ff);
    fill(art, 24, 14, 16, 22, 0x2050e0ff);
    return art;
}

START_TEST(under_and_over_the_hosts_sprite_equals_one_draw)
{
    look whole = painted_look(_i % KINDS);
    whole.recipe.keep_sprite = _i >= KINDS;
    look under = whole, over = whole;
    under.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    over.paint.sprite_mode = SEPGLOW_SPRITE_OVERLAY;
    sepglow_sprite sprite = upload(opaque_art());
    sepglow_mask *mask = baked(&sprite, &whole);
    INIT(item, own);
    own.sprite = &sprite;
    own.transform[4] = own.transform[5] = AT;
    sepglow_item steps[] = {item_at(mask, &under, AT, AT), own, item_at(mask, &over, AT, AT)};
    sepglow_item one = item_at(mask, &whole, AT, AT);
    picture wanted = draw_items(&one, 1, SIDE, SIDE);
    ck_assert_int_le(largest_difference(draw_items(steps, 3, SIDE, SIDE), wanted), 2);
    ck_assert_int_gt(largest_difference(draw_items(steps, 2, SIDE, SIDE), wanted), 30);
}
END_TEST

START_TEST(an_overlay_is_the_paint_times_the_sprites_alpha)
{
    look l = painted_look(FLASH);
    l.recipe.keep_sprite = (uint32_t)_i;
    l.paint.flash = (sepglow_color){1, 0.5f, 0, 0.8f};
    l.paint.foreground = (sepglow_color){0, 0, 1, 1}; /* the host's shader colours the sprite */
    l.paint.sprite_mode = SEPGLOW_SPRITE_OVERLAY;
    l.tint = (sepglow_color){1, 1, 1, 0.5f};
    picture art = shape(SHAPE_CLOUD), wanted = new_picture(art.width, art.height);
    for (int i = 0; i < art.width * art.height; i++) {
        double alpha = 0.8 * 0.5 * art.pixels[4 * i + 3];
        uint32_t full = (uint32_t)(alpha + 0.5), half = (uint32_t)(alpha / 2 + 0.5);
        fill(wanted, i % art.width, i / art.width, 1, 1, full << 24 | half << 16 | full);
    }
    sepglow_sprite sprite = upload(art);
    sepglow_item item = item_at(baked(&sprite, &l), &l, AT, AT);
    picture got = draw_items(&item, 1, art.width + 2 * AT, art.height + 2 * AT);
    ck_assert_int_le(largest_difference(got, padded(wanted, AT)), 1);
}
END_TEST

enum { NO_BOX, A_BOX, EMPTY_BOX };

START_TEST(the_targets_scissor_stands_in_for_the_hosts)
{
    int box = _i % 3;
    bool clipping = _i / 3 % 2, saving = _i < 6;
    start_sepglow(saving ? 0 : SEPGLOW_SKIP_STATE_RESTORE);
    look l = plain_look();
    picture white = new_picture(32, 32), wanted = new_picture(32, 32);
    fill(white, 0, 0, 32, 32, 0xffffffff);
    sepglow_sprite sprite = upload(white);
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    canvas c = open_canvas(32, 32);
    c.target.has_scissor = box != NO_BOX;
    c.target.scissor = (sepglow_rect){-3, 10, box == EMPTY_BOX ? 0 : 12, 15};
    glScissor(20, 2, 8, 6);
    (clipping ? glEnable : glDisable)(GL_SCISSOR_TEST);
    host_state before = read_state();
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    if (saving)
        require_state(&before);

    if (box == A_BOX)
        fill(wanted, 0, 10, 9, 15, 0xffffffff);
    else if (box == NO_BOX && clipping)
        fill(wanted, 20, 2, 8, 6, 0xffffffff);
    else if (box == NO_BOX)
        wanted = white;
    ck_assert_int_eq(largest_difference(close_canvas(&c), wanted), 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "overlay");
    tcase_add_loop_test(tests, under_and_over_the_hosts_sprite_equals_one_draw, 0, 2 * KINDS);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, an_overlay_is_the_paint_times_the_sprites_alpha, 0, 2);
    tcase_add_loop_test(tests, the_targets_scissor_stands_in_for_the_hosts, 0, 9);
}
