/* Calls in a seeded random order, some of which fail. No mask may suffer from another's. */
#include "support/host_state.h"
#include "support/spy.h"
#include "support/variety.h"

const char *const suite_name = "sequences";
const bool suite_needs_gl = true;

enum { LOOKS = 4, SPRITES = 4, MASKS = 12, SIDE = 96, UNBAKED = -1 };

static struct {
    look looks[LOOKS];
    sepglow_ramp ramp;
    sepglow_sprite sprites[SPRITES];
    picture wanted[LOOKS][2 * SPRITES]; /* each sprite, and then a group of it */
    sepglow_mask *masks[MASKS];
    int look_of[MASKS], subject_of[MASKS];
    host_state state;
    int failures, pictures;
} world;

static sepglow_status bake_pair(sepglow_mask *mask, const look *l, int sprite, sepglow_error *error)
{
    sepglow_item items[] = {item_at(NULL, l, -4, 3), item_at(NULL, l, 20.5f, 0)};
    items[0].sprite = items[1].sprite = &world.sprites[sprite];
    items[0].paint = items[1].paint = NULL;
    return sepglow_bake_group(the.context, &l->recipe, items, 2, mask, error);
}

static sepglow_item placed(const sepglow_mask *mask, const look *l)
{
    sepglow_item item = item_at(mask, l, 20.25f, 14);
    turn_item(&item, 10, 0.7f);
    return item;
}

static void make_world(void)
{
    static const int sizes[SPRITES][2] = {{5, 7}, {40, 30}, {150, 9}, {60, 110}};
    sepglow_sprite sheet = upload(random_blobs(160, 120));
    sheet.filter = SEPGLOW_FILTER_MIPMAP;
    for (int i = 0; i < SPRITES; i++)
        world.sprites[i] = frame_of(sheet, i, i, sizes[i][0], sizes[i][1]);
    world.ramp = any_ramp(true);
    world.looks[0] = glow_look(3);
    world.looks[0].paint.glow_ramp = &world.ramp;
    world.looks[1] = stroke_look(SEPGLOW_SHAPE_ROUND, 3);
    world.looks[1].recipe.stroke_live = world.looks[1].recipe.keep_sprite = 1;
    world.looks[2] = stroke_look(SEPGLOW_SHAPE_DIAMOND, 1);
    world.looks[2].recipe.resolution = 2;
    world.looks[3] = plain_look();
    world.looks[3].recipe.keep_sprite = 1;
    for (int l = 0; l < LOOKS; l++) {
        for (int s = 0; s < 2 * SPRITES; s++) {
            sepglow_mask *mask = baked(&world.sprites[s % SPRITES], &world.looks[l]);
            if (s >= SPRITES)
                OK(bake_pair(mask, &world.looks[l], s % SPRITES, &error));
            sepglow_item item = placed(mask, &world.looks[l]);
            world.wanted[l][s] = draw_items(&item, 1, SIDE, SIDE);
        }
    }
}

/* Only a fault that was injected may fail a call. */
static bool went_well(sepglow_status status, bool injected, const sepglow_error *error)
{
    REQUIRE((status != SEPGLOW_OK) == (injected && spy.fail_in == 0), "status %d: %s", status,
            error->message);
    REQUIRE(status == SEPGLOW_OK || error->message[0], "a failure with no message");
    spy.fail_in = 0;
    world.failures += status != SEPGLOW_OK;
    require_state(&world.state);
    return status == SEPGLOW_OK;
}

static bool perhaps_inject(void)
{
    world.state = read_state();
    spy.fail_in = random_below(3) ? 0 : 1 + random_below(8);
    return spy.fail_in > 0;
}

static void change_masks(void)
{
    enum { BAKE, GROUP = 4, RESERVE = 7, WARM_UP, ACTS };
    int act = random_below(ACTS), l = random_below(LOOKS), first = random_below(MASKS - 2);
    int count = act == WARM_UP ? 0 : act >= GROUP && act < RESERVE ? 1 : 1 + random_below(3);
    int subject = random_below(SPRITES - (count ? count - 1 : 0));
    const look *with = &world.looks[l];
    const sepglow_sprite *sprites = &world.sprites[subject];
    sepglow_mask **masks = &world.masks[first];
    sepglow_error error = {""};
    bool injected = perhaps_inject();
    sepglow_status status =
        act < GROUP
            ? sepglow_bake(the.context, &with->recipe, sprites, masks, (size_t)count, &error)
        : act < RESERVE ? bake_pair(*masks, with, subject, &error)
        : act == RESERVE
            ? sepglow_reserve(the.context, &with->recipe, sprites, masks, (size_t)count, &error)
            : sepglow_warm_up(the.context, &with->recipe, &with->paint, sprites, &error);
    bool is_baked = went_well(status, injected, &error) && act < RESERVE;
    for (int i = 0; i < count; i++) {
        world.look_of[first + i] = is_baked ? l : UNBAKED;
        world.subject_of[first + i] = subject + i + (act < GROUP ? 0 : SPRITES);
    }
}

static void look_at(int m)
{
    int l = world.look_of[m];
    sepglow_item item = placed(world.masks[m], &world.looks[l == UNBAKED ? 0 : l]);
    calm_state();
    canvas c = open_canvas(SIDE, SIDE);
    c.target.write_depth = random_below(4) == 0;
    scramble_state();
    bool drawn = false;
    if (l == UNBAKED) {
        REFUSED(sepglow_draw(the.context, &c.target, &item, 1, &error), SEPGLOW_ERROR_INVALID,
                "not baked");
    } else {
        sepglow_error error = {""};
        bool injected = perhaps_inject();
        drawn = went_well(sepglow_draw(the.context, &c.target, &item, 1, &error), injected, &error);
    }
    calm_state();
    picture got = close_canvas(&c);
    int difference = largest_difference(got, drawn ? world.wanted[l][world.subject_of[m]]
                                                   : new_picture(SIDE, SIDE));
    REQUIRE(difference <= 2 * drawn, "look %d on subject %d is off by %d", l, world.subject_of[m],
            difference);
    world.pictures += drawn;
    scramble_state();
}

START_TEST(any_order_of_calls_gives_the_same_pictures)
{
    seed_random(_i);
    make_world();
    spy.max_texture_size = _i % 2 ? 1024 : 0; /* so that pages fill up */
    start_sepglow(0);
    for (int i = 0; i < MASKS; i++) {
        world.masks[i] = new_mask();
        world.look_of[i] = UNBAKED;
    }
    for (int step = 0; step < 400; step++) {
        int act = random_below(20), m = random_below(MASKS);
        if (act == 0) {
            sepglow_trim(the.context);
        } else if (act < 3) {
            sepglow_mask_destroy(world.masks[m]);
            world.masks[m] = new_mask();
            world.look_of[m] = UNBAKED;
        } else if (act < 11) {
            change_masks();
        } else {
            look_at(m);
        }
    }
    ck_assert(world.failures >= 3 && world.pictures >= 50);
    sepglow_destroy(the.context);
    the.context = NULL;
    ck_assert_int_eq(spy.objects, 0);
}
END_TEST

void add_tests(Suite *suite)
{
    tcase_add_loop_test(add_gl_case(suite, "sequences"), any_order_of_calls_gives_the_same_pictures,
                        0, 4);
}
