/* Usage: overlay IN.png OUT.png. Your shader colours a sprite, and effects go under and over it. */
#include "batcher.h"

enum { MARGIN = 16 };

static const char striped[] = "void main() {\n"
                              "    vec4 color = texture2D(u_texture, v_uv);\n"
                              "    color.rgb *= mod(gl_FragCoord.y, 8.0) < 4.0 ? 1.0 : 0.5;\n"
                              "    gl_FragColor = color;\n"
                              "}\n";

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: overlay IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    must(sepglow_create(&desc, &context, &error));
    sepglow_sprite sprite = load_premultiplied(context, argv[1]);

    /* The shader leaves the shape alone, so one bake does for every frame. */
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = recipe.inner_glow = 1;
    sepglow_mask *mask;
    must(sepglow_mask_create(context, &mask, &error));
    must(sepglow_bake(context, &recipe, &sprite, &mask, 1, &error));

    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.inner_glow_color = (sepglow_color){1, 0.5f, 0, 1};
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.paint = &paint;
    item.transform[4] = item.transform[5] = MARGIN;
    sepglow_target target =
        start_picture(GL_RGBA, sprite.width + 2 * MARGIN, sprite.height + 2 * MARGIN, 0xf0efe8);
    glViewport(0, 0, target.viewport.width, target.viewport.height);

    paint.sprite_mode = SEPGLOW_SPRITE_HIDE; /* the outline */
    must(sepglow_draw(context, &target, &item, 1, &error));
    vertex quad[6];
    put_quad(quad, &sprite, MARGIN, MARGIN, 0xffffff);
    draw_triangles(make_program(striped), sprite.texture, target.matrix, quad, 6);
    paint.sprite_mode = SEPGLOW_SPRITE_OVERLAY; /* the inner glow */
    must(sepglow_draw(context, &target, &item, 1, &error));

    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
