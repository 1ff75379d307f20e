/* Texture reads, counted as the GPU makes them, against what sepglow reports and promises. */
#include "support/cpu_rig.h"
#include "support/spy.h"

#include <GLES3/gl31.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const suite_name = "samples";
const bool suite_needs_gl = true;

/* Makes a shader one of ES 3.1 that draws the same, and counts each texture2D() that it runs. */
static void count_reads(char *text, bool fragment)
{
    replace_all(text, "gl_FragColor", "counted_color");
    replace_all(text, "texture2D", "counted_read");
    replace_all(text, "#version 100\n",
                !fragment ? "#version 310 es\n#define attribute in\n#define varying out\n"
                          : "#version 310 es\n#define varying in\n"
                            "out highp vec4 counted_color;\n"
                            "layout(binding = 0) uniform highp atomic_uint counted_reads;\n"
                            "highp vec4 counted_read(highp sampler2D s, highp vec2 at,\n"
                            "                        highp float bias) {\n"
                            "    atomicCounterIncrement(counted_reads);\n"
                            "    return texture(s, at, bias);\n"
                            "}\n"
                            "highp vec4 counted_read(highp sampler2D s, highp vec2 at) {\n"
                            "    return counted_read(s, at, 0.0);\n"
                            "}\n");
}

typedef struct tally {
    double real, reported;
} tally;

/* The reads since the last call. */
static tally take_tally(void)
{
    static uint64_t reported;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    GLuint *counter = glMapBufferRange(GL_ATOMIC_COUNTER_BUFFER, 0, sizeof *counter,
                                       GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
    tally t = {*counter, (double)(stats().samples - reported)};
    *counter = 0;
    glUnmapBuffer(GL_ATOMIC_COUNTER_BUFFER);
    reported = stats().samples;
    return t;
}

static void start_counting(uint32_t flags)
{
    GLuint buffer, zero = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, buffer);
    glBufferData(GL_ATOMIC_COUNTER_BUFFER, sizeof zero, &zero, GL_DYNAMIC_READ);
    spy.rewrite = count_reads;
    start_sepglow(flags);
}

typedef struct cost {
    tally bake, draw;
    double pixels; /* of the bounds */
} cost;

static cost measure(const sepglow_sprite *sprite, const look *l, float off_grid)
{
    sepglow_rect b = bounds_of((picture){sprite->width, sprite->height, NULL}, l);
    sepglow_mask *mask = baked(sprite, l);
    cost c = {.bake = take_tally(), .pixels = (double)b.width * b.height};
    sepglow_item item = item_at(mask, l, (float)(4 - b.x) + off_grid, (float)(4 - b.y));
    draw_items(&item, 1, b.width + 8, b.height + 8);
    c.draw = take_tally();
    sepglow_mask_destroy(mask);
    return c;
}

static picture glass(int width, int height)
{
    picture p = new_picture(width, height);
    fill(p, 0, 0, width, height, 0xffffff80);
    return p;
}

START_TEST(the_stats_tell_the_truth)
{
    start_counting(_i % 4 == 3 ? SEPGLOW_FORCE_MEDIUMP : 0);
    seed_random(_i);
    for (int i = 0; i < 5; i++) {
        look l = i == 0 ? stroke_look(SEPGLOW_SHAPE_ROUND, 0.3f * (float)_i) : random_look();
        int width = 40 + random_below(60), height = 40 + random_below(60);
        sepglow_sprite sprite = upload(random_blobs(width, height));
        sprite.premultiplied = (uint32_t)random_below(2);
        cost c = measure(&sprite, &l, i % 2 ? 0.25f : 0);
        /* Off the grid, a smooth sprite fades out half a texel past its frame. */
        double spill = i % 2 ? (1 + 1.0 / width) * (1 + 1.0 / height) : 1;
        ck_assert_msg(c.bake.real == c.bake.reported, "%s: baking reads %.0f and reports %.0f",
                      describe(&l), c.bake.real, c.bake.reported);
        ck_assert_msg(c.draw.real >= c.draw.reported && c.draw.real <= spill * c.draw.reported + 1,
                      "%s: drawing reads %.0f and reports %.0f", describe(&l), c.draw.real,
                      c.draw.reported);
    }
}
END_TEST

START_TEST(so_they_do_of_a_style)
{
    static const char *const styles[] = {
        "stroke 2", "stroke 2;scale 3", "pixel-art;stroke 3;extrude 37.5,-4",
        "inner-glow 4;inner-glow-spread 2;bevel 20;bevel-shape chisel;layer;stroke 3"};
    start_counting(0);
    sepglow_sprite sprite = upload(random_blobs(53, 41));
    sepglow_stack *stack;
    OK(sepglow_stack_create(the.context, &stack, &error));
    OK(sepglow_stack_bake(the.context, style_of_lines("%s", styles[_i]), &sprite, &stack, 1,
                          &error));
    tally bake = take_tally();
    ck_assert_double_eq(bake.real, bake.reported);
}
END_TEST

START_TEST(a_gaussian_takes_at_most_22_a_pixel)
{
    static const float radii[] = {0, 2, 5, 9.9f, 10, 20, 29.9f, 30, 59.9f, 60, 119, 120, 512};
    static const int sides[] = {7, 150};
    start_counting(0);
    sepglow_sprite sprite = upload(disc(sides[_i], (float)sides[_i] / 2));
    for (int i = 0; i < COUNT(radii); i++) {
        look l = glow_look(radii[i]);
        cost c = measure(&sprite, &l, 0);
        ck_assert_msg(c.bake.real > 0 && c.bake.real <= 22 * c.pixels, "radius %g: %.1f a pixel",
                      radii[i], c.bake.real / c.pixels);
    }
}
END_TEST

START_TEST(the_grid_takes_20_a_pixel_in_two_passes_and_100_in_one)
{
    start_counting(0);
    sepglow_sprite sprite = upload(glass(80, 60));
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    look l = classic_look(SEPGLOW_METHOD_TWO_PASS);
    l.recipe.stroke = 0;
    cost c = measure(&sprite, &l, 0);
    ck_assert_double_le(c.bake.real, (10 + 10) * c.pixels);
    ck_assert_double_le(c.draw.real, (1 + 1) * c.pixels);

    l.recipe.method = SEPGLOW_METHOD_SINGLE_PASS;
    for (l.recipe.stroke = 0; l.recipe.stroke < 2; l.recipe.stroke++) {
        c = measure(&sprite, &l, 0);
        ck_assert_double_eq(c.bake.real, 0);
        ck_assert_double_eq(c.draw.real, (1 + 100 + 12 * l.recipe.stroke) * c.pixels);
        ck_assert_double_eq(c.draw.reported, c.draw.real);
    }
}
END_TEST

START_TEST(the_single_pass_returns_early_where_the_sprite_is_opaque)
{
    start_counting(0);
    picture box = new_picture(80, 60);
    fill(box, 0, 0, 80, 60, 0xffffffff);
    sepglow_sprite sprite = upload(box);
    sprite.filter = SEPGLOW_FILTER_NEAREST;
    look l = classic_look(SEPGLOW_METHOD_SINGLE_PASS);
    cost c = measure(&sprite, &l, 0);
    ck_assert_double_eq(c.draw.real, c.pixels + 112 * (c.pixels - 80 * 60));
}
END_TEST

/* Asked in a child, since the process that forks the tests must not touch EGL. */
static bool can_count(void)
{
    pid_t child = fork();
    if (child == 0) {
        sepglow_headless *headless;
        INIT(desc, desc);
        GLint counters = 0;
        if (!sepglow_headless_create(&headless, NULL) &&
            !sepglow_headless_begin(headless, &desc, NULL))
            glGetIntegerv(GL_MAX_FRAGMENT_ATOMIC_COUNTERS, &counters);
        _exit(counters == 0);
    }
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

void add_tests(Suite *suite)
{
    if (!can_count()) {
        puts("skipped: this GL's fragment shaders have no atomic counters");
        return;
    }
    TCase *tests = add_gl_case(suite, "samples");
    tcase_add_loop_test(tests, the_stats_tell_the_truth, 0, 8);
    tcase_add_loop_test(tests, so_they_do_of_a_style, 0, 4);
    tcase_add_loop_test(tests, a_gaussian_takes_at_most_22_a_pixel, 0, 2);
    tcase_add_test(tests, the_grid_takes_20_a_pixel_in_two_passes_and_100_in_one);
    tcase_add_test(tests, the_single_pass_returns_early_where_the_sprite_is_opaque);
}
