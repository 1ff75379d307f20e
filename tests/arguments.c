/* Seeded fuzzing of the command line. Most of its worth comes under the sanitizers. */
#include "cli/options.h"
#include "support/suite.h"

const char *const suite_name = "arguments";
const bool suite_needs_gl = false;

static void mutate(char *text, size_t room)
{
    static const char alphabet[] = "0123456789abcdefxX#,.-+=e %\n\xff";
    for (int edits = random_below(3); edits > 0; edits--) {
        size_t length = strlen(text), at = (size_t)random_below((int)length + 1);
        if (random_below(3) == 0) {
            text[at] = '\0';
        } else if (length + 1 < room) {
            memmove(text + at + 1, text + at, length - at + 1);
            text[at] = alphabet[random_below(COUNT(alphabet) - 1)];
        }
    }
}

START_TEST(command_lines)
{
    static const char *const seeds[][2] = {{"--glow", "10"},
                                           {"--stroke", "2.5"},
                                           {"--inner-glow", "1e1"},
                                           {"--glow-color", "#f80"},
                                           {"--glow-offset", "-3,4"},
                                           {"--glow-spread", "3"},
                                           {"--glow-kernel", "grid"},
                                           {"--stroke-shape", "ring12"},
                                           {"--stroke-position", "center"},
                                           {"--glow-source", "stroke"},
                                           {"--stroke-gap", "3"},
                                           {"--stroke-softness", "2"},
                                           {"--inner-glow-offset", "1,-2"},
                                           {"--flash", "fff8"},
                                           {"--glow-ramp", "white, gold 30%, red"},
                                           {"--stroke-ramp", "90deg,#f00 5% 9%,00f"},
                                           {"--threshold", ".5"},
                                           {"--classic", "--layer"},
                                           {"--layer", "--glow=4"},
                                           {"--single-pass", "-"},
                                           {"--pad", "auto"},
                                           {"--pad", "99999999999"},
                                           {"--scale", "64"},
                                           {"--region", "1,2,3,4"},
                                           {"--cell-size", "8x8"},
                                           {"--breathe", "--frames=3"},
                                           {"--extrude", "3,-4"},
                                           {"--jobs", "12"},
                                           {"--gl", "false"},
                                           {"--stroke-hollow", "--"},
                                           {"--glow-strength", "1e999"}};
    static options o;
    int accepted = 0;
    seed_random(2);
    for (int i = 0; i < 50000; i++) {
        char words[24][32] = {"in.png", "-o", "out.png"}, *argv[COUNT(words)];
        int argc = 3 + 2 * random_below(i % 50 ? 4 : 11);
        for (int w = 3, seed = 0; w < argc; w++) {
            seed = w % 2 ? random_below(COUNT(seeds)) : seed;
            snprintf(words[w], sizeof words[w], "%s", seeds[seed][1 - w % 2]);
            if (random_below(4) == 0)
                mutate(words[w], sizeof words[w]);
        }
        for (int w = 0; w < argc; w++)
            argv[w] = words[w];
        sepglow_error cause = {""};
        sepglow_rect bounds;
        if (!parse_options(&o, argc - (i % 9 == 0), argv, i % 2 ? FOR_COMPARE : FOR_RENDER,
                           &cause)) {
            REQUIRE(cause.message[0], "a refusal with no message");
            continue;
        }
        accepted++;
        OK(sepglow_style_bounds(o.look.style, 1, 1, &bounds, &error));
        for (const look_layer *l = o.look.layers; l < o.look.layers + o.look.layer_count; l++)
            OK(sepglow_bounds(&l->recipe, &l->paint, 1, 1, &bounds, &error));
        free_options(&o);
    }
    ck_assert_int_gt(accepted, 10000);
}
END_TEST

void add_tests(Suite *suite)
{
    tcase_add_test(add_case(suite, "arguments"), command_lines);
}
