/* Usage: xray IN.png OUT.png. A wall hides half of a sprite, and there its outline shows through.
 */
#include "offscreen.h"

enum { MARGIN = 12 };

static void add_depth_buffer(const sepglow_target *target)
{
    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, target->viewport.width,
                          target->viewport.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClear(GL_DEPTH_BUFFER_BIT);
}

/* Stands in for your level: it covers the right half, near to the camera. */
static void draw_wall(const sepglow_target *target)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(target->viewport.width / 2, 0, target->viewport.width, target->viewport.height);
    glClearColor(0.4f, 0.2f, 0.2f, 1);
    glClearDepthf(0.25f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: xray IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    must(sepglow_create(&desc, &context, &error));
    sepglow_sprite sprite = load_sprite(argv[1]);
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    recipe.stroke_width = 3;
    sepglow_mask *mask;
    must(sepglow_mask_create(context, &mask, &error));
    must(sepglow_bake(context, &recipe, &sprite, &mask, 1, &error));

    sepglow_target target =
        start_picture(GL_RGBA, sprite.width + 2 * MARGIN, sprite.height + 2 * MARGIN, 0x141828);
    add_depth_buffer(&target);
    draw_wall(&target);
    glEnable(GL_DEPTH_TEST);

    /* The sprite, where nothing is nearer. Its z of 0 is a depth of 0.5. */
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.sprite = &sprite;
    item.transform[4] = item.transform[5] = MARGIN;
    glDepthFunc(GL_LESS);
    must(sepglow_draw(context, &target, &item, 1, &error));

    /* Its outline alone, where something is. */
    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.sprite_mode = SEPGLOW_SPRITE_KNOCKOUT;
    paint.stroke_color = (sepglow_color){0, 1, 1, 1};
    item.sprite = NULL;
    item.mask = mask;
    item.paint = &paint;
    glDepthFunc(GL_GREATER);
    must(sepglow_draw(context, &target, &item, 1, &error));

    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
