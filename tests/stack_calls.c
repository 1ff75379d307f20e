/* What the calls on stacks cost, what they refuse, and what they leave behind when they fail. */
#include "support/heap.h"
#include "support/host_state.h"
#include "support/spy.h"
#include "support/styled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const suite_name = "stack_calls";
const bool suite_needs_gl = true;

static sepglow_sprite title(void)
{
    return upload(random_blobs(300, 96));
}

/* A drawing of one sprite, whose callback may first do something else. */
typedef struct artist {
    sepglow_sprite sprite;
    void (*meddle)(struct artist *a);
    sepglow_style *style;
    sepglow_stack *stacks[2];
    sepglow_mask *masks[2];
} artist;

static sepglow_status draw_art(void *user, const sepglow_target *target)
{
    artist *a = user;
    if (a->meddle)
        a->meddle(a);
    INIT(item, item);
    item.sprite = &a->sprite;
    return sepglow_draw(the.context, target, &item, 1, NULL);
}

static sepglow_drawing drawing_by(artist *a)
{
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){0, 0, a->sprite.width, a->sprite.height};
    drawing.draw = draw_art;
    drawing.user = a;
    return drawing;
}

/* ---- Costs ---- */

START_TEST(a_first_gold_takes_few_programs_and_leaves_a_small_page)
{
    sepglow_sprite sprite = title();
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_style(the.context, built_in("gold", ""), &sprite, &mask, 1, &error));
    sepglow_stats s = stats();
    ck_assert_uint_le(s.programs, 17);
    ck_assert_uint_le(s.passes, 36);
    ck_assert_uint_eq(s.masks, 1);
    ck_assert_uint_le(s.mask_bytes, 4ul * (300 + 32) * (96 + 32));
    ck_assert_uint_le(s.page_bytes, s.mask_bytes * 5 / 4);
    sepglow_trim(the.context);
    ck_assert_uint_eq(stats().scratch_bytes, 0);
    ck_assert_uint_eq(stats().page_bytes, s.page_bytes);
}
END_TEST

START_TEST(a_large_batch_takes_no_more_scratch_than_a_part_of_it)
{
    enum { SPRITES = 24 };
    const sepglow_style *style = parsed("fill #f00, #00f");
    picture square = new_picture(512, 512);
    fill(square, 0, 0, 512, 512, 0xffffffff);
    sepglow_sprite sprites[SPRITES] = {upload(square)};
    sepglow_mask *masks[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = sprites[0];
        masks[i] = new_mask();
    }
    OK(sepglow_bake_style(the.context, style, sprites, masks, SPRITES / 3, &error));
    uint64_t scratch = stats().scratch_bytes;
    OK(sepglow_bake_style(the.context, style, sprites, masks, SPRITES, &error));
    ck_assert_uint_eq(stats().scratch_bytes, scratch);
    sepglow_item last = sepglow_item_of(masks[SPRITES - 1], 0, -511);
    ASSERT_PIXEL(draw_items(&last, 1, 1, 1), 0, 0, 0x0000ffff, 1);
}
END_TEST

static sepglow_status clear_to_white(void *user, const sepglow_target *target)
{
    (void)user;
    (void)target;
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return SEPGLOW_OK;
}

START_TEST(a_first_filter_takes_few_programs)
{
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){0, 0, 8, 8};
    drawing.draw = clear_to_white;
    sepglow_stack_item item = sepglow_stack_item_of(new_stack(), parsed("stroke 2"), 4, 4);
    OK(sepglow_stack_bake_drawings(the.context, item.style, &drawing, &item.stack, 1, &error));
    ASSERT_PIXEL(draw_stacks(&item, 1, 16, 16), 3, 8, 0x000000ff, 0);
    ck_assert_uint_le(stats().programs, 8);
}
END_TEST

static void repaint(sepglow_style *style)
{
    static const char *const changes[][2] = {
        {"glow-color", "teal"},       {"glow-strength", "9"},    {"glow-offset", "-3.5, 2"},
        {"glow-intensity", "0.3"},    {"stroke-color", "#f008"}, {"inner-glow-color", "red"},
        {"inner-glow-strength", "1"}, {"bevel-angle", "10"},     {"flash", "#fff8"},
        {"foreground", "#ccf"},       {"tint", "#f8f"}};
    for (size_t layer = 0; layer < sepglow_style_layer_count(style); layer++)
        for (int i = 0; i < COUNT(changes); i++)
            set_option(style, layer, changes[i][0], changes[i][1]);
}

START_TEST(a_repaint_compiles_nothing_and_takes_few_passes)
{
    enum { STACKS = 9 };
    sepglow_style *style = built_in(built_in_name(_i), "");
    sepglow_sprite sprites[STACKS] = {upload(glassy_disc())};
    sepglow_stack *stacks[STACKS];
    sepglow_mask *masks[STACKS];
    for (int i = 0; i < STACKS; i++) {
        sprites[i] = sprites[0];
        stacks[i] = new_stack();
        masks[i] = new_mask();
    }
    OK(sepglow_stack_bake(the.context, style, sprites, stacks, STACKS, &error));
    OK(sepglow_stack_flatten(the.context, style, stacks, masks, STACKS, &error));
    by_drawing(style, stacks[0], glassy_disc());
    uint64_t passes[4];
    for (int step = 0; step < 4; step++) {
        size_t count = step % 2 ? STACKS : 1;
        if (step == 2)
            repaint(style);
        /* The first time, a larger picture may make the page grow. */
        for (int again = 0; again < 2; again++) {
            sepglow_stats before = stats();
            OK(step < 2 ? sepglow_stack_bake(the.context, style, sprites, stacks, count, &error)
                        : sepglow_stack_flatten(the.context, style, stacks, masks, count, &error));
            passes[step] = stats().passes - before.passes;
            ck_assert_uint_eq(stats().programs, before.programs);
        }
    }
    ck_assert_uint_eq(passes[1], passes[0]);
    ck_assert_uint_eq(passes[3], passes[2]);
    ck_assert_uint_le(2 * passes[2], passes[0]);
    uint64_t programs = stats().programs;
    by_drawing(style, stacks[0], glassy_disc());
    ck_assert_uint_eq(stats().programs, programs);
}
END_TEST

static const char *const outlines[] = {
    "stroke 2\nlayer\nstroke 4", "stroke 2\nstroke-live\nlayer\nstroke 4\nstroke-live",
    "stroke 2\nstroke-live\nlayer\nstroke 4", "stroke 2\nlayer\nstroke 4\nstroke-softness 1",

    "stroke 2\nglow 3\nlayer\nstroke 4\nlayer\nglow 12\nglow-offset 1, 1"};

START_TEST(a_thousand_stacks_in_their_own_colours_take_one_call)
{
    enum { ITEMS = 1000, STACKS = 10 };
    static sepglow_stack_item items[ITEMS];
    picture square = new_picture(4, 4);
    fill(square, 0, 0, 4, 4, 0xffffffff);
    sepglow_sprite sprite = upload(square);
    for (int i = 0; i < ITEMS; i++) {
        sepglow_style *style = parsed(outlines[_i]);
        float colors[2][4] = {{(float)(i % 256) / 255, 0, 0, 1}, {0, 0, (float)i / 1020, 1}};
        for (size_t layer = 0; layer < 2; layer++)
            OK(sepglow_style_set_numbers(style, layer, "stroke-color", colors[layer], 4, &error));
        items[i] =
            sepglow_stack_item_of(i < STACKS ? stacked(style, &sprite) : items[i % STACKS].stack,
                                  style, i == 500 ? 8 : 200, 8);
    }
    spy.draws = spy.framebuffer_binds = spy.queries = 0;
    OK(sepglow_stack_prepare(the.context, items, ITEMS, &error));
    ck_assert_int_eq(spy.draws + spy.framebuffer_binds + spy.queries, 0);
    picture p = draw_stacks(items, ITEMS, 20, 20);
    /* Without instancing, three thousand quads are more than one plan holds. */
    bool has_three = sepglow_style_layer_count(items[0].style) == 3;
    ck_assert_int_le(spy.draws, has_three && !the.modern ? 2 : 1);
    ASSERT_PIXEL(p, 12, 10, 0xf40000ff, 1);
    if (!has_three) /* that has a glow between the two */
        ASSERT_PIXEL(p, 14, 10, 0x00007dff, 8);
}
END_TEST

START_TEST(the_layers_of_a_rich_style_share_a_call)
{
    enum { ITEMS = 8 };
    if (strcmp(built_in_name(_i), "glass") == 0)
        return; /* its layers have more inputs than 16 attributes hold */
    sepglow_sprite sprite = upload(glassy_disc());
    sepglow_stack_item items[ITEMS];
    const sepglow_style *style = built_in(built_in_name(_i), "");
    items[0] = sepglow_stack_item_of(stacked(style, &sprite), style, 0, 0);
    for (int i = 1; i < ITEMS; i++) {
        items[i] = items[0];
        items[i].breath = (float)i / ITEMS;
    }
    OK(sepglow_stack_prepare(the.context, items, ITEMS, &error));
    spy.draws = 0;
    draw_stacks(items, ITEMS, 4, 4);
    ck_assert_int_eq(spy.draws, 1);
}
END_TEST

START_TEST(a_picture_is_prepared_only_when_it_changes)
{
    sepglow_sprite sprite = upload(glassy_disc());
    sepglow_style *style = built_in("neon", "");
    sepglow_stack_item item = sepglow_stack_item_of(stacked(style, &sprite), style, 0, 0);
    canvas c = open_canvas(8, 8);
    REFUSED(sepglow_stack_draw(the.context, &c.target, &item, 1, &error), SEPGLOW_ERROR_INVALID,
            "items[0]: it needs a framebuffer: call sepglow_stack_prepare()");
    close_canvas(&c);
    for (int faded = 0; faded < 2; faded++) {
        for (int frame = 0; frame < 4; frame++) {
            /* A breath leaves the face as it is, and a fade the whole picture. */
            *(faded ? &item.tint.a : &item.breath) = 0.9f - 0.1f * (float)frame;
            item.transform[4]++;
            uint64_t passes = stats().passes;
            draw_stacks(&item, 1, 8, 8);
            ck_assert_int_eq(stats().passes > passes, frame == 0);
        }
    }
    uint32_t masks = stats().masks;
    for (int frame = 0; frame < 20; frame++) {
        item.breath = (float)frame / 20;
        draw_stacks(&item, 1, 8, 8);
    }
    ck_assert_uint_le(stats().masks, masks + 1);
    sepglow_stack_destroy(item.stack);
    sepglow_trim(the.context);
    ck_assert_uint_eq(stats().masks + stats().page_bytes + stats().scratch_bytes, 0);
}
END_TEST

static sepglow_status filter_frame(sepglow_stack_item *item, artist *a, const canvas *c,
                                   sepglow_error *error)
{
    sepglow_drawing drawing = drawing_by(a);
    sepglow_status status =
        a->style ? sepglow_stack_bake_drawings(the.context, item->style, &drawing, &item->stack, 1,
                                               error)
                 : sepglow_stack_bake(the.context, item->style, &a->sprite, &item->stack, 1, error);
    if (status == SEPGLOW_OK)
        status = sepglow_stack_prepare(the.context, item, 1, error);
    return status == SEPGLOW_OK ? sepglow_stack_draw(the.context, &c->target, item, 1, error)
                                : status;
}

START_TEST(a_filter_allocates_nothing_once_it_is_warm)
{
    sepglow_style *style = built_in("neon", "");
    artist a = {.sprite = upload(random_blobs(64, 64)), .style = _i ? style : NULL};
    sepglow_stack_item item = sepglow_stack_item_of(new_stack(), style, 0, 0);
    canvas c = open_canvas(8, 8);
    for (int frame = 0; frame < 12; frame++) {
        a.sprite.width = 60 + frame % 3 * 2;
        a.sprite.height = 64 - frame % 4;
        item.tint.a = 0.9f - (float)frame / 20;
        if (frame == 4)
            spy.allocations = spy.compiles = heap.calls = 0;
        OK(WATCHED(filter_frame(&item, &a, &c, &error)));
    }
    ck_assert_int_eq(spy.allocations, 0);
    ck_assert_int_eq(spy.compiles, 0);
    ck_assert_int_eq(heap.calls, 0);
    close_canvas(&c);
}
END_TEST

static const char *const warmed[] = {
    "glow 24\nstroke 6",
    "stroke 14\nstroke-live\nstroke-position center\nlayer\nglow 12\nglow-spread 3\nscale 2",
    "fill red, blue\nbevel 8\nbevel-shape chisel\nramp-box ink\nlayer\nstroke 5\nextrude 4, 9"};

START_TEST(nothing_is_compiled_after_a_warm_up)
{
    const sepglow_style *largest = parsed(warmed[_i / 2]);
    artist a = {.sprite = upload(glassy_disc()), .style = _i % 2 ? parsed("") : NULL};
    a.sprite.filter = _i == 0 ? SEPGLOW_FILTER_MIPMAP : SEPGLOW_FILTER_LINEAR;
    INIT(item, bare);
    bare.sprite = &a.sprite;
    draw_items(&bare, 1, 8, 8); /* as the callback does */
    OK(sepglow_style_warm_up(the.context, largest, a.style ? NULL : &a.sprite, &error));
    uint64_t programs = stats().programs;
    sepglow_stack *stack = new_stack();
    sepglow_mask *mask = new_mask();
    canvas c = open_canvas(8, 8);
    for (int step = 0; step < 6; step++) {
        sepglow_style *style;
        OK(sepglow_style_copy(largest, 1 - 0.19f * (float)step, &style, &error));
        if (step % 2)
            repaint(style);
        set_option(style, 0, "sprite-opacity", step == 4 ? "0.5" : "1");
        sepglow_stack_item item = sepglow_stack_item_of(stack, style, 0, 0);
        item.tint.a = step % 3 ? 1 : 0.5f;
        item.part = (uint32_t)step / 2 % 3;
        item.transform[0] = item.transform[3] = 0.3f * (float)(step + 1);
        OK(filter_frame(&item, &a, &c, &error));
        OK(sepglow_stack_flatten(the.context, style, &stack, &mask, 1, &error));
        sepglow_style_destroy(style);
        ck_assert_msg(stats().programs == programs, "step %d compiled a program", step);
    }
    close_canvas(&c);
}
END_TEST

/* ---- The host's atlas ---- */

typedef struct book {
    int pages;
    GLuint textures[8];
    sepglow_atlas sizes[8];
    size_t firsts[8];
    artist *meddler;
} book;

static sepglow_status add_page(void *user, sepglow_atlas *page, size_t first)
{
    book *b = user;
    if (b->meddler)
        b->meddler->meddle(b->meddler);
    page->width += 3; /* an engine may round sizes up */
    glGenTextures(1, &page->texture);
    glBindTexture(GL_TEXTURE_2D, page->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, page->width, page->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    b->textures[b->pages] = page->texture;
    b->sizes[b->pages] = *page;
    b->firsts[b->pages++] = first;
    return SEPGLOW_OK;
}

static picture read_page(const book *b, int page)
{
    canvas c = open_canvas(b->sizes[page].width, b->sizes[page].height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, b->textures[page],
                           0);
    return close_canvas(&c);
}

static const char *const paged[][2] = {
    {"gold", ""}, {"sticker", "scale 1.15\ntint #fff8"}, {"pixel", "scale 2"}};

START_TEST(one_call_fills_the_hosts_pages)
{
    enum { SPRITES = 7 };
    const sepglow_style *style = built_in(paged[_i][0], paged[_i][1]);
    picture sources[SPRITES];
    sepglow_sprite sprites[SPRITES];
    sepglow_atlas_frame frames[SPRITES];
    for (int i = 0; i < SPRITES; i++)
        sprites[i] = upload(sources[i] = random_blobs(30 + i, 36 - 2 * i));
    sprites[2].height = 0;
    INIT(atlas, settings);
    settings.max_size = 150;
    book b = {0};
    OK(sepglow_style_fill_atlas(the.context, style, sprites, SPRITES, &settings, add_page, &b,
                                frames, &error));
    ck_assert_int_gt(b.pages, 1);
    ck_assert_uint_eq(b.firsts[b.pages - 1] + b.sizes[b.pages - 1].fitted, SPRITES);
    ck_assert_uint_eq(stats().masks + stats().page_bytes, 0);
    ck_assert_int_eq(frames[2].width, 0);
    for (int page = 0; page < b.pages; page++) {
        picture pixels = read_page(&b, page);
        for (size_t i = b.firsts[page]; i < b.firsts[page] + b.sizes[page].fitted; i++) {
            sepglow_atlas_frame f = frames[i];
            sepglow_rect bounds;
            OK(sepglow_style_bounds(style, sprites[i].width, sprites[i].height, &bounds, &error));
            ck_assert(f.left == bounds.x && f.top == bounds.y && f.width == bounds.width &&
                      f.height == bounds.height);
            if (f.width)
                ck_assert_int_le(largest_difference(
                                     padded(crop(pixels, f.x, f.y, f.width, f.height), STYLED_PAD),
                                     by_baking(style, sources[i])),
                                 6);
        }
    }
    settings.max_size = 40;
    REFUSED(sepglow_style_fill_atlas(the.context, style, sprites, SPRITES, &settings, add_page, &b,
                                     frames, &error),
            SEPGLOW_ERROR_LIMIT, "sprites[0] is");
}
END_TEST

/* ---- Refusals ---- */

START_TEST(a_change_that_needs_a_bake_is_refused_by_name)
{
    static const char *const changes[][2] = {
        {"glow 5\nlayer\nstroke 3\nstroke-live", "--glow in layer 1"},
        {"glow 4\nlayer\nstroke 4\nstroke-live", "--stroke in layer 2"},
        {"glow 4\nlayer\nstroke 3\nstroke-live\nscale 2", "--scale"},
        {"glow 4", "--layer"}};
    sepglow_sprite sprite = upload(glassy_disc());
    sepglow_stack *stack = stacked(parsed("glow 4\nlayer\nstroke 3\nstroke-live"), &sprite);
    sepglow_mask *mask = new_mask();
    sepglow_target target = sepglow_target_of(8, 8);
    sepglow_rect bounds;
    for (int i = 0; i < COUNT(changes); i++) {
        sepglow_stack_item item = sepglow_stack_item_of(stack, parsed(changes[i][0]), 0, 0);
        const char *name = changes[i][1];
        REFUSED(sepglow_stack_flatten(the.context, item.style, &stack, &mask, 1, &error),
                SEPGLOW_ERROR_INVALID, name);
        REFUSED(sepglow_stack_prepare(the.context, &item, 1, &error), SEPGLOW_ERROR_INVALID, name);
        REFUSED(sepglow_stack_draw(the.context, &target, &item, 1, &error), SEPGLOW_ERROR_INVALID,
                name);
        REFUSED(sepglow_stack_item_bounds(&item, &bounds, &error), SEPGLOW_ERROR_INVALID, name);
    }
}
END_TEST

START_TEST(bad_arguments_are_named)
{
    const sepglow_status invalid = SEPGLOW_ERROR_INVALID;
    sepglow_context *context = the.context;
    const sepglow_style *style = parsed("stroke 2\nlayer\nglow 4");
    sepglow_sprite sprites[] = {upload(glassy_disc()), upload(glassy_disc())};
    sepglow_stack *stacks[] = {stacked(style, sprites), NULL};
    sepglow_mask *masks[] = {new_mask(), NULL};
    sepglow_target target = sepglow_target_of(8, 8);
    sepglow_stack_item items[] = {sepglow_stack_item_of(stacks[0], style, 0, 0),
                                  sepglow_stack_item_of(stacks[0], NULL, 0, 0)};
    spy.draws = 0;
    REFUSED(sepglow_stack_draw(context, &target, items, 2, &error), invalid,
            "items[1]: item.style is NULL");
    items[1].style = style;
    items[1].part = 3;
    REFUSED(sepglow_stack_draw(context, &target, items, 2, &error), invalid, "item.part");
    items[1] = items[0];
    items[1].strength = strtof("nan", NULL);
    REFUSED(sepglow_stack_prepare(context, items, 2, &error), invalid, "item.strength");
    items[1] = items[0];
    items[1].sliced = 1;
    items[1].slice_left = items[1].slice_right = 21;
    REFUSED(sepglow_stack_draw(context, &target, items, 2, &error), invalid,
            "items[1]: the slice borders overlap");
    target.mode = SEPGLOW_MODE_REPLACE;
    REFUSED(sepglow_stack_draw(context, &target, items, 1, &error), invalid, "flatten it");
    ck_assert_int_eq(spy.draws, 0);

    REFUSED(sepglow_stack_flatten(context, style, stacks, masks, 2, &error), invalid, "stacks[1]");
    stacks[1] = stacks[0];
    REFUSED(sepglow_stack_flatten(context, style, stacks, masks, 2, &error), invalid, "masks[1]");
    REFUSED(sepglow_stack_bake(context, style, sprites, stacks, 2, &error), invalid, "twice");
    REFUSED(sepglow_stack_flatten(context, style, stacks, masks, 1, &error), invalid, "not baked");
    REFUSED(sepglow_stack_bake(context, NULL, sprites, stacks, 1, &error), invalid,
            "style is NULL");
    REFUSED(sepglow_stack_bake(context, style, NULL, stacks, 1, &error), invalid,
            "sprites is NULL");
    REFUSED(sepglow_stack_bake(NULL, style, sprites, stacks, 1, &error), invalid,
            "context is NULL");
    REFUSED(sepglow_style_fill_atlas(context, style, sprites, 1, NULL, NULL, NULL, NULL, &error),
            invalid, "make_page is NULL");
    REFUSED(sepglow_mask_of(context, "glow 4\nstrok 2", sprites, &masks[1], &error), invalid,
            "line 2");
    ck_assert_ptr_null(masks[1]);
    OK(sepglow_stack_bake(context, style, NULL, NULL, 0, &error));
    OK(sepglow_stack_flatten(context, style, NULL, NULL, 0, &error));
    sepglow_stack_destroy(NULL);

    spy.max_texture_size = 2048;
    start_sepglow(0);
    style = parsed("glow 4\nglow-offset 4000, 0");
    stacks[0] = stacked(style, sprites);
    masks[0] = new_mask();
    REFUSED(sepglow_stack_flatten(the.context, style, stacks, masks, 1, &error),
            SEPGLOW_ERROR_LIMIT, "shorter effects and offsets");
}
END_TEST

/* ---- Callbacks ---- */

static void destroy_stack(artist *a)
{
    sepglow_stack_destroy(a->stacks[1]);
}

static void destroy_mask(artist *a)
{
    sepglow_mask_destroy(a->masks[1]);
}

static void destroy_context(artist *a)
{
    (void)a;
    sepglow_destroy(the.context);
}

static void trim_context(artist *a)
{
    (void)a;
    sepglow_trim(the.context);
}

static void destroy_style_and_lists(artist *a)
{
    sepglow_style_destroy(a->style);
    *a = (artist){.sprite = a->sprite};
}

static void flatten_meanwhile(artist *a)
{
    REFUSED(sepglow_stack_flatten(the.context, a->style, a->stacks, a->masks, 1, &error),
            SEPGLOW_ERROR_INVALID, "callback");
}

enum { INTO_STACKS = 1, INTO_MASKS = 2, INTO_PAGES = 4, INTO_ANY = 7 };

static const struct {
    void (*meddle)(artist *a);
    unsigned refused_by;
    const char *name;
} meddlers[] = {{destroy_stack, INTO_STACKS, "sepglow_stack_destroy()"},
                {destroy_mask, INTO_MASKS, "sepglow_mask_destroy()"},
                {destroy_context, INTO_ANY, "sepglow_destroy()"},
                {trim_context, INTO_ANY, "sepglow_trim()"},
                {destroy_style_and_lists, 0, NULL},
                {flatten_meanwhile, 0, NULL}};

START_TEST(a_callback_cannot_free_what_its_call_uses)
{
    unsigned into = 1u << _i % 3;
    picture source = padded(glassy_disc(), 1);
    const sepglow_style *style = parsed("fill red, blue\nlayer\nstroke 2");
    artist a = {upload(source),
                meddlers[_i / 3].meddle,
                NULL,
                {new_stack(), new_stack()},
                {new_mask(), new_mask()}};
    OK(sepglow_style_copy(style, 1, &a.style, &error));
    artist before = a, quiet = {.sprite = a.sprite};
    sepglow_drawing drawings[] = {drawing_by(&a), drawing_by(&quiet)};
    sepglow_atlas_frame frame;
    sepglow_error why = {""};
    sepglow_status status =
        into == INTO_STACKS
            ? sepglow_stack_bake_drawings(the.context, a.style, drawings, a.stacks, 2, &why)
        : into == INTO_MASKS
            ? sepglow_bake_style_drawings(the.context, a.style, drawings, a.masks, 2, &why)
            : sepglow_style_fill_atlas(the.context, a.style, &quiet.sprite, 1, NULL, add_page,
                                       &(book){.meddler = &a}, &frame, &why);
    sepglow_style_destroy(a.style);
    if (meddlers[_i / 3].refused_by & into) {
        ck_assert_int_eq(status, SEPGLOW_ERROR_INVALID);
        ck_assert_ptr_nonnull(strstr(why.message, meddlers[_i / 3].name));
        /* They are unbaked, and as good as new. */
        REFUSED(sepglow_stack_flatten(the.context, style, a.stacks, a.masks, 2, &error),
                SEPGLOW_ERROR_INVALID, "not baked");
        drawings[0] = drawings[1];
        OK(sepglow_stack_bake_drawings(the.context, style, drawings, a.stacks, 2, &error));
        OK(sepglow_stack_flatten(the.context, style, a.stacks, a.masks, 2, &error));
        into = INTO_MASKS;
    } else {
        ck_assert_msg(status == SEPGLOW_OK, "%s", why.message);
    }
    if (into != INTO_PAGES)
        ASSERT_AGREE(into == INTO_MASKS ? of_mask(style, before.masks[1], source)
                                        : by_drawing(style, before.stacks[1], source),
                     on_cpu(style, source), "the second drawing");
}
END_TEST

static sepglow_status draw_own_stack(void *item, const sepglow_target *target)
{
    return sepglow_stack_draw(the.context, target, item, 1, NULL);
}

START_TEST(a_callback_that_draws_its_own_stack_gets_the_old_picture)
{
    picture square = new_picture(4, 4);
    fill(square, 0, 0, 4, 4, 0x0000ffff);
    sepglow_sprite sprite = upload(square);
    const sepglow_style *old = parsed("stroke 1 red\nlayer\nstroke 2 lime");
    sepglow_stack_item item = sepglow_stack_item_of(stacked(old, &sprite), old, 4, 4);
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){0, 0, 12, 12};
    drawing.draw = draw_own_stack;
    drawing.user = &item;
    sepglow_stack_item anew = sepglow_stack_item_of(item.stack, parsed("stroke 2 white"), 0, 0);
    OK(sepglow_stack_bake_drawings(the.context, anew.style, &drawing, &item.stack, 1, &error));
    picture p = draw_stacks(&anew, 1, 12, 12);
    const uint32_t row[] = {0x0000ffff, 0xff0000ff, 0x00ff00ff, 0xffffffff};
    for (int i = 0; i < COUNT(row); i++)
        ASSERT_PIXEL(p, 7 + i, 6, row[i], 8);
    ck_assert_uint_eq(stats().masks, 1);
}
END_TEST

/* ---- Failures, and the host's state ---- */

typedef struct story {
    const sepglow_style *style;
    artist artist;
    sepglow_stack *stack;
    sepglow_mask *mask;
    canvas canvas;
    book book;
} story;

enum { CREATE, BAKE_DRAWING, BAKE, FLATTEN, BAKE_STYLE, PREPARE, DRAW, FILL, WARM_UP, CHAPTERS };

static sepglow_status tell(story *s, int chapter, sepglow_error *error)
{
    sepglow_context *context = the.context;
    const sepglow_sprite *sprite = &s->artist.sprite;
    sepglow_drawing drawing = drawing_by(&s->artist);
    sepglow_stack_item item = sepglow_stack_item_of(s->stack, s->style, 4, 4);
    sepglow_atlas_frame frame;
    item.tint.a = 0.5f;
    s->book.pages = 0;
    switch (chapter) {
    case CREATE:
        return sepglow_stack_create(context, &s->stack, error);
    case BAKE_DRAWING:
        return sepglow_stack_bake_drawings(context, s->style, &drawing, &s->stack, 1, error);
    case BAKE:
        return sepglow_stack_bake(context, s->style, sprite, &s->stack, 1, error);
    case FLATTEN:
        return sepglow_stack_flatten(context, s->style, &s->stack, &s->mask, 1, error);
    case BAKE_STYLE:
        return sepglow_bake_style(context, s->style, sprite, &s->mask, 1, error);
    case PREPARE:
        return sepglow_stack_prepare(context, &item, 1, error);
    case DRAW:
        return sepglow_stack_draw(context, &s->canvas.target, &item, 1, error);
    case FILL:
        return sepglow_style_fill_atlas(context, s->style, sprite, 1, NULL, add_page, &s->book,
                                        &frame, error);
    default:
        return sepglow_style_warm_up(context, s->style, sprite, error);
    }
}

static story start_story(void)
{
    picture square = new_picture(8, 8);
    fill(square, 0, 0, 8, 8, 0xffffffff);
    return (story){.style = parsed("fill #f80\nfill-blend multiply\nramp-box ink\ntint #ffffffc0\n"
                                   "layer\nfill #ff0\nstroke 2 blue\nstroke-shape square"),
                   .artist.sprite = upload(square),
                   .canvas = open_canvas(16, 16)};
}

static void end_story(story *s)
{
    glBindFramebuffer(GL_FRAMEBUFFER, s->canvas.framebuffer);
    picture p = close_canvas(&s->canvas);
    ASSERT_PIXEL(p, 8, 8, 0x60330060, 1);
    ASSERT_PIXEL(p, 2, 8, 0x00006060, 1);
    sepglow_item item = sepglow_item_of(s->mask, 4, 4);
    ASSERT_PIXEL(draw_items(&item, 1, 16, 16), 8, 8, 0xc06600c0, 1);
}

/* Each call fails at its first allocation, then at its second, and so on until it succeeds. */
START_TEST(every_failed_allocation_is_reported_and_recovered_from)
{
    story s = start_story();
    sepglow_destroy(the.context);
    the.context = NULL;
    int live = heap.live, objects = spy.objects, failures = 0;
    heap.watching = true;
    start_sepglow(0);
    s.mask = new_mask();
    heap.watching = false;
    for (int chapter = 0; chapter < WARM_UP; chapter++) {
        sepglow_status status = SEPGLOW_ERROR_MEMORY;
        for (int nth = 1; status != SEPGLOW_OK; nth++) {
            sepglow_error why = {""};
            spy.fail_in = nth / 2 + 1 - nth % 2 * (nth / 2); /* what succeeded stays done */
            status = WATCHED(tell(&s, chapter, &why));
            REQUIRE(status == SEPGLOW_OK || (spy.fail_in == 0 && why.message[0]), "%d: %s", chapter,
                    why.message);
            failures += status != SEPGLOW_OK;
            spy.fail_in = 0;
        }
    }
    ck_assert_int_gt(failures, 50);
    sepglow_item item = sepglow_item_of(s.mask, 99, 99); /* so that the heap sees its programs */
    OK(WATCHED(sepglow_draw(the.context, &s.canvas.target, &item, 1, &error)));
    end_story(&s);
    heap.watching = true;
    sepglow_destroy(the.context);
    heap.watching = false;
    the.context = NULL;
    ck_assert_int_eq(heap.live, live);
    ck_assert_int_eq(spy.objects, objects);
}
END_TEST

START_TEST(the_hosts_state_is_put_back_and_changes_nothing)
{
    seed_random(_i);
    story s = start_story();
    s.mask = new_mask();
    scramble_state();
    host_state before = read_state();
    for (int chapter = 0; chapter < CHAPTERS; chapter++) {
        if (chapter == FILL) /* its callback changes the state */
            continue;
        OK(tell(&s, chapter, &error));
        require_state(&before);
    }
    calm_state();
    end_story(&s);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "costs");
    tcase_add_test(tests, a_first_gold_takes_few_programs_and_leaves_a_small_page);
    tcase_add_test(tests, a_large_batch_takes_no_more_scratch_than_a_part_of_it);
    tcase_add_test(tests, a_first_filter_takes_few_programs);
    tcase_add_loop_test(tests, a_repaint_compiles_nothing_and_takes_few_passes, 0, BUILT_IN_COUNT);
    tcase_add_loop_test(tests, a_thousand_stacks_in_their_own_colours_take_one_call, 0,
                        COUNT(outlines));
    tcase_add_loop_test(tests, the_layers_of_a_rich_style_share_a_call, 0, BUILT_IN_COUNT);
    tcase_add_test(tests, a_picture_is_prepared_only_when_it_changes);
    tcase_add_loop_test(tests, a_filter_allocates_nothing_once_it_is_warm, 0, 2);
    tcase_add_loop_test(tests, nothing_is_compiled_after_a_warm_up, 0, 2 * COUNT(warmed));

    tests = add_gl_case(suite, "calls");
    tcase_add_test(tests, a_change_that_needs_a_bake_is_refused_by_name);
    tcase_add_test(tests, bad_arguments_are_named);
    tcase_add_loop_test(tests, a_callback_cannot_free_what_its_call_uses, 0, 3 * COUNT(meddlers));
    tcase_add_test(tests, a_callback_that_draws_its_own_stack_gets_the_old_picture);
    tcase_add_test(tests, every_failed_allocation_is_reported_and_recovered_from);

    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, one_call_fills_the_hosts_pages, 0, COUNT(paged));
    tcase_add_loop_test(tests, the_hosts_state_is_put_back_and_changes_nothing, 0, 3);
}
