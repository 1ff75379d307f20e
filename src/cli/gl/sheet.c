#include "cli/gl/sheet.h"

#include "cli/images.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 10, DOT = 2, CAPTION = 5 * DOT + 6, ADVANCE = 6 * DOT, AMPLIFY = 32 };

static const char *const captions[] = {"SINGLE-PASS", "TWO-PASS", "DIFFERENCE X32"};
static const uint8_t ground[4] = {16, 17, 22, 255}, panel[3] = {38, 41, 52};

/* Only the captions' letters: five rows of five dots each. */
static const char letters[] = "ACDEFGILNOPRSTWX23-";
static const uint8_t glyphs[][5] = {
    {14, 17, 31, 17, 17}, {15, 16, 16, 16, 15}, {30, 17, 17, 17, 30}, {31, 16, 30, 16, 31},
    {31, 16, 30, 16, 16}, {15, 16, 19, 17, 15}, {14, 4, 4, 4, 14},    {16, 16, 16, 16, 31},
    {17, 25, 21, 19, 17}, {14, 17, 17, 17, 14}, {30, 17, 30, 16, 16}, {30, 17, 30, 18, 17},
    {15, 16, 14, 1, 30},  {31, 4, 4, 4, 4},     {17, 17, 21, 21, 10}, {0, 10, 4, 10, 0},
    {30, 1, 14, 16, 31},  {30, 1, 14, 1, 30},   {0, 0, 14, 0, 0},
};

static void write_caption(const sepglow_image *sheet, const char *text, int left, int top)
{
    for (; *text; text++, left += ADVANCE) {
        const char *letter = strchr(letters, *text);
        for (int y = 0; letter && y < 5 * DOT; y++)
            for (int x = 0; x < 5 * DOT; x++)
                if (glyphs[letter - letters][y / DOT] >> (4 - x / DOT) & 1)
                    memset(image_pixel(sheet, left + x, top + y), 210, 3);
    }
}

static uint8_t at_most_255(int value)
{
    return (uint8_t)(value < 255 ? value : 255);
}

/* Fills panel `index`, and returns the largest difference. */
static int fill_panel(const sepglow_image *sheet, const sepglow_image pictures[2], int index,
                      int left, int top)
{
    int largest = 0;
    for (int y = 0; y < pictures->height; y++) {
        for (int x = 0; x < pictures->width; x++) {
            const uint8_t *a = image_pixel(&pictures[index % 2], x, y),
                          *b = image_pixel(&pictures[1], x, y);
            int difference = 0;
            for (int c = 0; c < 4; c++)
                if (abs(a[c] - b[c]) > difference)
                    difference = abs(a[c] - b[c]);
            uint8_t *out = image_pixel(sheet, left + x, top + y);
            for (int c = 0; c < 3; c++)
                out[c] = at_most_255(index == 2 ? difference * AMPLIFY
                                                : a[c] + (panel[c] * (255 - a[3]) + 127) / 255);
            if (difference > largest)
                largest = difference;
        }
    }
    return largest;
}

bool make_sheet(const sepglow_image pictures[2], sepglow_image *sheet, int *largest,
                sepglow_error *error)
{
    int text = (int)strlen(captions[2]) * ADVANCE;
    int width = (pictures->width > text ? pictures->width : text) + GAP;
    int height = pictures->height + CAPTION + GAP;
    bool stacked = width > 2 * height;
    if (!make_image(sheet, "sheet", GAP + width * (stacked ? 1 : 3),
                    GAP + height * (stacked ? 3 : 1), NULL, 1, error))
        return false;
    size_t count = (size_t)sheet->width * (size_t)sheet->height;
    for (size_t i = 0; i < count; i++)
        memcpy(sheet->pixels + 4 * i, ground, 4);

    for (int i = 0; i < 3; i++) {
        int left = GAP + (stacked ? 0 : i * width), top = GAP + (stacked ? i * height : 0);
        write_caption(sheet, captions[i], left, top);
        *largest = fill_panel(sheet, pictures, i, left, top + CAPTION);
    }
    return true;
}
