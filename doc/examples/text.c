/*
 * Usage: text WORDS OUT.png. A line of glyphs gets one outline and one shadow, so that no letter's
 * outline covers its neighbour.
 */
#include "font.h"
#include "offscreen.h"

#include <string.h>

enum { LONGEST = 64, MARGIN = 24 };

/* Before the main pass, whenever the words change. */
static void bake_line(sepglow_context *context, const char *words, size_t count, sepglow_mask *line)
{
    sepglow_item glyphs[LONGEST];
    for (size_t i = 0; i < count; i++) {
        sepglow_item_init(&glyphs[i], sizeof glyphs[i]);
        glyphs[i].sprite = glyph_of(words[i]); /* a space is welcome, though it has no pixels */
        glyphs[i].tint = (sepglow_color){1, 0.8f, 0.2f, 1};
        glyphs[i].transform[4] = (float)(i * GLYPH_ADVANCE);
    }
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = recipe.glow = 1;
    recipe.stroke_width = 6;
    recipe.threshold = 0.25f; /* thin stems of small text never reach the default, 0.5 */
    recipe.glow_radius = 8;
    recipe.glow_source = SEPGLOW_SOURCE_STROKE; /* or the outline would hide its own shadow */
    must(sepglow_bake_group(context, &recipe, glyphs, count, line, &error));
}

static void draw_line(sepglow_context *context, const sepglow_target *target,
                      const sepglow_mask *line)
{
    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.stroke_color = (sepglow_color){0.4f, 0, 0.2f, 1};
    paint.glow_color = (sepglow_color){0, 0, 0, 0.5f};
    paint.glow_strength = 1;
    paint.glow_offset_x = 3;
    paint.glow_offset_y = 5;

    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = line;
    item.paint = &paint;
    item.transform[4] = item.transform[5] = MARGIN;
    must(sepglow_draw(context, target, &item, 1, &error));
}

int main(int argc, char **argv)
{
    if (argc != 3 || strlen(argv[1]) > LONGEST) {
        fprintf(stderr, "usage: text WORDS OUT.png, with at most %d letters\n", LONGEST);
        return 2;
    }
    size_t count = strlen(argv[1]);
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    sepglow_mask *line;
    must(sepglow_create(&desc, &context, &error));
    must(sepglow_mask_create(context, &line, &error));
    bake_line(context, argv[1], count, line);

    sepglow_target target = start_picture(GL_RGBA, (int)count * GLYPH_ADVANCE + 2 * MARGIN,
                                          GLYPH_HEIGHT + 2 * MARGIN, 0xf0efe8);
    draw_line(context, &target, line);
    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
