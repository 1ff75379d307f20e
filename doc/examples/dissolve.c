/* Usage: dissolve IN.png OUT.png. Your shader eats a sprite away, and the outline follows its
 * holes. */
#include "batcher.h"

enum { STAGES = 4, MARGIN = 10 };

static const char dissolving[] =
    "uniform float u_gone;\n"
    "void main() {\n"
    "    vec2 wave = sin(v_uv * 14.0 + 1.5 * sin(v_uv.yx * 9.0));\n"
    "    float left = clamp((0.52 + 0.5 * wave.x * wave.y - u_gone) * 50.0, 0.0, 1.0);\n"
    "    gl_FragColor = texture2D(u_texture, v_uv) * left;\n"
    "}\n";

typedef struct victim {
    const sepglow_sprite *sprite;
    GLuint program;
    float gone; /* from 0 to 1 */
} victim;

static sepglow_status draw_victim(void *user, const sepglow_target *target)
{
    const victim *v = user;
    vertex quad[6];
    put_quad(quad, v->sprite, 0, 0, 0xffffff);
    glUseProgram(v->program);
    glUniform1f(glGetUniformLocation(v->program, "u_gone"), v->gone);
    draw_triangles(v->program, v->sprite->texture, target->matrix, quad, 6);
    return SEPGLOW_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: dissolve IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    must(sepglow_create(&desc, &context, &error));
    sepglow_sprite sprite = load_premultiplied(context, argv[1]);
    GLuint program = make_program(dissolving);

    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.stroke_color = (sepglow_color){1, 0.5f, 0, 1};
    victim victims[STAGES];
    sepglow_drawing drawings[STAGES];
    sepglow_mask *masks[STAGES];
    sepglow_item items[STAGES];
    for (int i = 0; i < STAGES; i++) {
        victims[i] = (victim){&sprite, program, 0.22f * (float)i};
        sepglow_drawing_init(&drawings[i], sizeof drawings[i]);
        drawings[i].bounds = (sepglow_rect){0, 0, sprite.width, sprite.height};
        drawings[i].draw = draw_victim;
        drawings[i].user = &victims[i];
        must(sepglow_mask_create(context, &masks[i], &error));
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].mask = masks[i];
        items[i].paint = &paint;
        items[i].transform[4] = (float)(MARGIN + i * (sprite.width + 2 * MARGIN));
        items[i].transform[5] = MARGIN;
    }

    /* The outline is made from what the shader leaves, so bake whenever that changes. */
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    must(sepglow_bake_drawings(context, &recipe, drawings, masks, STAGES, &error));
    sepglow_target target = start_picture(GL_RGBA, STAGES * (sprite.width + 2 * MARGIN),
                                          sprite.height + 2 * MARGIN, 0x141828);
    must(sepglow_draw(context, &target, items, STAGES, &error));

    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
