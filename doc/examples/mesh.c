/* Usage: mesh IN.png OUT.png. A mesh that you bend and draw yourself, with one outline around it.
 */
#include "batcher.h"

#include <math.h>

enum { POSES = 3, BANDS = 16, VERTICES = 6 * BANDS, MARGIN = 8 };

typedef struct mesh {
    GLuint program, texture;
    vertex vertices[VERTICES];
} mesh;

/* Bends a sprite sideways from its foot, which is at the origin. Returns what it then covers. */
static sepglow_rect bend(mesh *m, const sepglow_sprite *sprite, float radians)
{
    float height = (float)sprite->height, left = 0, top = 0, right = 0, bottom = 0;
    for (size_t band = 0; band < BANDS; band++) {
        sepglow_sprite strip = *sprite;
        int first = sprite->height * (int)band / BANDS;
        strip.y += first;
        strip.height = sprite->height * ((int)band + 1) / BANDS - first;
        put_quad(&m->vertices[6 * band], &strip, -(float)sprite->width / 2, (float)first - height,
                 0xffffff);
    }
    for (vertex *v = m->vertices; v < m->vertices + VERTICES; v++) {
        float angle = -radians * v->y / height, x = v->x, y = v->y;
        v->x = x * cosf(angle) - y * sinf(angle / 2);
        v->y = x * sinf(angle) + y * cosf(angle / 2);
        left = fminf(left, floorf(v->x));
        top = fminf(top, floorf(v->y));
        right = fmaxf(right, ceilf(v->x));
        bottom = fmaxf(bottom, ceilf(v->y));
    }
    return (sepglow_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

/* This is your usual draw of the mesh, but for the matrix. */
static sepglow_status draw_mesh(void *user, const sepglow_target *target)
{
    const mesh *m = user;
    draw_triangles(m->program, m->texture, target->matrix, m->vertices, VERTICES);
    return SEPGLOW_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: mesh IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_desc desc = open_offscreen();
    sepglow_context *context;
    must(sepglow_create(&desc, &context, &error));
    sepglow_sprite sprite = load_premultiplied(context, argv[1]);
    GLuint program = make_program(NULL);

    /* In each frame, before the main pass: pose the meshes, and bake them all in one call. */
    mesh meshes[POSES];
    sepglow_drawing drawings[POSES];
    sepglow_mask *masks[POSES];
    for (int i = 0; i < POSES; i++) {
        meshes[i] = (mesh){.program = program, .texture = sprite.texture};
        sepglow_drawing_init(&drawings[i], sizeof drawings[i]);
        drawings[i].bounds = bend(&meshes[i], &sprite, 0.8f * (float)(i - 1));
        drawings[i].draw = draw_mesh;
        drawings[i].user = &meshes[i];
        must(sepglow_mask_create(context, &masks[i], &error));
    }
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.stroke = 1;
    recipe.stroke_width = 4;
    must(sepglow_bake_drawings(context, &recipe, drawings, masks, POSES, &error));

    /* A mask's texels are its mesh's space, so the transform says where the foot goes. */
    int step = sprite.width + sprite.height + 2 * MARGIN;
    int ground = sprite.height + sprite.width / 3 + MARGIN;
    sepglow_item items[POSES];
    for (int i = 0; i < POSES; i++) {
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].mask = masks[i];
        items[i].transform[4] = (float)((2 * i + 1) * step) / 2;
        items[i].transform[5] = (float)ground;
    }
    sepglow_target target = start_picture(GL_RGBA, POSES * step, ground + MARGIN, 0xf0efe8);
    must(sepglow_draw(context, &target, items, POSES, &error));

    save_picture(&target, argv[2]);
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
