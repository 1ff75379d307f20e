/* Sprites as engines hold them, and the ways in which they draw them. */
#include "support/model.h"

#include <math.h>
#include <stdlib.h>

const char *const suite_name = "textures";
const bool suite_needs_gl = true;

enum { LOOKS = 6 };

static look look_number(int i)
{
    look looks[LOOKS] = {full_look(),
                         glow_look(33),
                         classic_look(SEPGLOW_METHOD_TWO_PASS),
                         stroke_look(SEPGLOW_SHAPE_ROUND, 18),
                         full_look(),
                         classic_look(SEPGLOW_METHOD_SINGLE_PASS)};
    looks[4].recipe.resolution = 2;
    looks[5].paint.glow_offset_x = 3;
    return looks[i];
}

/* Opaque magenta with the picture at x, y, and no gutter. */
static sepglow_sprite in_atlas(picture p, int side, int x, int y)
{
    picture atlas = new_picture(side, side);
    fill(atlas, 0, 0, side, side, 0xff00ffff);
    paste(atlas, p, x, y);
    return frame_of(upload(atlas), x, y, p.width, p.height);
}

static picture draw_askew(const sepglow_sprite *sprite, const look *l)
{
    sepglow_mask *mask = baked(sprite, l);
    sepglow_item item = item_at(mask, l, 0, 0);
    memcpy(item.transform, (const float[6]){1.6f, 0.7f, -0.7f, 1.6f, 90.3f, 50.6f},
           sizeof item.transform);
    picture got = draw_items(&item, 1, 220, 220);
    sepglow_mask_destroy(mask);
    return got;
}

START_TEST(atlas_neighbours_never_show)
{
    look l = look_number(_i);
    picture source = premultiplied(shape(SHAPE_L));
    for (uint32_t kind = 0; kind < 3; kind++) {
        sepglow_sprite alone = upload(source), crowded = in_atlas(source, 128, 37, 21);
        sepglow_sprite empty = in_atlas(new_picture(15, 9), 32, 5, 6);
        alone.premultiplied = crowded.premultiplied = empty.premultiplied = kind == 1;
        alone.filter = crowded.filter = empty.filter = kind == 2;
        ck_assert_int_le(largest_difference(render_sprite(&crowded, &l), render_sprite(&alone, &l)),
                         1);
        ck_assert(summed_alpha(draw_askew(&empty, &l)) == 0);
        /* Where a pixel is thresholded as it is drawn, rounding alone may tip it. */
        picture a = draw_askew(&crowded, &l), b = draw_askew(&alone, &l);
        if (kind == 2 || l.recipe.method == SEPGLOW_METHOD_SINGLE_PASS)
            ck_assert_double_eq_tol(summed_alpha(a), summed_alpha(b), 3);
        else
            ck_assert_int_le(largest_difference(a, b), 2);
    }
}
END_TEST

static picture turned(picture p, uint32_t rotation, bool bottom_up)
{
    picture out = rotation ? new_picture(p.height, p.width) : new_picture(p.width, p.height);
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, p.width, p.height}), x, y) {
        int column = rotation == SEPGLOW_ROTATION_CW ? p.height - 1 - y : rotation ? y : x;
        int row = rotation == SEPGLOW_ROTATION_CCW ? p.width - 1 - x : rotation ? x : y;
        memcpy(pixel(out, column, bottom_up ? out.height - 1 - row : row), pixel(p, x, y), 4);
    }
    return out;
}

START_TEST(rotated_and_bottom_up_frames)
{
    look l = look_number(_i);
    picture source = shape(SHAPE_L), wanted = render(source, &l);
    for (uint32_t way = 1; way < 6; way++) {
        sepglow_sprite sprite = in_atlas(turned(source, way / 2, way % 2), 64, 3, 11);
        sprite = frame_of(sprite, 3, 11, source.width, source.height);
        sprite.rotation = way / 2;
        sprite.bottom_up = way % 2;
        ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), wanted), 2);
    }
}
END_TEST

START_TEST(bgra_and_premultiplied)
{
    look l = look_number(_i);
    picture source = shape(SHAPE_BLOBS), swapped = premultiplied(source);
    for (int i = 0; i < source.width * source.height * 4; i += 4) {
        uint8_t red = swapped.pixels[i];
        swapped.pixels[i] = swapped.pixels[i + 2];
        swapped.pixels[i + 2] = red;
    }
    sepglow_sprite sprite = upload(swapped);
    sprite.channels = SEPGLOW_CHANNELS_BGRA;
    sprite.premultiplied = 1;
    ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), render(source, &l)), 2);
}
END_TEST

START_TEST(glyph_textures)
{
    look l = look_number(_i);
    picture glyph = disc(36, 15), wanted = render(glyph, &l);
    uint8_t coverage[36 * 36];
    for (int i = 0; i < COUNT(coverage); i++)
        coverage[i] = glyph.pixels[4 * i + 3];
    for (int red = the.core; red < 2; red++) { /* a core profile has no GL_ALPHA */
        sepglow_sprite sprite = upload(glyph);
        GLenum format = !red ? GL_ALPHA : the.modern ? GL_RED : GL_LUMINANCE;
        glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R8 : (GLint)format, 36, 36, 0, format,
                     GL_UNSIGNED_BYTE, coverage);
        sprite.channels = red ? SEPGLOW_CHANNELS_RED : SEPGLOW_CHANNELS_ALPHA;
        ck_assert_int_le(largest_difference(render_sprite(&sprite, &l), wanted), 2);
    }
}
END_TEST

START_TEST(the_hosts_texture_parameters_do_not_matter)
{
    look l = look_number(_i);
    picture source = disc(32, 14), wanted = render(source, &l);
    sepglow_sprite sprite = upload(source);
    glGenerateMipmap(GL_TEXTURE_2D);
    const GLint parameters[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST},
                                   {GL_TEXTURE_MAG_FILTER, GL_NEAREST},
                                   {GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT},
                                   {GL_TEXTURE_WRAP_T, GL_REPEAT},
                                   {GL_TEXTURE_BASE_LEVEL, 2}};
    int count = COUNT(parameters) - !(the.modern || the.desktop);
    for (int i = 0; i < count; i++)
        glTexParameteri(GL_TEXTURE_2D, (GLenum)parameters[i][0], parameters[i][1]);
    ck_assert_int_eq(largest_difference(render_sprite(&sprite, &l), wanted), 0);
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    for (int i = 0; i < count; i++) {
        GLint value = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, (GLenum)parameters[i][0], &value);
        ck_assert_int_eq(value, parameters[i][1]);
    }
}
END_TEST

START_TEST(mipmaps_smooth_a_shrunken_sprite)
{
    picture stripes = new_picture(64, 64);
    for (int x = 0; x < 64; x += 8)
        fill(stripes, x, 0, 2, 64, 0xffffffff);
    sepglow_sprite sprite = upload(stripes);
    glGenerateMipmap(GL_TEXTURE_2D);
    sprite.premultiplied = 1;
    INIT(item, item);
    item.sprite = &sprite;
    item.transform[0] = item.transform[3] = 0.125f;
    ck_assert_int_eq(pixel(draw_items(&item, 1, 8, 8), 4, 4)[3], 0);
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    ck_assert_double_eq_tol(pixel(draw_items(&item, 1, 8, 8), 4, 4)[3], 64, 3);
}
END_TEST

/* Items on the pixel grid take a program of their own, which must give the same picture. */
START_TEST(aligned_and_unaligned_agree)
{
    look l = look_number(_i);
    sepglow_sprite sprite = upload(shape(SHAPE_BLOBS));
    sepglow_item items[2] = {item_at(baked(&sprite, &l), &l, 40, 40)};
    items[1] = item_at(items[0].mask, &l, 1000.5f, 0);
    ck_assert_int_le(
        largest_difference(draw_items(items, 1, 180, 150), draw_items(items, 2, 180, 150)), 2);
}
END_TEST

START_TEST(mediump_reaches_the_far_corner_of_an_atlas)
{
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    picture source = shape(SHAPE_LINES);
    sepglow_sprite near = in_atlas(source, 4096, 1, 1), far = in_atlas(source, 4096, 4001, 4001);
    for (int i = 0; i < LOOKS - 1; i++) {
        look l = look_number(i);
        ck_assert_int_eq(largest_difference(render_sprite(&far, &l), render_sprite(&near, &l)), 0);
        ck_assert_int_le(largest_difference(draw_askew(&far, &l), draw_askew(&near, &l)), 2);
    }
    look baseline = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    sepglow_mask *mask = new_mask();
    REFUSED(sepglow_bake(the.context, &baseline.recipe, &far, &mask, 1, &error),
            SEPGLOW_ERROR_LIMIT, "textures of 512");
}
END_TEST

static double mean_difference(picture a, picture b)
{
    double sum = 0, reached = 0;
    for (int i = 0; i < a.width * a.height * 4; i++) {
        sum += abs(a.pixels[i] - b.pixels[i]);
        reached += a.pixels[i | 3] > 0;
    }
    return sum / reached;
}

START_TEST(mediump_looks_right_up_to_its_limit)
{
    look looks[] = {glow_look(5),
                    glow_look(12),
                    glow_look(70),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 1),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 6),
                    stroke_look(SEPGLOW_SHAPE_ROUND, 50),
                    stroke_look(SEPGLOW_SHAPE_SQUARE, 3),
                    classic_look(SEPGLOW_METHOD_TWO_PASS)};
    looks[7].recipe.stroke = 0; /* the ring has the next test */
    for (int i = 0; i < COUNT(looks); i++) {
        start_sepglow(SEPGLOW_FORCE_MEDIUMP);
        sepglow_limits limits;
        sepglow_get_limits(the.context, &limits, sizeof limits);
        ck_assert(!limits.highp && limits.max_padded_size == 512);
        int side = 513 - bounds_of(disc(1, 1), &looks[i]).width;
        seed_random(i);
        picture source = random_blobs(side, side), got = render(source, &looks[i]);

        sepglow_sprite larger = upload(new_picture(side + 1, 8));
        sepglow_mask *mask = new_mask();
        REFUSED(sepglow_bake(the.context, &looks[i].recipe, &larger, &mask, 1, &error),
                SEPGLOW_ERROR_LIMIT, "512 a side without highp");

        start_sepglow(0);
        picture wanted = render(source, &looks[i]);
        printf("mediump %s: worst %d, mean %.3f\n", describe(&looks[i]),
               largest_difference(got, wanted), mean_difference(got, wanted));
        fflush(stdout);
        /* A step of 64 on a stroke's rim is a quarter of a pixel. */
        ck_assert_int_le(largest_difference(got, wanted), looks[i].recipe.stroke ? 64 : 16);
        ck_assert_double_le(mean_difference(got, wanted), 1);
    }
}
END_TEST

/* Where a tap of a ring stroke may land when its coordinate has 11 bits. */
#define TAP_DOUBT 0.25

/* The highest tap of the ring at a pixel, if each strays for the worst or for the best. */
static float straying_ring(field alpha, int x, int y, double width, bool best)
{
    float most = field_at(alpha, x, y);
    for (int i = 0; i < 12; i++) {
        double tap_x = x + width * cos(i * M_PI / 6), tap_y = y + width * sin(i * M_PI / 6);
        float end = field_between(alpha, tap_x, tap_y);
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                end = (best ? fmaxf : fminf)(
                    end, field_between(alpha, tap_x + dx * TAP_DOUBT, tap_y + dy * TAP_DOUBT));
        most = fmaxf(most, end);
    }
    return most;
}

/* The ring has no anti-aliasing, so a tap that strays turns a whole pixel of the rim on or off. */
START_TEST(mediump_rings_stray_by_a_quarter_of_a_pixel)
{
    static const float widths[] = {1, 5, 20.5f};
    start_sepglow(SEPGLOW_FORCE_MEDIUMP);
    look l = stroke_look(SEPGLOW_SHAPE_RING12, widths[_i / 2]);
    l.recipe.method = (uint32_t)_i % 2;
    l.paint.sprite_mode = SEPGLOW_SPRITE_HIDE;
    int side = 513 - bounds_of(disc(1, 1), &l).width;
    seed_random(7);
    picture source = random_blobs(side, side), got = render(source, &l);
    sepglow_rect bounds = bounds_of(source, &l);
    field alpha = alpha_field(source, bounds);
    field exact = extreme_field(alpha, SEPGLOW_SHAPE_RING12, l.recipe.stroke_width, false);
    int tipped = 0;
    FOR_EACH_PIXEL (bounds, x, y) {
        int value = pixel(got, x - bounds.x, y - bounds.y)[3];
        if (value == (field_at(exact, x, y) >= 0.5f ? 255 : 0))
            continue;
        float tap = straying_ring(alpha, x, y, l.recipe.stroke_width, value > 0);
        REQUIRE(value ? value == 255 && tap >= 0.5f - 2.0f / 255 : tap < 0.5f + 2.0f / 255,
                "%s: %d at %d, %d, where the taps reach %g", describe(&l), value, x, y, tap);
        tipped++;
    }
    printf("mediump %s: %d of %.0f pixels tipped\n", describe(&l), tipped, summed_alpha(got));
    free(alpha.values);
    free(exact.values);
}
END_TEST

START_TEST(perspective)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 0, 0);
    picture flat = draw_mask(item.mask, &sprite, &l);
    sepglow_rect b = bounds_of(shape(SHAPE_BOX), &l);
    field alpha = alpha_field(flat, (sepglow_rect){0, 0, flat.width, flat.height});

    /* Clip space is (x / 50, y / 50) over w = 1 + x / 100. */
    canvas c = open_canvas(200, 200);
    const float matrix[16] = {0.02f, 0, 0, 0.01f, 0, 0.02f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    memcpy(c.target.matrix, matrix, sizeof matrix);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    picture got = close_canvas(&c);
    double errors = 0;
    FOR_EACH_PIXEL (((sepglow_rect){0, 0, 200, 200}), column, row) {
        double u = (column + 0.5) / 100 - 1, v = (row + 0.5) / 100 - 1;
        double x = u / (0.02 - 0.01 * u), y = v * (1 + x / 100) * 50;
        errors += fabs(field_between(alpha, x - b.x - 0.5, y - b.y - 0.5) -
                       pixel(got, column, row)[3] / 255.0);
    }
    ck_assert_double_le(errors / summed_alpha(got), 0.02);
    free(alpha.values);
}
END_TEST

START_TEST(the_hosts_scissor_and_stencil_clip_drawing_only)
{
    look l = full_look();
    sepglow_sprite sprite = upload(shape(SHAPE_BLOBS));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 10, 10);
    picture wanted = new_picture(120, 90);
    paste(wanted, crop(draw_items(&item, 1, 120, 90), 30, 20, 40, 50), 30, 20);

    canvas c = open_canvas(120, 90);
    GLuint stencil;
    glGenRenderbuffers(1, &stencil);
    glBindRenderbuffer(GL_RENDERBUFFER, stencil);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, 120, 90);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil);
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 20, 120, 50);
    glClearStencil(1);
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 1, 0xff);
    glScissor(30, 0, 40, 90);
    item.mask = baked(&sprite, &l);
    OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
    ck_assert_int_le(largest_difference(close_canvas(&c), wanted), 1);
    ck_assert(summed_alpha(wanted) > 200);
}
END_TEST

START_TEST(replace_modes_overwrite_the_bounds)
{
    look l = glow_look(8);
    l.paint.glow_color = (sepglow_color){1, 0.5f, 0, 1};
    l.paint.glow_additive = 1;
    sepglow_sprite sprite = upload(shape(SHAPE_BOX));
    sepglow_item item = item_at(baked(&sprite, &l), &l, 10, 10);
    picture wanted = new_picture(36, 36);
    fill(wanted, 0, 0, 36, 36, 0x0000ffff);
    paste(wanted, draw_mask(item.mask, &sprite, &l), 2, 2);
    for (uint32_t mode = SEPGLOW_MODE_REPLACE; mode <= SEPGLOW_MODE_REPLACE_STRAIGHT; mode++) {
        canvas c = open_canvas(36, 36);
        glClearColor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        c.target.mode = mode;
        OK(sepglow_draw(the.context, &c.target, &item, 1, &error));
        picture got = close_canvas(&c);
        if (mode == SEPGLOW_MODE_REPLACE_STRAIGHT) {
            /* Added light has raised the alpha, so the colours are the same over black. */
            got = premultiplied(got);
            for (int i = 0; i < 36 * 36 * 4; i += 4)
                if (wanted.pixels[i + 3] == 0)
                    wanted.pixels[i + 3] = wanted.pixels[i];
        }
        ck_assert_int_le(largest_difference(got, wanted), 1);
    }
}
END_TEST

START_TEST(a_window_is_drawn_from_its_top)
{
    sepglow_sprite sprite = upload(shape(SHAPE_L));
    INIT(item, item);
    item.sprite = &sprite;
    canvas c = open_canvas(45, 31);
    sepglow_target target = c.target;
    sepglow_target_pixels(&target, 45, 31, SEPGLOW_ORIGIN_WINDOW);
    target.viewport = (sepglow_rect){0}; /* the host's applies */
    glViewport(0, 0, 45, 31);
    OK(sepglow_draw(the.context, &target, &item, 1, &error));
    ck_assert_int_eq(largest_difference(close_canvas(&c), turned(shape(SHAPE_L), 0, true)), 0);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_gl_case(suite, "storage");
    tcase_add_loop_test(tests, atlas_neighbours_never_show, 0, LOOKS);
    tcase_add_loop_test(tests, rotated_and_bottom_up_frames, 0, LOOKS);
    tcase_add_loop_test(tests, bgra_and_premultiplied, 0, LOOKS);
    tcase_add_loop_test(tests, aligned_and_unaligned_agree, 0, LOOKS);
    tcase_add_test(tests, mediump_reaches_the_far_corner_of_an_atlas);
    tcase_add_test(tests, mediump_looks_right_up_to_its_limit);
    tcase_add_loop_test(tests, mediump_rings_stray_by_a_quarter_of_a_pixel, 0, 6);
    tests = add_gl_case(suite, "portable");
    tcase_add_loop_test(tests, glyph_textures, 0, LOOKS);
    tcase_add_loop_test(tests, the_hosts_texture_parameters_do_not_matter, 0, LOOKS);
    tcase_add_test(tests, mipmaps_smooth_a_shrunken_sprite);
    tcase_add_test(tests, perspective);
    tcase_add_test(tests, the_hosts_scissor_and_stencil_clip_drawing_only);
    tcase_add_test(tests, replace_modes_overwrite_the_bounds);
    tcase_add_test(tests, a_window_is_drawn_from_its_top);
}
