/* Usage: overlay IN.png OUT.png. Your shader colours a sprite, and effects go under and over it. */
#include "batcher.h"

#include <sepglow/style.h>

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
    static const char text[] = "stroke 2\ninner-glow 10 #ff8000";
    sepglow_style *style;
    sepglow_stack *stack;
    must(sepglow_style_parse(text, sizeof text - 1, &style, &error));
    must(sepglow_stack_create(context, &stack, &error));
    must(sepglow_stack_bake(context, style, &sprite, &stack, 1, &error));

    sepglow_stack_item parts[2];
    parts[0] = parts[1] = sepglow_stack_item_of(stack, style, MARGIN, MARGIN);
    parts[0].part = SEPGLOW_PART_UNDER; /* the outline */
    parts[1].part = SEPGLOW_PART_OVER;  /* the inner glow */
    must(sepglow_stack_prepare(context, parts, 2, &error));

    sepglow_target target =
        start_picture(GL_RGBA, sprite.width + 2 * MARGIN, sprite.height + 2 * MARGIN, 0xf0efe8);
    glViewport(0, 0, target.viewport.width, target.viewport.height);

    must(sepglow_stack_draw(context, &target, &parts[0], 1, &error));
    vertex quad[6];
    put_quad(quad, &sprite, MARGIN, MARGIN, 0xffffff);
    draw_triangles(make_program(striped), sprite.texture, target.matrix, quad, 6);
    must(sepglow_stack_draw(context, &target, &parts[1], 1, &error));

    save_picture(&target, argv[2]);
    sepglow_style_destroy(style);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
