/* Usage: minimal IN.png OUT.png. Gives a sprite a golden glow and an outline, with no window. */
#include <sepglow/headless.h>

int main(int argc, char **argv)
{
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.glow = recipe.stroke = 1;
    recipe.glow_radius = 24;

    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.glow_color = (sepglow_color){1, 0.8f, 0, 1};

    sepglow_layer layer;
    sepglow_layer_init(&layer, sizeof layer);
    layer.recipe = &recipe;
    layer.paint = &paint;

    sepglow_scene scene;
    sepglow_scene_init(&scene, sizeof scene);
    scene.layers = &layer;

    sepglow_image in, out;
    sepglow_image_init(&in, sizeof in);
    sepglow_image_init(&out, sizeof out);
    sepglow_headless *renderer = NULL;
    sepglow_error error = {"usage: minimal IN.png OUT.png"};
    int failed = argc != 3 || sepglow_png_load(argv[1], &in, &error) ||
                 sepglow_headless_create(&renderer, &error) ||
                 sepglow_headless_render(renderer, &scene, &in, &out, &error) ||
                 sepglow_png_save(argv[2], &out, NULL, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sepglow_headless_destroy(renderer);
    sepglow_image_free(&in);
    sepglow_image_free(&out);
    return failed;
}
