/* Usage: styles IN.png OUT.png. One style from a page of yours, and then live, in two colours. */
#include "batcher.h"

#include <sepglow/style.h>

static const char text[] = "stroke 2 white\n"
                           "layer\n"
                           "stroke 5 red\n"
                           "layer\n"
                           "glow 16 orange\n";

/* `user` is an array with one entry for each sprite, which gets the page that holds it. */
static sepglow_status make_page(void *user, sepglow_atlas *page, size_t first)
{
    glGenTextures(1, &page->texture);
    glBindTexture(GL_TEXTURE_2D, page->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, page->width, page->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    for (size_t i = first; i < first + page->fitted; i++)
        ((sepglow_sprite *)user)[i] = sepglow_sprite_of(page->texture, page->width, page->height);
    return SEPGLOW_OK;
}

static void draw_from_page(sepglow_context *context, const sepglow_style *style,
                           const sepglow_sprite *sprite, const sepglow_target *target)
{
    sepglow_sprite page;
    sepglow_atlas_frame frame;
    must(sepglow_style_fill_atlas(context, style, sprite, 1, NULL, make_page, &page, &frame,
                                  &error));
    sepglow_sprite part = part_of(page, frame);
    vertex quad[6];
    put_quad(quad, &part, (float)(20 + frame.left), (float)(20 + frame.top), 0xffffff);
    glViewport(0, 0, target->viewport.width, target->viewport.height);
    draw_triangles(make_program(NULL), page.texture, target->matrix, quad, 6);
}

static void draw_live(sepglow_context *context, const sepglow_style *style,
                      const sepglow_sprite *sprite, const sepglow_target *target, double seconds)
{
    /* While loading. */
    sepglow_stack *stack;
    sepglow_style *friendly;
    must(sepglow_stack_create(context, &stack, &error));
    must(sepglow_stack_bake(context, style, sprite, &stack, 1, &error));
    must(sepglow_style_copy(style, 1, &friendly, &error)); /* with its lengths times 1 */
    must(sepglow_style_set(friendly, 1, "stroke-color", "lime", &error)); /* the second layer's */

    /* In each frame. */
    sepglow_stack_item items[] = {sepglow_stack_item_of(stack, style, 100, 20),
                                  sepglow_stack_item_of(stack, friendly, 180, 20)};
    items[0].breath = sepglow_breathe(seconds, 2, SEPGLOW_CURVE_SMOOTH, 0, 1);
    items[1].tint.a = 0.5f;
    must(sepglow_stack_prepare(context, items, 2, &error));      /* before your main pass */
    must(sepglow_stack_draw(context, target, items, 2, &error)); /* inside it */

    sepglow_style_destroy(friendly);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: styles IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    sepglow_style *style;
    must(sepglow_create(&desc, &context, &error));
    must(sepglow_style_parse(text, sizeof text - 1, &style, &error));
    sepglow_sprite sprite = load_sprite(argv[1]);
    sepglow_target target = start_picture(GL_RGBA, 200 + sprite.width, 40 + sprite.height, 0);

    draw_from_page(context, style, &sprite, &target);
    draw_live(context, style, &sprite, &target, 0);

    save_picture(&target, argv[2]);
    sepglow_style_destroy(style);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
