#include "font.h"

#include "offscreen.h"

#include <ctype.h>
#include <math.h>

enum { LETTERS = 26, STEP = 8, EDGE = 6, PEN = 5 };

/* Each letter is lines through points, as pairs of digits: x from 0 to 4, and y from 0 to 6. */
static const char *const paths[LETTERS] = {"060110304146 0444",
                                           "0333444536060030414233",
                                           "4130100105163645",
                                           "00304145360600",
                                           "40000646 0333",
                                           "400006 0333",
                                           "41301001051636454323",
                                           "0006 4046 0343",
                                           "1030 2026 1636",
                                           "4045361605",
                                           "0006 401346 0313",
                                           "000646",
                                           "0600234046",
                                           "06004640",
                                           "103041453616050110",
                                           "06003041423303",
                                           "103041453616050110 2446",
                                           "06003041423303 2346",
                                           "413010010213334445361605",
                                           "0040 2026",
                                           "000516364540",
                                           "002640",
                                           "0006234640",
                                           "0046 4006",
                                           "002340 2326",
                                           "00400646"};

static float distance_to_path(const char *p, float x, float y)
{
    float nearest = INFINITY;
    for (; p[2]; p += p[2] == ' ' ? 3 : 2) {
        if (p[2] == ' ')
            continue;
        float u = x - (float)(p[0] - '0'), v = y - (float)(p[1] - '0');
        float dx = (float)(p[2] - p[0]), dy = (float)(p[3] - p[1]);
        float along = fminf(fmaxf((u * dx + v * dy) / (dx * dx + dy * dy), 0), 1);
        nearest = fminf(nearest, hypotf(u - along * dx, v - along * dy));
    }
    return nearest;
}

static void make_glyphs(sepglow_sprite glyphs[LETTERS + 1])
{
    static uint8_t coverage[GLYPH_HEIGHT][LETTERS * GLYPH_WIDTH];
    for (int y = 0; y < GLYPH_HEIGHT; y++) {
        for (int x = 0; x < LETTERS * GLYPH_WIDTH; x++) {
            float u = (float)(x % GLYPH_WIDTH - EDGE) + 0.5f, v = (float)(y - EDGE) + 0.5f;
            float away = STEP * distance_to_path(paths[x / GLYPH_WIDTH], u / STEP, v / STEP);
            coverage[y][x] = (uint8_t)(255 * fminf(fmaxf(PEN + 0.5f - away, 0), 1));
        }
    }
    sepglow_sprite page = upload_sprite(GL_ALPHA, LETTERS * GLYPH_WIDTH, GLYPH_HEIGHT, coverage);
    page.channels = SEPGLOW_CHANNELS_ALPHA;
    for (int i = 0; i <= LETTERS; i++) {
        glyphs[i] = page;
        glyphs[i].x = i * GLYPH_WIDTH;
        glyphs[i].width = i < LETTERS ? GLYPH_WIDTH : 0;
    }
}

const sepglow_sprite *glyph_of(char letter)
{
    static sepglow_sprite glyphs[LETTERS + 1];
    if (!glyphs[0].texture)
        make_glyphs(glyphs);
    int index = toupper((unsigned char)letter) - 'A';
    return &glyphs[index >= 0 && index < LETTERS ? index : LETTERS];
}
