/* Usage: group IN.png OUT.png. One outline around three overlapping sprites. */
#include "offscreen.h"

enum { PARTS = 3, MARGIN = 4 };

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: group IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    must(sepglow_create(&desc, &context, &error));

    /* The parts are ordinary items, which may be turned, scaled or have effects of their own. */
    sepglow_sprite sprite = load_sprite(argv[1]);
    sepglow_item parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        sepglow_item_init(&parts[i], sizeof parts[i]);
        parts[i].sprite = &sprite;
        parts[i].transform[4] = (float)(i * sprite.width) / 2;
        parts[i].transform[5] = (float)(i * sprite.height) / 4;
    }

    /* Before the main pass, and again whenever the parts move against each other. */
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    recipe.stroke_width = 4;
    sepglow_mask *group;
    must(sepglow_mask_create(context, &group, &error));
    must(sepglow_bake_group(context, &recipe, parts, PARTS, group, &error));

    /* The group is now one item. Its bounds are in the space that the parts were placed in. */
    sepglow_rect bounds;
    must(sepglow_mask_bounds(group, NULL, &bounds, &error));
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = group;
    item.transform[4] = (float)(MARGIN - bounds.x);
    item.transform[5] = (float)(MARGIN - bounds.y);
    sepglow_target target =
        start_picture(GL_RGBA, bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN, 0xf0efe8);
    must(sepglow_draw(context, &target, &item, 1, &error));

    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
