/*
 * Seeded fuzzing of the atlas formats: a damaged sample is refused with a message, or else what is
 * written from it reads back as it was laid out. Much of its worth comes under the sanitizers.
 */
#include "cli/atlas/layout.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

const char *const suite_name = "atlas_fuzz";
const bool suite_needs_gl = false;

enum { ROUNDS = 4000, ROOM = 8192 };

static const char *const samples[] = {
    "hash.json",   "array.json",          "multi.json",        "sparrow.xml", "two.plist",
    "three.plist", "old.atlas",           "new.atlas",         "text.fnt",    "xml.fnt",
    "zero.plist",  "../fonts/binary.fnt", "../fonts/font.json"};

static size_t read_sample(const char *name, char *bytes)
{
    char path[4096];
    ck_assert_ptr_nonnull(getenv("srcdir"));
    snprintf(path, sizeof path, "%s/tests/atlas/%s", getenv("srcdir"), name);
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, ROOM, file);
    fclose(file);
    return size;
}

static size_t mutate(char *bytes, size_t size)
{
    static const char *const words[] = {
        "0",    "-", "7",  ".5", "9999999", "1e99", "nan", "null", "true", "\"", "\n",    "\r",
        "\n\n", " ", "\t", ",",  ":",       "=",    "{",   "}",    "[]",   "<",  "&amp;", "\xff"};
    size_t at = (size_t)random_below((int)size), cut = 0, length;
    char piece[80];
    if (random_below(2)) /* numbers are where most of the meaning is */
        while (at + 1 < size && (bytes[at] < '0' || bytes[at] > '9'))
            at++;
    if (random_below(4)) {
        length = (size_t)snprintf(piece, sizeof piece, "%s", words[random_below(COUNT(words))]);
    } else {
        size_t from = (size_t)random_below((int)size);
        length = (size_t)random_below(COUNT(piece)) % (size - from);
        memcpy(piece, bytes + from, length);
    }
    if (random_below(2))
        cut = (size_t)(random_below(4) ? 1 : random_below(60)) % (size - at);
    memmove(bytes + at + length, bytes + at + cut, size - at - cut);
    memcpy(bytes + at, piece, length);
    return size + length - cut;
}

static void check_written(const atlas *a, const char *text)
{
    atlas again = {0};
    REQUIRE(parse_atlas(&again, text, a->output_size), "%s in:\n%.2000s", again.error.message,
            text);
    REQUIRE(again.frame_count == a->frame_count && again.page_count == a->new_page_count,
            "other counts in:\n%.2000s", text);
    for (size_t i = 0; i < a->frame_count; i++) {
        const atlas_frame *f = &a->frames[i], *read = &again.frames[i];
        const new_page *page = &a->new_pages[f->new_page];
        REQUIRE(strcmp(read->name, f->name) == 0 && read->page == f->new_page && !read->turns &&
                    memcmp(&read->area, &f->place, sizeof f->place) == 0 &&
                    f->place.x + f->place.width <= page->width &&
                    f->place.y + f->place.height <= page->height,
                "frame %zu differs in:\n%.2000s", i, text);
    }
    free_atlas(&again);
}

static bool goes_through(const char *bytes, size_t size, layout_rules rules)
{
    atlas a = {0};
    const char *text = NULL;
    if (parse_atlas(&a, bytes, size) && lay_out(&a, rules)) {
        for (size_t i = 0; i < a.new_page_count; i++)
            a.new_pages[i].name = atlas_text(&a, "new %zu.png", i);
        text = print_atlas(&a) ? a.output : NULL;
    }
    if (text)
        check_written(&a, text);
    else
        REQUIRE(a.error.message[0], "a refusal has no message");
    free_atlas(&a);
    return text != NULL;
}

START_TEST(damaged_samples)
{
    static char sample[ROOM], bytes[2 * ROOM];
    size_t whole = read_sample(samples[_i], sample);
    int accepted = 0;
    seed_random(_i);
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = whole;
        memcpy(bytes, sample, size);
        for (int edits = 1 + random_below(3); edits > 0; edits--)
            size = mutate(bytes, size);
        layout_rules rules = {.pad = random_below(4)};
        rules.scale = 1 + random_below(2);
        rules.max_size = random_below(2) ? 4096 : 48;
        rules.power_of_two = random_below(2);
        rules.premultiplied = random_below(2);
        rules.spans_a_box = random_below(2);
        for (int i = 0; i < 2 * AXES; i++)
            rules.influence[i / 2][i % 2] = random_below(6);
        accepted += goes_through(bytes, random_below(50) ? size : size / 2, rules);
    }
    ck_assert_int_gt(accepted, ROUNDS / 50);
    ck_assert_int_lt(accepted, ROUNDS - ROUNDS / 50);
}
END_TEST

void add_tests(Suite *suite)
{
    tcase_add_loop_test(add_case(suite, "formats"), damaged_samples, 0, COUNT(samples));
}
