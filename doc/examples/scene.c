/*
 * Usage: scene IN.png OUT.png. A sorted crowd, some of it glowing or outlined in colours of its
 * own, in one call of your own batcher. sepglow works only while loading.
 */
#include "batcher.h"

enum { BODY, GLOW, OUTLINE, PICTURES };
enum { COLUMNS = 8, ROWS = 4, MARGIN = 20 };

/* A frame of the atlas, and where its corner lies from the sprite's. */
typedef struct picture {
    sepglow_sprite frame;
    float left, top;
} picture;

/* The glow and the outline are white and have no sprite in them, so that any colour can tint them.
 */
static void make_pictures(sepglow_context *context, const sepglow_sprite *sprite,
                          picture pictures[PICTURES])
{
    sepglow_paint white;
    sepglow_paint_init(&white, sizeof white);
    white.sprite_mode = SEPGLOW_SPRITE_HIDE;
    white.stroke_color = white.glow_color;

    sepglow_item items[PICTURES];
    sepglow_mask *masks[PICTURES];
    for (int i = 0; i < PICTURES; i++) {
        sepglow_recipe recipe;
        sepglow_recipe_init(&recipe, sizeof recipe);
        recipe.glow = i == GLOW;
        recipe.glow_radius = 16;
        recipe.stroke = i == OUTLINE;
        recipe.stroke_width = 3;
        must(sepglow_mask_create(context, &masks[i], &error));
        must(sepglow_bake(context, &recipe, sprite, &masks[i], 1, &error));
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].mask = masks[i];
        items[i].paint = i == BODY ? NULL : &white;
    }

    sepglow_atlas atlas;
    sepglow_atlas_init(&atlas, sizeof atlas);
    sepglow_atlas_frame frames[PICTURES];
    must(sepglow_atlas_plan(&atlas, items, PICTURES, frames, &error));
    sepglow_sprite page = upload_sprite(GL_RGBA, atlas.width, atlas.height, NULL);
    atlas.texture = page.texture;
    /* This fails if they did not all fit. A larger game would go on with another texture. */
    must(sepglow_atlas_draw(context, &atlas, items, PICTURES, frames, &error));
    for (int i = 0; i < PICTURES; i++)
        pictures[i] =
            (picture){part_of(page, frames[i]), (float)frames[i].left, (float)frames[i].top};
}

static vertex *put_picture(vertex *next, const picture *p, int x, int y, uint32_t rgb)
{
    put_quad(next, &p->frame, (float)x + p->left, (float)y + p->top, rgb);
    return next + 6;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: scene IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_sprite sprite = load_sprite(argv[1]);
    sepglow_context *context;
    picture pictures[PICTURES];
    must(sepglow_create(&desc, &context, &error));
    make_pictures(context, &sprite, pictures);
    sepglow_destroy(context);

    /* From the back row to the front. Each effect goes in just before its own sprite. */
    static const uint32_t colors[] = {0xff8000, 0x00e0ff, 0x80ff00};
    vertex vertices[COLUMNS * ROWS * 2 * 6], *next = vertices;
    int across = sprite.width * 5 / 4, down = sprite.height / 2;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS;
        int x = MARGIN + i % COLUMNS * across + row % 2 * across / 2, y = MARGIN + row * down;
        if (i % 5 == 0)
            next = put_picture(next, &pictures[i % 2 ? GLOW : OUTLINE], x, y, colors[i % 3]);
        next = put_picture(next, &pictures[BODY], x, y, 0xffffff);
    }
    sepglow_target target = start_picture(GL_RGBA, 2 * MARGIN + COLUMNS * across + across / 2,
                                          2 * MARGIN + (ROWS + 1) * down, 0x141828);
    glViewport(0, 0, target.viewport.width, target.viewport.height);
    draw_triangles(make_program(NULL), pictures[BODY].frame.texture, target.matrix, vertices,
                   (int)(next - vertices));

    save_picture(&target, argv[2]);
    close_offscreen();
    return 0;
}
