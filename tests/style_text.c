/* Reading a style, with no GL: its spellings, faults, warnings and limits. */
#include "support/suite.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

const char *const suite_name = "style_text";
const bool suite_needs_gl = false;

static sepglow_style *parsed(const char *text)
{
    sepglow_style *style;
    sepglow_error error;
    REQUIRE(sepglow_style_parse(text, strlen(text), &style, &error) == SEPGLOW_OK, "'%s': %s", text,
            error.message);
    return style;
}

static sepglow_style_option option_of(const sepglow_style *style, size_t layer, const char *name)
{
    sepglow_style_option option;
    OK(sepglow_style_get(style, layer, name, &option, sizeof option, &error));
    return option;
}

/* All that a layer comes to, with its ramps in place of their addresses. */
typedef struct whole_layer {
    sepglow_recipe recipe;
    sepglow_paint paint;
    sepglow_ramp ramps[4];
    float intensity;
} whole_layer;

static void read_layer(whole_layer *out, const sepglow_style *style, size_t index)
{
    memset(out, 0, sizeof *out);
    sepglow_paint *paint = &out->paint;
    sepglow_recipe_init(&out->recipe, sizeof out->recipe);
    sepglow_paint_init(paint, sizeof *paint);
    OK(sepglow_style_get_layer(style, index, &out->recipe, paint, &out->intensity, &error));
    const sepglow_ramp **ramps[] = {&paint->glow_ramp, &paint->stroke_ramp, &paint->inner_glow_ramp,
                                    &paint->fill_ramp};
    for (int i = 0; i < COUNT(ramps); i++) {
        if (*ramps[i])
            out->ramps[i] = **ramps[i];
        *ramps[i] = NULL;
    }
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

/* Destroys both. */
static bool are_alike(sepglow_style *a, sepglow_style *b)
{
    static const char *const of_picture[] = {"tint", "pad", "period", "cell-size", "breathe"};
    bool same = sepglow_style_layer_count(a) == sepglow_style_layer_count(b);
    for (size_t i = 0; same && i < sepglow_style_layer_count(a); i++) {
        whole_layer x, y;
        read_layer(&x, a, i);
        read_layer(&y, b, i);
        same = same_bytes(&x, &y, sizeof x);
    }
    for (int i = 0; same && i < COUNT(of_picture); i++) {
        sepglow_style_option x = option_of(a, 0, of_picture[i]), y = option_of(b, 0, of_picture[i]);
        same = same_bytes(x.numbers, y.numbers, sizeof x.numbers);
    }
    sepglow_style_destroy(a);
    sepglow_style_destroy(b);
    return same;
}

#define NO_BREAK "\xC2\xA0"

/* In each row, the clean spelling comes first. */
static const char *const spellings[][12] = {
    {"glow 4.5", "GLOW 4.5", "--Glow=4.5px", "glow: 4.5 PX;", "glow 4.5 \\", "glow 45e-1",
     "glow 4.5; # soft", NO_BREAK "glow" NO_BREAK "4.5" NO_BREAK, "glow '4.5';",
     "\xE2\x80\x94glow +4.50"},
    {"glow-color #ffcc00", "glow_color rgb(255, 204, 0)", "GLOW_COLOR 0xffcc00", "glowColor: fc0;",
     "glow-color RGBA(255,204,0,1)", "glow-color rgb(255 204 0 / 100%)",
     "glow-color rgb(100%, 80%, 0%)", "glow-color \xE2\x80\x9C#FC0\xE2\x80\x9D",
     "glow-color 0XFFCC00"},
    {"tint #00000033", "tint rgba(0, 0, 0, 0.2)", "tint rgba(0, 0, 0, 20%)", "tint rgb(0,0,0,.2)"},
    {"glow-intensity 0.07", "glow-intensity 7%", "glow-intensity 7 %", "glow-intensity .07"},
    {"threshold 0.5\nglow-knockout 0.25", "threshold 50%\nglow-knockout 25%"},
    {"glow-offset 2,-3", "glow-offset 2 -3", "glow-offset 2px, -3px", "glow-offset 2" NO_BREAK "-3",
     "glow-offset 2 \xE2\x88\x92"
     "3"},
    {"stroke-hollow", "stroke-hollow true", "stroke_hollow: TRUE;", "stroke-hollow;",
     "--stroke-hollow \\", "stroke-hollow=yes", "stroke-hollow 1"},
    {"", "stroke-hollow false", "classic off", "# nothing\n\n", "\xEF\xBB\xBF", ";", "breathe no"},
    {"fill #ffcc00, #00000033 40%", "Fill: rgb(255, 204, 0), rgba(0, 0, 0, 0.2) 40%;",
     "fill 0xffcc00," NO_BREAK "0003" NO_BREAK "40% \\"},
    {"fill 90deg, red, blue", "fill linear-gradient(to right, rgb(255,0,0), rgb(0 0 255));"},
    {"bevel 3\nbevel-angle 90\nbevel-depth 1.5", "bevel 3px\nbevel-angle 90deg\nbevel-depth 150%",
     "bevel 3\nbevel-angle 0.25turn\nbevel-depth 1.5",
     "bevel 3\nbevel-angle 90\xC2\xB0\nbevel-depth 1.5"},
    {"pad 4\nperiod 1.5\ncell-size 8x16", "pad 4px\nperiod 1.5s\ncell-size 8 16"},
    {"glow 1\nlayer\nstroke 2", "glow 1;\nLAYER;\nstroke 2;", "glow 1 \\\n--layer \\\nstroke 2",
     "glow 1\nlayer outline\nstroke 2", "glow 1\nlayer: \"Outer rim 2\"\nstroke 2",
     "// a title\nglow 1 // soft\nlayer stroke// the rim\nstroke 2"},
    {"fill #fff3b0, #e8a010", "fill #fff3b0 #e8a010", "fill #fff3b0 #e8a010 # gold",
     "fill #fff3b0,\n  #e8a010", "fill #fff3b0, # light\r\n\r\n  #e8a010 // dark",
     "fill #fff3b0, \\\n#e8a010", "fill fff3b0 0 e8a010 1", "fill #fff3b0 #e8a010;"},
    {"fill to bottom, red 45%, blue", "fill linear-gradient(\n  red 0.45,\n  blue\n);"},
    {"fill to bottom right, red, blue", "fill to RIGHT bottom, red, blue"},
    {"fill red", "fill red #bad idea", "fill red # 00f", "fill red // #00f"},
    {"tint #ff0000", "tint hsl(0, 100%, 50%)", "tint hsl(360deg 100% 50%)",
     "tint HSL(-1turn 100 50)"},
    {"tint rgb(25%, 50%, 75%, 0.5)", "tint hsla(210, 50%, 50%, 0.5)",
     "tint hsl(210 50% 50% / 50%)"},
    {"stroke 2\nstroke-color red", "stroke 2px red", "stroke 2 #f00",
     "stroke: 2px solid #F00; # rim", "stroke red 2px", "stroke-width 2\nstroke-colour red",
     "stroke 2 rgb(255, 0, 0)", "stroke 2 #123\nstroke-color red",
     "stroke-color red\nstroke 2 #123"},
    {"glow 8\nglow-color #0008\ninner-glow 2\ninner-glow-color tan",
     "glow 8 #0008\ninner-glow 2px tan", "glow-radius 8 #0008\ninnerGlowRadius 2 tan"},
    {"stroke 2", "stroke 2 #bad idea", "stroke 2 #1", "stroke 2 # f00", "stroke 2\nstroke-hollow"},
    {"stroke 2\nstroke-position center", "stroke 2\nstroke-position Centre"},
    {"bevel 1\nbevel-depth 0.5", "bevel 0.25\nbevel-depth 2"},
    {"bevel 1\nbevel-depth 0", "bevel 0"},
};

START_TEST(spellings_agree)
{
    for (const char *const *text = spellings[_i] + 1; *text; text++)
        REQUIRE(are_alike(parsed(spellings[_i][0]), parsed(*text)), "'%s' differs", *text);
    ck_assert(are_alike(parsed(spellings[_i][0]), parsed("")) == !*spellings[_i][0]);
}
END_TEST

START_TEST(the_new_options_reach_the_layer)
{
    sepglow_style *style = parsed("layer\nfill red, blue\nbevel 3\nbevel-shape chisel\n"
                                  "bevel-angle 10\nbevel-depth -2\nbevel-light-color lime\n"
                                  "bevel-shade-color blue\nglow 2\nglow-spread -1.5\n"
                                  "glow-knockout 0.5\nglow-intensity 0.25\nstroke 3\nstroke-live\n"
                                  "scale 2");
    whole_layer l;
    read_layer(&l, style, 1);
    ck_assert(l.ramps[3].stop_count == 2 && l.ramps[3].stops[1].color.b == 1);
    ck_assert(l.recipe.bevel && l.recipe.bevel_size == 3 && l.recipe.resolution == 2);
    ck_assert(l.recipe.bevel_shape == SEPGLOW_BEVEL_CHISEL);
    ck_assert(l.paint.bevel_angle == 10 && l.paint.bevel_depth == -2);
    ck_assert(l.paint.bevel_light_color.r == 0 && l.paint.bevel_shade_color.b == 1);
    ck_assert(l.recipe.glow_spread == -1.5f && l.paint.glow_knockout == 0.5f);
    ck_assert(l.intensity == 0.25f && l.recipe.stroke_live && l.paint.stroke_width == 3);
    sepglow_style_destroy(style);
}
END_TEST

static const char *const faults[][2] = {
    {"\n\r\nglow 4,5", "line 3: --glow takes a number from 0 to 512, not '4,5': a comma parts"},
    {"glow-offset 1,5 2,5", "write a fraction with a point"},
    {"glow 50%", "not '50%'"},
    {"glow 4em", "not '4em'"},
    {"glow 1e999", "not '1e999'"},
    {"glow 0x10", "not '0x10'"},
    {"glow-intensity 50", "from 0 to 1, not '50'"},
    {"glow-offset 2", "X,Y: two numbers"},
    {"glow-knockout 0", "above 0 and up to 1"},
    {"period 0", "from 0.01 to 3600"},
    {"tint 0x80ffcc00", "some engines put alpha first"},
    {"tint rgb(1, 0.8, 0)", "run from 0 to 255"},
    {"tint rgba(0, 0, 0, 128)", "alpha from 0 to 1"},
    {"tint rgb(1, 2)", "takes a colour"},
    {"fill rgb(1, 2, 3", "a stop starts with"},
    {"tint hsl(0, 1, 0.5)", "from 0% to 100%"},
    {"fill red 30, blue", "a place such as 30% after it, not '30'"},
    {"fill to top bottom, red", "to a corner such as"},
    {"fill red,\nblue,\ntan\nglow x", "line 4: --glow takes"},
    {"fill red,\nstroke 2", "line 1: --fill takes"},
    {"stroke 2 200", "not '2 200'"},
    {"stroke 2 rde", "not '2 rde'"},
    {"stroke-color tan\nstroke 2 red", "line 2: --stroke-color is given twice"},
    {"layer glow 8", "one option to a line"},
    {"layer false", "a name or no value"},
    {"classic\nsingle-pass\nextrude 1,1", "line 3: --single-pass cannot draw --extrude"},
    {"stroke-hollow maybe", "true or false"},
    {"glow 1; stroke 2;", "one option to a line"},
    {"glow 1\nGlow 2", "line 2: --glow is given twice"},
    {"only *", "line 1: --only belongs on the command line"},
    {"emboss 2", "use --bevel"},
    {"stroke 1\nstroke-gap 1\nstroke-shape square\nglow 2", "line 3: --stroke-gap needs"},
    {"glow 1\nlayer\nglow-color red\nlayer\nglow 2", "line 2: --layer must be followed"},
    {"single-pass\nfill red\npad 1", "line 2: --single-pass cannot draw --fill"},
    {"scale 1.5\n# big\npixel-art", "line 3: --pixel-art needs a whole --scale"},
};

START_TEST(a_fault_is_named_with_its_line)
{
    sepglow_style *style;
    REFUSED(sepglow_style_parse(faults[_i][0], strlen(faults[_i][0]), &style, &error),
            SEPGLOW_ERROR_INVALID, faults[_i][1]);
    ck_assert_ptr_null(style);
}
END_TEST

START_TEST(limits)
{
    char *text = allocate(SEPGLOW_MAX_STYLE_BYTES + 1, 1);
    sepglow_style *style;
    memset(text, '\n', SEPGLOW_MAX_STYLE_BYTES + 1);
    REFUSED(sepglow_style_parse(text, SEPGLOW_MAX_STYLE_BYTES + 1, &style, &error),
            SEPGLOW_ERROR_LIMIT, "limit of 64 KiB");
    text[SEPGLOW_MAX_STYLE_BYTES - 1] = 'x';
    REFUSED(sepglow_style_parse(text, SEPGLOW_MAX_STYLE_BYTES, &style, &error),
            SEPGLOW_ERROR_INVALID, "line 65536: unknown option 'x'");

    static const char layer[] = "layer\nglow 1\n";
    const size_t length = sizeof layer - 1;
    for (size_t i = 0; i < SEPGLOW_MAX_LAYERS; i++)
        memcpy(text + i * length, layer, length);
    OK(sepglow_style_parse(text, 15 * length, &style, &error));
    ck_assert_uint_eq(sepglow_style_layer_count(style), 16);
    REFUSED(sepglow_style_set(style, 0, "layer", NULL, &error), SEPGLOW_ERROR_LIMIT, "is 16");
    sepglow_style_destroy(style);
    REFUSED(sepglow_style_parse(text, 16 * length, &style, &error), SEPGLOW_ERROR_LIMIT,
            "line 31: too many --layer");
    REFUSED(sepglow_style_parse("glow 300\nscale 2", 16, &style, &error), SEPGLOW_ERROR_LIMIT,
            "line 2: --glow times --scale is 600 pixels, past the limit of 512");
    free(text);
}
END_TEST

START_TEST(bad_arguments)
{
    sepglow_style *style;
    sepglow_recipe unset = {0};
    REFUSED(sepglow_style_parse(NULL, 1, &style, &error), SEPGLOW_ERROR_INVALID, "text is NULL");
    REFUSED(sepglow_style_parse("", 0, NULL, &error), SEPGLOW_ERROR_INVALID, "style is NULL");
    ck_assert_int_eq(sepglow_style_parse("x", 1, &style, NULL), SEPGLOW_ERROR_INVALID);
    OK(sepglow_style_parse("glow 1", sizeof "glow 1", &style, &error));
    REFUSED(sepglow_style_set(style, 1, "glow", "1", &error), SEPGLOW_ERROR_INVALID, "layer is 1");
    REFUSED(sepglow_style_set(style, 0, NULL, "1", &error), SEPGLOW_ERROR_INVALID, "name is NULL");
    REFUSED(sepglow_style_set(style, 0, "glow", NULL, &error), SEPGLOW_ERROR_INVALID, "a value");
    REFUSED(sepglow_style_unset(style, 0, "layer", &error), SEPGLOW_ERROR_INVALID, "a layer");
    REFUSED(sepglow_style_get_layer(style, 0, &unset, NULL, NULL, &error), SEPGLOW_ERROR_INVALID,
            "sepglow_recipe_init()");
    ck_assert(!sepglow_style_layer_count(NULL) && !sepglow_style_get_warning(NULL, 0, NULL));
    sepglow_style_destroy(style);
    sepglow_style_destroy(NULL);
}
END_TEST

START_TEST(options_are_set_in_any_order)
{
    sepglow_style *style = parsed("stroke 2\nstroke-gap 1\nfill red\nlayer\nglow 3");
    OK(sepglow_style_set(style, 0, "stroke-shape", "square", &error));
    REFUSED(sepglow_style_get_layer(style, 1, NULL, NULL, NULL, &error), SEPGLOW_ERROR_INVALID,
            "--stroke-gap needs --stroke-shape round");
    OK(sepglow_style_unset(style, 0, "stroke-gap", &error));
    OK(sepglow_style_set(style, 1, "--Glow", "5px", &error));
    OK(sepglow_style_set(style, 9, "tint", "red", &error));
    OK(sepglow_style_set(style, 0, "layer", NULL, &error));
    OK(sepglow_style_set(style, 2, "bevel", "2", &error));
    REFUSED(sepglow_style_set(style, 0, "fill", "blue, bleu", &error), SEPGLOW_ERROR_INVALID,
            "bleu");

    sepglow_style_option glow = option_of(style, 1, "GLOW"), pad = option_of(style, 0, "pad");
    ck_assert(glow.is_set && glow.in_layer && glow.count == 1 && glow.numbers[0] == 5);
    ck_assert_str_eq(glow.name, "glow");
    ck_assert(!pad.is_set && !pad.in_layer && !pad.is_switch && pad.numbers[0] == -1);
    ck_assert(are_alike(style, parsed("stroke 2\nstroke-shape square\nfill red\ntint red\nlayer\n"
                                      "glow 5\nlayer\nbevel 2")));
}
END_TEST

START_TEST(every_idle_option_has_a_warning)
{
    static const char *const wanted[] = {"--glow-color of layer 1 does nothing without --glow",
                                         "--bevel-depth of layer 1 does nothing without --bevel",
                                         "the fill of layer 2 draws nothing",
                                         "--frames does nothing without --breathe"};
    sepglow_style *style = parsed("glow-color red\nbevel-depth 2\nstroke-hollow false\nframes 3\n"
                                  "layer\nfill transparent");
    sepglow_error warning;
    for (size_t i = 0; i < COUNT(wanted); i++) {
        ck_assert(sepglow_style_get_warning(style, i, &warning));
        ck_assert_msg(strstr(warning.message, wanted[i]), "%s", warning.message);
    }
    ck_assert(!sepglow_style_get_warning(style, COUNT(wanted), &warning));
    sepglow_style_destroy(style);
}
END_TEST

/* A style, and a part of its only warning, or NULL for none. */
static const char *const warnings[][2] = {
    {"stroke 4\nlayer\nstroke 3", "the stroke of layer 1 hides the whole stroke of layer 2"},
    {"stroke 4\nlayer\nstroke 5", NULL},
    {"stroke 4 #0008\nlayer\nstroke 3", NULL},
    {"stroke 4\nlayer\nstroke 3\nstroke-shape square", NULL},
    {"stroke 4\nlayer\nstroke 3\nextrude 0,9", NULL},
    {"glow 4\nglow-spread -4", "its negative --glow-spread shrinks it"},
    {"glow 4\nglow-spread -4\nglow-offset 0,3", NULL},
    {"glow 0\nextrude 9,9\nlayer\nstroke 0\nextrude 0,3", NULL},
    {"bevel 2\nextrude 1,1", "--extrude does nothing without --glow or an outer --stroke"},
    {"fill-blend multiply", "--fill-blend does nothing without --fill"},
    {"glow 2\nramp-box ink", "--ramp-box does nothing without --fill"},
    {"glow 2\nfill red #00f 50", "line 2 has a colour that is read as the start of a comment"},
};

START_TEST(what_is_hidden_has_a_warning)
{
    sepglow_style *style = parsed(warnings[_i][0]);
    sepglow_error warning = {""};
    size_t count = 0;
    while (sepglow_style_get_warning(style, count, &warning))
        count++;
    REQUIRE(warnings[_i][1] ? count == 1 && strstr(warning.message, warnings[_i][1]) : count == 0,
            "%zu warnings, the last '%s'", count, warning.message);
    sepglow_style_destroy(style);
}
END_TEST

START_TEST(a_ramp_is_cut_at_its_ends_and_runs_to_corners)
{
    static const char *const corners[] = {"top right", "bottom right", "left bottom", "top left"};
    whole_layer l;
    sepglow_style *style = parsed("fill tan -300%, red -100%, #00f0 300%, tan 400%");
    read_layer(&l, style, 0);
    const sepglow_stop *s = l.ramps[3].stops;
    ck_assert(l.ramps[3].stop_count == 2 && s[0].place == 0 && s[1].place == 1);
    ck_assert(s[0].color.a == 0.75f && s[1].color.a == 0.5f && s[1].color.r == 1);
    for (int i = 0; i < COUNT(corners); i++) {
        char value[64];
        snprintf(value, sizeof value, "to %s, red 120%%, blue 130%%", corners[i]);
        OK(sepglow_style_set(style, 0, "fill", value, &error));
        read_layer(&l, style, 0);
        ck_assert(l.ramps[3].kind == SEPGLOW_RAMP_STRETCHED &&
                  l.ramps[3].angle == (float)(45 + 90 * i));
        ck_assert(l.ramps[3].stop_count == 1 && s[0].color.r == 1);
    }
    sepglow_style_destroy(style);
}
END_TEST

/* tests/locales.sh runs the whole suite with a decimal comma and Turkish letter case. */
static void use_locale(void)
{
    if (getenv("SEPGLOW_TEST_LOCALE")) {
        ck_assert_ptr_nonnull(setlocale(LC_ALL, getenv("SEPGLOW_TEST_LOCALE")));
        ck_assert_str_eq(localeconv()->decimal_point, ",");
    }
}

/* ---- Fuzzing, most of whose worth comes under the sanitizers ---- */

static size_t add_mutated_line(char *text, size_t length)
{
    static const char alphabet[] = "0123456789abcdefxX#,.-+=e %\n\r;\\()/_'\":\xff\xc2\xa0\xe2";
    static const char *const more[] = {
        "layer\nglow 2",  "stroke 2",
        "stroke-gap 3",   "stroke-shape square",
        "classic",        "scale 64",
        "region 1,2,3,4", "stroke-ramp red,tan,red,tan 1%,red,tan,red,tan,red,tan,red 9% 99%"};
    int row = random_below(COUNT(spellings));
    const char *seed = spellings[row][random_below(COUNT(spellings[row]))];
    if (!seed)
        seed = random_below(8) ? more[random_below(COUNT(more))]
                               : faults[random_below(COUNT(faults))][0];
    for (; *seed; seed++) {
        int change = random_below(150);
        if (change == 0)
            break;
        if (change < 3)
            text[length++] = alphabet[random_below(COUNT(alphabet))];
        if (change != 1 && change != 3)
            text[length++] = *seed;
    }
    text[length++] = '\n';
    return length;
}

static void check_accepted(const sepglow_style *style)
{
    for (size_t i = 0; i < sepglow_style_layer_count(style); i++) {
        INIT(recipe, recipe);
        INIT(paint, paint);
        sepglow_rect bounds;
        if (option_of(style, i, "extrude").is_set)
            continue;
        OK(sepglow_style_get_layer(style, i, &recipe, &paint, NULL, &error));
        OK(sepglow_bounds(&recipe, &paint, 1, 1, &bounds, &error));
    }
    sepglow_error warning = {""};
    REQUIRE(!sepglow_style_get_warning(style, 0, &warning) || warning.message[0], "no words");
}

START_TEST(fuzz)
{
    int accepted = 0;
    seed_random(22);
    for (int i = 0; i < 30000; i++) {
        char text[2048];
        size_t length = 0;
        for (int lines = 1 + random_below(6); lines > 0; lines--)
            length = add_mutated_line(text, length);
        /* On the heap, with no NUL after it, so that a read past its end is seen. */
        length -= length > 1 ? (size_t)random_below(2) : 0;
        char *exact = memcpy(allocate(length, 1), text, length);
        sepglow_style *style;
        sepglow_error error = {""};
        if (sepglow_style_parse(exact, length, &style, &error) == SEPGLOW_OK) {
            accepted++;
            check_accepted(style);
        } else {
            long line = strtol(error.message + strlen("line"), NULL, 10);
            REQUIRE(!style && (line > 0 || memchr(text, 0, length)), "%s", error.message);
        }
        sepglow_style_destroy(style);
        free(exact);
    }
    ck_assert_int_gt(accepted, 5000);
    ck_assert_int_lt(accepted, 25000);
}
END_TEST

void add_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "text");
    tcase_add_checked_fixture(tests, use_locale, NULL);
    tcase_add_loop_test(tests, spellings_agree, 0, COUNT(spellings));
    tcase_add_test(tests, the_new_options_reach_the_layer);
    tcase_add_loop_test(tests, a_fault_is_named_with_its_line, 0, COUNT(faults));
    tcase_add_test(tests, limits);
    tcase_add_test(tests, bad_arguments);
    tcase_add_test(tests, options_are_set_in_any_order);
    tcase_add_test(tests, every_idle_option_has_a_warning);
    tcase_add_loop_test(tests, what_is_hidden_has_a_warning, 0, COUNT(warnings));
    tcase_add_test(tests, a_ramp_is_cut_at_its_ends_and_runs_to_corners);
    tcase_add_test(add_case(suite, "fuzz"), fuzz);
}
