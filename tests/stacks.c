/* What a stack shows: flattened, drawn straight and baked, against the CPU and in absolute pixels.
 */
#include "support/precision.h"
#include "support/spy.h"
#include "support/styled.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const suite_name = "stacks";
const bool suite_needs_gl = true;

static picture block(int width, int height, uint32_t rgba)
{
    picture p = new_picture(width, height);
    fill(p, 0, 0, width, height, rgba);
    return p;
}

/* Checks that the three ways give one picture, and returns it. */
static picture on_gpu(const sepglow_style *style, picture source)
{
    sepglow_sprite sprite = upload(source);
    sepglow_stack *stack = stacked(style, &sprite);
    glDeleteTextures(1, &sprite.texture);
    picture flat = by_flattening(style, stack, source);
    ck_assert_int_le(largest_difference(by_drawing(style, stack, source), flat), 6);
    ck_assert_int_le(largest_difference(by_baking(style, source), flat), 6);
    return flat;
}

/* The same, cut so that the sprite's corner is at 0, 0, and what is left of that is lost. */
static picture from_corner(const char *text, picture source)
{
    const sepglow_style *style = parsed(text);
    sepglow_rect w = window_of(style, source.width, source.height);
    return crop(on_gpu(style, source), -w.x, -w.y, w.width + w.x, w.height + w.y);
}

/* ---- One picture ---- */

static const char *const variations[] = {"",        "sprite knockout",    "tint #8fc8", "scale 1.5",
                                         "scale 2", "sprite-opacity 0.4", "sprite hide"};

START_TEST(every_built_in_style_gives_one_picture)
{
    picture source = glassy_disc();
    for (int v = 0; v < COUNT(variations); v++) {
        if (strcmp(built_in_name(_i), "pixel") == 0 && strstr(variations[v], "1.5"))
            continue; /* pixel art takes only whole scales */
        const sepglow_style *style = built_in(built_in_name(_i), variations[v]);
        ASSERT_AGREE(on_gpu(style, source), on_cpu(style, source), variations[v]);
    }
}
END_TEST

START_TEST(a_faded_item_is_its_picture_faded)
{
    picture source = glassy_disc();
    sepglow_sprite sprite = upload(source);
    const sepglow_style *style = built_in(built_in_name(_i), "");
    sepglow_stack *stack = stacked(style, &sprite);
    picture wanted = by_flattening(style, stack, source);
    const double tint[] = {0.4, 0.2, 0.3, 0.4};
    for (size_t i = 0; i < (size_t)wanted.width * (size_t)wanted.height * 4; i++)
        wanted.pixels[i] = (uint8_t)lround(wanted.pixels[i] * tint[i % 4]);
    sepglow_stack_item item = stack_item(style, stack, source);
    item.tint = (sepglow_color){1, 0.5f, 0.75f, 0.4f};
    ck_assert_int_le(largest_difference(draw_stacks(&item, 1, wanted.width, wanted.height), wanted),
                     2);
}
END_TEST

#define RED_AND_LIME "stroke 2 red\nstroke-hollow no\nlayer\nstroke 5 lime\nstroke-hollow no\n"

/* On a 16 x 16 block: its middle, the first pixel beside it, and the fourth. */
static const struct {
    const char *style;
    uint32_t sprite, middle, near, far;
} absolutes[] = {
    {"fill red\nlayer\ninner-glow 2 lime", 0x0000ff80, 0x00800080, 0, 0},
    {"stroke 2 red\nlayer\nstroke 5 lime", 0x0000ffc0, 0x0000c0c0, 0xff0000ff, 0x00ff00ff},
    {RED_AND_LIME, 0x0000ffc0, 0x3f00c0ff, 0xff0000ff, 0x00ff00ff},
    {RED_AND_LIME "sprite knockout", 0x0000ffc0, 0x3f00003f, 0xff0000ff, 0x00ff00ff},
    {RED_AND_LIME "sprite hide", 0x0000ffff, 0xff0000ff, 0xff0000ff, 0x00ff00ff},
    {RED_AND_LIME "tint #ffffff80", 0x0000ffff, 0x00008080, 0x80000080, 0x00800080},
    {RED_AND_LIME "tint #804020", 0xffffffff, 0x804020ff, 0x800000ff, 0x004000ff},
    {RED_AND_LIME "tint #80402080", 0xffffffff, 0x40201080, 0x40000080, 0x00200080},
    {RED_AND_LIME "sprite-opacity 0.5", 0x0000ffff, 0x00008080, 0xff0000ff, 0x00ff00ff},
    {"sprite-opacity 0\nfill #ff000080\nstroke 2 lime", 0x0000ffff, 0x80000080, 0x00ff00ff, 0},
    {"fill #808080\nfill-blend multiply", 0xff8040ff, 0x804020ff, 0, 0},
    {"fill #808080\nfill-blend screen", 0xff8040ff, 0xffc0a0ff, 0, 0},
    {"fill #c0c0c0\nfill-blend overlay", 0xc04000ff, 0xe06000ff, 0, 0},
    {"fill #808080\nfill-blend add", 0xc04000ff, 0xffc080ff, 0, 0},
    {"fill #808080\nfill-blend multiply\nsprite-opacity 0", 0xff0000ff, 0x808080ff, 0, 0},
    {"fill #808080\nfill-blend multiply\nlayer\nfill lime", 0xff0000ff, 0x008000ff, 0, 0},
    {"fill #808080\nfill-blend add\nforeground #800000\nflash #0000ff80", 0xffffffff, 0x7f40c0ff, 0,
     0},
};

START_TEST(layers_combine_by_one_rule)
{
    picture p = padded(from_corner(absolutes[_i].style, block(16, 16, absolutes[_i].sprite)), 4);
    ASSERT_PIXEL(p, 4 + 8, 4 + 8, absolutes[_i].middle, 2);
    ASSERT_PIXEL(p, 4 + 16, 4 + 8, absolutes[_i].near, 2);
    ASSERT_PIXEL(p, 4 + 19, 4 + 8, absolutes[_i].far, 2);
}
END_TEST

/* These have no contour, so the two doors differ only by a Gaussian's bound. */
static const char *const faces[] = {
    "inner-glow 8 #f80c\ninner-glow-blend multiply\nlayer\nfill 90deg, #0ff, #00f0",
    "inner-glow 6\ninner-glow-ramp red, #0f08\ninner-glow-blend screen\nsprite-opacity 0.5",
    "inner-glow 12\ninner-glow-ramp to bottom right, red, lime\ninner-glow-blend add\nramp-shift 0",
    "bevel 6\nbevel-light-blend overlay\nbevel-shade-blend multiply\nbevel-shade-color #03fc",
    "bevel 4\nbevel-angle 100\nbevel-depth -1\nlayer\nbevel 8\nflash #f004\nforeground #8cf",
    "glow 6 #000c\nglow-offset 2, 3\nglow-knockout 0.6\nlayer\nfill #fff8\nfill-blend overlay",
    "fill 30deg, red, blue\nfill-blend multiply\nscale 2\nfilter nearest",
};

START_TEST(the_face_is_painted_as_on_the_cpu)
{
    const sepglow_style *style = parsed(faces[_i]);
    picture source = glassy_disc();
    ck_assert_int_le(largest_difference(on_gpu(style, source), on_cpu(style, source)), 10);
}
END_TEST

static const char *const inside_strokes[] = {
    "layer\nstroke 6 #f80c\nstroke-position center",
    "layer\nstroke 6\nstroke-position center\nstroke-ramp 90deg, red, blue\nstroke-gap 1",
    "layer\nstroke 5\nstroke-position inside\nstroke-ramp red, blue\nstroke-softness 2",
    "layer\nstroke 14\nstroke-position inside\nstroke-live\nstroke-color lime",
    "layer\nstroke 4\nstroke-position center\nstroke-shape square\nstroke-ramp 0deg, red, blue",
    "stroke 4 lime\nstroke-position center\nstroke-live\nextrude -5, 7",
    "stroke 4\nstroke-position center\nstroke-ramp 0deg, red, blue\nextrude -5, -7\nscale 1.5",
    "fill red, blue\nfill-blend add\nglow 3\nglow-ramp 90deg, red, lime\nextrude -9, -3\nscale 1.5",
};

START_TEST(inside_strokes_and_extrusions_lie_where_the_cpus_do)
{
    const sepglow_style *style = parsed(inside_strokes[_i]);
    picture source = glassy_disc();
    ASSERT_AGREE(on_gpu(style, source), on_cpu(style, source), inside_strokes[_i]);
}
END_TEST

/* ---- The pixel grid ---- */

static picture cross(void)
{
    picture p = new_picture(11, 13);
    fill(p, 4, 0, 3, 13, 0xffffffff);
    fill(p, 0, 5, 11, 3, 0xffffffff);
    return p;
}

static const char *const grids[] = {"scale 1.15", "scale 1.75", "scale 1.5\nsprite-opacity 0.5",
                                    "scale 1.3\nlayer\nglow 0 blue\nglow-offset -10, -10"};

START_TEST(the_pixel_grid_starts_at_the_sprites_corner)
{
    char text[200];
    snprintf(text, sizeof text, "stroke 1 red\nstroke-shape square\nfilter nearest\n%s", grids[_i]);
    const sepglow_style *style = parsed(text);
    picture p = on_gpu(style, cross());
    /* At a fractional scale the GPU snaps a quad's corners, and the CPU does not. */
    ck_assert_int_le(largest_difference(p, on_cpu(style, cross())), 1 + vertex_slack());
    for (int y = 1; y < p.height - 1; y++)
        for (int x = 1; x < p.width - 1; x++)
            for (int n = 0; n < 9 && pixel(p, x, y)[1]; n++)
                REQUIRE(pixel(p, x - 1 + n % 3, y - 1 + n / 3)[3], "a hole beside %d, %d", x, y);
}
END_TEST

START_TEST(a_smooth_sprite_is_resampled_only_once)
{
    const sepglow_style *style = parsed("glow 2 #0000\nlayer\nglow 4 #0000\nscale 1.15");
    picture source = random_blobs(23, 17);
    int bound = 3 + vertex_slack(); /* as above */
    ck_assert_int_le(largest_difference(on_gpu(style, source), on_cpu(style, source)), bound);
}
END_TEST

START_TEST(pixel_art_is_baked_at_its_own_size)
{
    sepglow_sprite sprite = upload(cross());
    stacked(parsed("stroke 1\npixel-art"), &sprite);
    uint64_t bytes = stats().mask_bytes;
    const sepglow_style *style = parsed("stroke 1\npixel-art\nscale 4");
    stacked(style, &sprite);
    ck_assert_uint_eq(stats().mask_bytes, 2 * bytes);
    ck_assert_int_eq(largest_difference(on_gpu(style, cross()), on_cpu(style, cross())), 0);
}
END_TEST

static const char *const blocky[] = {"stroke 1 lime\npixel-art\nlayer\nglow 3 red",
                                     "stroke 2 lime\nstroke-ramp 0deg, red, lime\npixel-art",
                                     "glow 0 black\nglow-offset 2, 2\nfilter nearest"};

START_TEST(enlarged_pixel_art_has_blocky_effects)
{
    sepglow_sprite sprite = upload(cross());
    const sepglow_style *style = parsed(blocky[_i]);
    sepglow_stack_item item = sepglow_stack_item_of(stacked(style, &sprite), style, 4, 4);
    picture small = draw_stacks(&item, 1, 20, 22);
    item.transform[0] = item.transform[3] = 4;
    item.transform[4] = item.transform[5] = 16;
    picture large = draw_stacks(&item, 1, 80, 88);
    ck_assert(summed_alpha(small) > summed_alpha(cross()));
    for (int y = 0; y < large.height; y++)
        for (int x = 0; x < large.width; x++)
            REQUIRE(memcmp(pixel(large, x, y), pixel(small, x / 4, y / 4), 4) == 0, "%d, %d", x, y);
}
END_TEST

/* ---- What ramps span ---- */

#define RAMPS                                                                                      \
    "fill 160deg, red, blue\nstroke 2\nstroke-shape square\nstroke-ramp 90deg, lime, black\n"

static const char *const spanning[] = {RAMPS, RAMPS "fill-blend multiply\n"};

/* The ink of a block at 5, 9 in a clear picture of 30 x 40, with the stroke's reach around it. */
static picture trimmed_part(const char *text)
{
    picture whole = new_picture(30, 40);
    fill(whole, 5, 9, 12, 10, 0xffffffff);
    return crop(on_cpu(parsed(text), whole), 5, 9, 12 + 10, 10 + 10);
}

START_TEST(ramps_span_a_sprites_untrimmed_frame)
{
    const sepglow_style *style = parsed(spanning[_i]);
    picture ink = block(12, 10, 0xffffffff);
    sepglow_sprite sprite = upload(ink);
    sprite.untrimmed = (sepglow_rect){-5, -9, 30, 40};
    picture found = by_drawing(style, stacked(style, &sprite), ink);
    ck_assert_int_le(largest_difference(found, trimmed_part(spanning[_i])), 3);
    ck_assert_int_gt(largest_difference(found, on_cpu(style, ink)), 60);
}
END_TEST

static sepglow_status draw_one_item(void *item, const sepglow_target *target)
{
    return sepglow_draw(the.context, target, item, 1, NULL);
}

START_TEST(ramps_span_a_drawings_untrimmed_frame)
{
    enum { X = -700000, Y = 300 };
    const sepglow_style *style = parsed(spanning[_i]);
    picture ink = block(12, 10, 0xffffffff);
    sepglow_sprite sprite = upload(block(60, 60, 0xffffffff));
    INIT(item, art);
    art.sprite = &sprite;
    art.transform[4] = X - 20;
    art.transform[5] = Y - 20;
    INIT(drawing, drawing);
    drawing.bounds = (sepglow_rect){X, Y, 12, 10};
    drawing.untrimmed = (sepglow_rect){X - 5, Y - 9, 30, 40};
    drawing.draw = draw_one_item;
    drawing.user = &art;
    sepglow_stack_item item = stack_item(style, new_stack(), ink);
    OK(sepglow_stack_bake_drawings(the.context, style, &drawing, &item.stack, 1, &error));
    item.transform[4] -= X;
    item.transform[5] -= Y;
    ck_assert_int_le(largest_difference(draw_stacks(&item, 1, 22, 20), trimmed_part(spanning[_i])),
                     3);
}
END_TEST

static int reads;

static void count_read(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                       void *pixels)
{
    reads++;
    glReadPixels(x, y, width, height, format, type, pixels);
}

START_TEST(ramps_span_the_ink_for_one_read)
{
    spy.replaced = "glReadPixels";
    spy.replacement = (sepglow_proc)count_read;
    start_sepglow(0);
    picture sources[] = {new_picture(30, 40), new_picture(30, 40), new_picture(9, 9)};
    fill(sources[0], 5, 9, 12, 10, 0xffffffff);
    paste(sources[1], sources[0], 0, 0);
    fill(sources[1], 28, 1, 1, 1, 0xffffff01); /* the faintest pixel counts */
    picture turned = new_picture(40, 30);
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 30; x++)
            memcpy(pixel(turned, 39 - y, x), pixel(sources[1], x, y), 4);
    sepglow_sprite sprites[] = {upload(sources[0]), frame_of(upload(turned), 0, 0, 30, 40),
                                upload(sources[2])};
    sprites[1].rotation = SEPGLOW_ROTATION_CW;
    sepglow_stack *stacks[] = {new_stack(), new_stack(), new_stack()};

    reads = 0;
    OK(sepglow_stack_bake(the.context, built_in("gold", ""), sprites, stacks, 3, &error));
    ck_assert_int_eq(reads, 0);
    const sepglow_style *style = parsed(RAMPS "ramp-box ink");
    OK(sepglow_stack_bake(the.context, style, sprites, stacks, 3, &error));
    ck_assert_int_eq(reads, 1);
    for (int i = 0; i < 3; i++)
        ck_assert_int_le(largest_difference(by_flattening(style, stacks[i], sources[i]),
                                            on_cpu(style, sources[i])),
                         3);
    ck_assert_int_eq(reads, 1);
    picture tight = crop(by_drawing(style, stacks[0], sources[0]), 5, 9, 22, 20);
    ck_assert_int_le(largest_difference(tight, on_cpu(parsed(RAMPS), block(12, 10, ~0u))), 3);
}
END_TEST

/* ---- Painting again ---- */

static const struct {
    const char *baked, *painted;
} repaints[] = {
    {"glow 6\nlayer\nstroke 3\nbevel 3",
     "glow 6 red\nglow-offset -9.5, 4\nglow-strength 1\nglow-intensity 0.5\nflash #0f04\n"
     "layer\nstroke 3\nstroke-ramp 0deg, red, blue\nstroke-live no\nbevel 3\nbevel-angle 90"},
    {"stroke 9\nstroke-live\nlayer\nstroke 12\nstroke-live",
     "stroke 3\nstroke-gap 2\nstroke-softness 2\nstroke-ramp 90deg, red, lime\n"
     "layer\nstroke 7 blue\nstroke-live"},
    {"inner-glow 5", "inner-glow 5 red\ninner-glow-blend add\nfill #00f8\nsprite-opacity 0.3"},
};

START_TEST(a_stack_takes_a_new_paint)
{
    picture source = glassy_disc();
    sepglow_sprite sprite = upload(source);
    sepglow_style *baked = parsed(repaints[_i].baked), *style = parsed(repaints[_i].painted);
    if (_i == 0) /* a ramp makes a round stroke live */
        set_option(baked, 1, "stroke-live", "yes");
    sepglow_stack *stack = stacked(baked, &sprite);
    picture flat = by_flattening(style, stack, source);
    ASSERT_AGREE(flat, on_cpu(style, source), repaints[_i].painted);
    ck_assert_int_le(largest_difference(by_drawing(style, stack, source), flat), 6);
}
END_TEST

/* ---- Items ---- */

static sepglow_stack_item item_on(const char *text, picture source, float x, float y)
{
    sepglow_sprite sprite = upload(source);
    const sepglow_style *style = parsed(text);
    return sepglow_stack_item_of(stacked(style, &sprite), style, x, y);
}

/* Drawn as layers, with the face from a picture, and all from a picture. */
static const struct {
    const char *more;
    float alpha;
} ways[] = {{"", 1}, {"layer\nfill #fff0\n", 1}, {"", 0.999f}, {"layer\nfill #fff0\n", 0.999f}};

static sepglow_stack_item item_by_way(int way, const char *text, picture source, float x, float y)
{
    char all[400];
    snprintf(all, sizeof all, "%s\n%s", text, ways[way].more);
    sepglow_stack_item item = item_on(all, source, x, y);
    item.tint.a = ways[way].alpha;
    return item;
}

/* How many pixels of a row lie between 10% and 90% in this channel. */
static int blurred_pixels(picture p, int y, int from, int to, int channel)
{
    int count = 0;
    for (int x = from; x < to; x++)
        count += pixel(p, x, y)[channel] > 25 && pixel(p, x, y)[channel] < 230;
    return count;
}

START_TEST(live_strokes_stay_sharp_at_800_percent)
{
    sepglow_stack_item item = item_by_way(_i,
                                          "stroke 4 red\nstroke-live\nstroke-position center\n"
                                          "layer\nstroke 5 lime\nstroke-live\nlayer\nglow 4 #0000",
                                          disc(24, 10), 32, 32);
    item.transform[0] = item.transform[3] = 8;
    picture p = draw_stacks(&item, 1, 256, 256);
    const int middle = 128; /* the disc's edge is 80 pixels from there */
    ASSERT_PIXEL(p, middle + 80 + 12, middle, 0xff0000ff, 2);
    ASSERT_PIXEL(p, middle + 80 + 20, middle, 0x00ff00ff, 2);
    ASSERT_PIXEL(p, middle + 80 - 12, middle, 0xff0000ff, 2);
    ck_assert_int_le(blurred_pixels(p, middle, middle + 88, 256, 3), 1);
    ck_assert_int_le(blurred_pixels(p, middle, middle + 88, 256, 0), 1);
    ck_assert_int_le(blurred_pixels(p, middle, middle, middle + 72, 2), 1);
}
END_TEST

START_TEST(a_stroke_in_pixels_keeps_its_width)
{
    sepglow_stack_item item = item_by_way(_i, "stroke 3 red\nstroke-in-pixels\nlayer\nglow 2 #0000",
                                          padded(block(8, 8, 0x0000ffff), 2), 0, 0);
    item.transform[0] = item.transform[3] = 4;
    picture p = draw_stacks(&item, 1, 64, 48);
    ASSERT_PIXEL(p, 42, 24, 0xff0000ff, 12);
    ASSERT_PIXEL(p, 43, 24, 0, 12);
}
END_TEST

START_TEST(a_fixed_shadow_and_light_stay_put)
{
    sepglow_stack_item item = item_by_way(
        _i,
        "bevel 4\nbevel-angle 90\nbevel-angle-fixed\nbevel-light-color white\n"
        "bevel-shade-color black\nlayer\nglow 0 red\nglow-offset 20, 0\nglow-offset-fixed\n"
        "layer\nglow 0 lime\nglow-offset 0, 24\nglow-offset-fixed",
        block(16, 16, 0x808080ff), 0, 0);
    static const float turns[][6] = {
        {1, 0, 0, 1, 8, 8}, {0, 1, -1, 0, 24, 8}, {-1, 0, 0, -1, 24, 24}, {-1, 0, 0, 1, 24, 8}};
    picture first = {0};
    for (int i = 0; i < COUNT(turns); i++) {
        memcpy(item.transform, turns[i], sizeof item.transform);
        picture p = draw_stacks(&item, 1, 56, 56);
        ASSERT_PIXEL(p, 36, 16, 0xff0000ff, 1);
        ASSERT_PIXEL(p, 16, 40, 0x00ff00ff, 1);
        ck_assert(pixel(p, 23, 16)[0] > 200 && pixel(p, 8, 16)[0] < 56);
        first = i ? first : p;
        ck_assert_int_le(largest_difference(p, first), 6);
        sepglow_rect b;
        OK(sepglow_stack_item_bounds(&item, &b, &error));
        ck_assert(b.x == 8 && b.y == 8 && b.width == 36 && b.height == 40);
    }
}
END_TEST

START_TEST(strength_fades_every_effect)
{
    picture source = block(16, 16, 0x0000ffff);
    sepglow_stack_item item = item_by_way(
        _i, "fill lime\nstroke 2 red\nforeground #0ff\nlayer\nglow 0\nglow-offset 20, 0", source, 4,
        4);
    item.strength = 0.5f;
    picture p = draw_stacks(&item, 1, 48, 24);
    ASSERT_PIXEL(p, 12, 12, 0x008080ff, 2);
    ASSERT_PIXEL(p, 3, 12, 0x80000080, 2);
    ASSERT_PIXEL(p, 32, 12, 0x80808080, 2);

    source = glassy_disc();
    sepglow_sprite sprite = upload(source);
    item.style = built_in(built_in_name(_i * 2), "sprite-opacity 0.5\ntint #f008\nflash #fff8");
    item.stack = stacked(item.style, &sprite);
    item.strength = -0.03f; /* as an easing curve may give */
    ck_assert_int_le(
        largest_difference(draw_stacks(&item, 1, 48, 48), padded(premultiplied(source), 4)), 2);
}
END_TEST

START_TEST(only_glows_that_are_not_steady_breathe)
{
    sepglow_stack_item item = item_by_way(
        _i, "glow 0 red\nglow-offset 10, 0\nlayer\nglow 0 lime\nglow-offset 20, 0\nsteady",
        block(8, 8, 0x0000ffff), 0, 0);
    for (int quarters = 0; quarters < 4; quarters++) {
        item.breath = (float)quarters / 4;
        picture p = draw_stacks(&item, 1, 32, 8);
        ASSERT_PIXEL(p, 14, 4, 0x40000040u * (uint32_t)quarters, 2);
        ASSERT_PIXEL(p, 24, 4, 0x00ff00ff, 1);
    }
}
END_TEST

START_TEST(the_parts_go_under_and_over_the_hosts_sprite)
{
    picture source = padded(block(24, 24, 0xc08040ff), 2);
    sepglow_sprite sprite = upload(source);
    const sepglow_style *style = built_in(built_in_name(_i), "");
    sepglow_stack_item parts[2] = {stack_item(style, stacked(style, &sprite), source)};
    picture wanted = by_drawing(style, parts[0].stack, source);
    parts[1] = parts[0];
    parts[0].part = SEPGLOW_PART_UNDER;
    parts[1].part = SEPGLOW_PART_OVER;
    INIT(item, own);
    own.sprite = &sprite;
    memcpy(own.transform, parts[0].transform, sizeof own.transform);

    OK(sepglow_stack_prepare(the.context, parts, 2, &error));
    canvas c = open_canvas(wanted.width, wanted.height);
    OK(sepglow_stack_draw(the.context, &c.target, &parts[0], 1, &error));
    OK(sepglow_draw(the.context, &c.target, &own, 1, &error));
    OK(sepglow_stack_draw(the.context, &c.target, &parts[1], 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), 3);
}
END_TEST

static picture panel(int width, int height)
{
    picture corners = disc(16, 8), p = block(width, height, 0xffffffff);
    for (int i = 0; i < 4; i++)
        paste(p, crop(corners, i % 2 * 8, i / 2 * 8, 8, 8), i % 2 * (width - 8),
              i / 2 * (height - 8));
    return p;
}

START_TEST(a_nine_slice_has_the_effects_of_the_stretched_sprite)
{
    const char *text = "inner-glow 4 red\nstroke 2 blue\nlayer\nstroke 3 lime\nextrude -3, 4\n"
                       "layer\nglow 5 #000c\nglow-offset 7, -6";
    sepglow_stack_item sliced = item_by_way(_i, text, panel(40, 40), 16, 16);
    sepglow_stack_item whole = item_by_way(_i, text, panel(110, 60), 16, 16);
    sliced.sliced = 1;
    sliced.sliced_width = 110;
    sliced.sliced_height = 60;
    sliced.slice_left = sliced.slice_top = sliced.slice_right = sliced.slice_bottom = 18;
    ck_assert_int_le(
        largest_difference(draw_stacks(&sliced, 1, 144, 96), draw_stacks(&whole, 1, 144, 96)), 16);
    sepglow_rect a, b;
    OK(sepglow_stack_item_bounds(&sliced, &a, &error));
    OK(sepglow_stack_item_bounds(&whole, &b, &error));
    ck_assert(abs(a.x - b.x) <= 1 && abs(a.width - b.width) <= 2 && abs(a.height - b.height) <= 2);
}
END_TEST

START_TEST(an_item_too_large_for_a_texture_still_fades)
{
    sepglow_stack_item item = item_on(RED_AND_LIME, block(16, 16, 0x0000ffff), -30000, 0);
    item.tint.a = 0.5f;
    item.sliced = 1;
    item.sliced_width = 60000;
    item.sliced_height = 64;
    item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = 4;
    ASSERT_PIXEL(draw_stacks(&item, 1, 8, 64), 4, 32, 0x00008080, 1);

    /* A pop-up that shrinks to nothing takes its fixed shadow ever further, in texels. */
    item = item_on(RED_AND_LIME "glow 4\nglow-offset 9, 9\nglow-offset-fixed", disc(16, 8), 4, 4);
    item.tint.a = 0.5f;
    for (int i = 0; i < 2; i++) {
        item.transform[0] = item.transform[3] = i ? 0 : 1e-4f;
        ck_assert(summed_alpha(draw_stacks(&item, 1, 16, 16)) < 1);
    }
}
END_TEST

START_TEST(items_that_share_a_stack_keep_their_own_looks)
{
    enum { ITEMS = 12 };
    sepglow_stack_item items[ITEMS] = {item_on(RED_AND_LIME, block(4, 4, 0xffffffff), 0, 6)};
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < ITEMS; i++) {
            char text[200];
            snprintf(text, sizeof text, RED_AND_LIME "stroke-color #0000%02x", 20 * i + frame);
            items[i] = items[0];
            items[i].style = parsed(text);
            items[i].tint.a = i % 2 ? 0.5f : 1;
            items[i].transform[4] = (float)(6 + 16 * i);
            OK(sepglow_stack_prepare(the.context, &items[i], 1, &error));
        }
        canvas c = open_canvas(16 * ITEMS, 16);
        OK(sepglow_stack_draw(the.context, &c.target, items, ITEMS, &error));
        picture p = close_canvas(&c);
        for (uint32_t i = 0; i < ITEMS; i++)
            ASSERT_PIXEL(p, 2 + 16 * (int)i, 8, i % 2 ? 10 * i << 8 | 128 : 20 * i << 8 | 255, 2);
    }
}
END_TEST

START_TEST(items_that_share_a_style_keep_their_own_frames)
{
    const sepglow_style *style = parsed("fill 90deg, black, red");
    sepglow_sprite sprites[3] = {upload(block(4, 4, 0xffffffff))};
    sprites[2] = sprites[1] = sprites[0];
    sprites[0].untrimmed = (sepglow_rect){-996, 0, 1000, 4};
    sprites[1].width = 0;
    sprites[2].untrimmed = (sepglow_rect){0, 0, 1000, 4};
    sepglow_stack_item items[4];
    for (int i = 0; i < 4; i++)
        items[i] =
            sepglow_stack_item_of(stacked(style, &sprites[i % 3]), style, 4.0f * (float)i, 0);
    items[3].strength = 0;
    picture p = draw_stacks(items, 4, 16, 4);
    const uint32_t row[] = {0xff0000ff, 0, 0x000000ff, 0xffffffff};
    for (int i = 0; i < 4; i++)
        ASSERT_PIXEL(p, 4 * i + 2, 2, row[i], 2);
}
END_TEST

START_TEST(many_stacks_flatten_as_each_does_alone)
{
    enum { STACKS = 7 };
    const sepglow_style *style = built_in(_i ? "neon" : "gold", "scale 1.15\ntint #fffc");
    picture sources[STACKS];
    sepglow_sprite sprites[STACKS];
    sepglow_stack *stacks[STACKS];
    sepglow_mask *masks[STACKS];
    for (int i = 0; i < STACKS; i++) {
        sources[i] = i % 2 ? block(3 + 5 * i, 30 - i, 0xff8000ff) : random_blobs(20 + i, 9 + 3 * i);
        sprites[i] = upload(sources[i]);
        stacks[i] = new_stack();
        masks[i] = new_mask();
    }
    sprites[3].width = 0;
    OK(sepglow_stack_bake(the.context, style, sprites, stacks, STACKS, &error));
    OK(sepglow_stack_flatten(the.context, style, stacks, masks, STACKS, &error));
    for (int i = 0; i < STACKS; i++) {
        picture found = of_mask(style, masks[i], sources[i]);
        if (i == 3)
            ck_assert(
                summed_alpha(found) + summed_alpha(by_drawing(style, stacks[i], sources[i])) == 0);
        else
            ck_assert_int_le(largest_difference(found, by_flattening(style, stacks[i], sources[i])),
                             1);
    }
}
END_TEST

START_TEST(the_smallest_gpu_draws_every_built_in_style)
{
    spy.max_vectors = 8;
    spy.no_extensions = !the.modern;
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    const sepglow_style *style = built_in(built_in_name(_i), "");
    picture source = glassy_disc();
    ASSERT_AGREE(on_gpu(style, source), on_cpu(style, source), built_in_name(_i));
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "styles");
    tcase_add_loop_test(tests, every_built_in_style_gives_one_picture, 0, BUILT_IN_COUNT);
    tcase_add_loop_test(tests, a_faded_item_is_its_picture_faded, 0, BUILT_IN_COUNT);
    tcase_add_loop_test(tests, the_parts_go_under_and_over_the_hosts_sprite, 0, BUILT_IN_COUNT);
    tcase_add_loop_test(tests, the_smallest_gpu_draws_every_built_in_style, 0, BUILT_IN_COUNT);

    tests = add_gl_case(suite, "layers");
    tcase_add_loop_test(tests, layers_combine_by_one_rule, 0, COUNT(absolutes));
    tcase_add_loop_test(tests, the_face_is_painted_as_on_the_cpu, 0, COUNT(faces));
    tcase_add_loop_test(tests, inside_strokes_and_extrusions_lie_where_the_cpus_do, 0,
                        COUNT(inside_strokes));
    tcase_add_loop_test(tests, a_stack_takes_a_new_paint, 0, COUNT(repaints));
    tcase_add_loop_test(tests, many_stacks_flatten_as_each_does_alone, 0, 2);

    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, the_pixel_grid_starts_at_the_sprites_corner, 0, COUNT(grids));
    tcase_add_test(tests, a_smooth_sprite_is_resampled_only_once);
    tcase_add_loop_test(tests, enlarged_pixel_art_has_blocky_effects, 0, COUNT(blocky));
    tcase_add_test(tests, pixel_art_is_baked_at_its_own_size);
    tcase_add_loop_test(tests, ramps_span_a_sprites_untrimmed_frame, 0, COUNT(spanning));
    tcase_add_loop_test(tests, ramps_span_a_drawings_untrimmed_frame, 0, COUNT(spanning));
    tcase_add_test(tests, ramps_span_the_ink_for_one_read);

    tests = add_gl_case(suite, "items");
    tcase_add_loop_test(tests, live_strokes_stay_sharp_at_800_percent, 0, COUNT(ways));
    tcase_add_loop_test(tests, a_stroke_in_pixels_keeps_its_width, 0, COUNT(ways));
    tcase_add_loop_test(tests, a_fixed_shadow_and_light_stay_put, 0, COUNT(ways));
    tcase_add_loop_test(tests, strength_fades_every_effect, 0, COUNT(ways));
    tcase_add_loop_test(tests, only_glows_that_are_not_steady_breathe, 0, COUNT(ways));
    tcase_add_loop_test(tests, a_nine_slice_has_the_effects_of_the_stretched_sprite, 0,
                        COUNT(ways));
    tcase_add_test(tests, an_item_too_large_for_a_texture_still_fades);
    tcase_add_test(tests, items_that_share_a_stack_keep_their_own_looks);
    tcase_add_test(tests, items_that_share_a_style_keep_their_own_frames);
}
