/* Draws those pictures of the manual that the command cannot. Run it in doc/images. */
#include "examples/font.h"
#include "examples/offscreen.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIGHT = 0xf0efe8, DARK = 0x1b1d2e, ROCKET_SIDE = 128 };

static const sepglow_color gold = {1, 0.82f, 0.29f, 1}, shade = {0, 0, 0, 0.5f};

static sepglow_context *context;
static sepglow_sprite rocket;
static sepglow_recipe recipe;
static sepglow_paint paint;
static sepglow_target target;

static void start(int width, int height, uint32_t background)
{
    target = start_picture(GL_RGBA, width, height, background);
    sepglow_recipe_init(&recipe, sizeof recipe);
    sepglow_paint_init(&paint, sizeof paint);
}

static sepglow_mask *new_mask(void)
{
    sepglow_mask *mask;
    must(sepglow_mask_create(context, &mask, &error));
    return mask;
}

static sepglow_mask *baked(const sepglow_sprite *sprite)
{
    sepglow_mask *mask = new_mask();
    must(sepglow_bake(context, &recipe, sprite, &mask, 1, &error));
    return mask;
}

static sepglow_item item_at(const sepglow_mask *mask, float x, float y)
{
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.paint = &paint;
    item.transform[4] = x;
    item.transform[5] = y;
    return item;
}

/* With the rocket's middle at x, y. */
static sepglow_item rocket_at(const sepglow_mask *mask, float x, float y, float zoom, float angle)
{
    float c = zoom * cosf(angle), s = zoom * sinf(angle), half = ROCKET_SIDE / 2.0f;
    sepglow_item item = item_at(mask, x - (c - s) * half, y - (s + c) * half);
    memcpy(item.transform, (float[]){c, s, -s, c}, 4 * sizeof(float));
    return item;
}

static void draw(sepglow_item item)
{
    must(sepglow_draw(context, &target, &item, 1, &error));
}

static void live_strokes(void)
{
    start(800, 280, DARK);
    recipe.stroke = recipe.stroke_live = recipe.keep_sprite = 1;
    recipe.stroke_width = 14;
    sepglow_mask *mask = baked(&rocket);
    paint.stroke_color = gold;
    paint.stroke_width = 3;
    paint.stroke_in_pixels = 1;
    draw(rocket_at(mask, 55, 140, 0.5f, 0));
    draw(rocket_at(mask, 180, 140, 1, 0));
    draw(rocket_at(mask, 400, 140, 2, 0));

    paint.stroke_in_pixels = 0;
    paint.stroke_width = 2;
    for (int i = 0; i < 3; i++) {
        paint.stroke_gap = 2 + 5 * (float)i;
        paint.stroke_color.g = gold.g - 0.27f * (float)i;
        paint.sprite_mode = i ? SEPGLOW_SPRITE_HIDE : SEPGLOW_SPRITE_SHOW;
        draw(rocket_at(mask, 670, 140, 1.5f, 0));
    }
    save_picture(&target, "live.png");
}

static void groups(void)
{
    static const char word[] = "GROUP";
    enum { COUNT = sizeof word - 1 };
    start(560, 110, DARK);
    recipe.stroke = recipe.glow = 1;
    recipe.stroke_width = 6;
    recipe.glow_source = SEPGLOW_SOURCE_STROKE;
    paint.stroke_color = (sepglow_color){0.7f, 0.1f, 0.4f, 1};
    paint.glow_color = gold;
    sepglow_item glyphs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float x = (float)(i * GLYPH_ADVANCE);
        draw(item_at(baked(glyph_of(word[i])), 30 + x, 25));
        glyphs[i] = item_at(NULL, x, 0);
        glyphs[i].sprite = glyph_of(word[i]);
    }
    sepglow_mask *line = new_mask();
    must(sepglow_bake_group(context, &recipe, glyphs, COUNT, line, &error));
    draw(item_at(line, 310, 25));
    save_picture(&target, "group.png");
}

static void nine_slices(void)
{
    enum { SIDE = 40, CORNER = 14 };
    static uint8_t coverage[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float u = fabsf((float)x - (SIDE - 1) / 2.0f) - (SIDE / 2.0f - CORNER);
            float v = fabsf((float)y - (SIDE - 1) / 2.0f) - (SIDE / 2.0f - CORNER);
            float depth = CORNER + 0.5f - hypotf(fmaxf(u, 0), fmaxf(v, 0));
            coverage[y][x] = (uint8_t)(255 * fminf(fmaxf(depth, 0), 1));
        }
    }
    sepglow_sprite panel = upload_sprite(GL_ALPHA, SIDE, SIDE, coverage);
    panel.channels = SEPGLOW_CHANNELS_ALPHA;

    start(560, 150, DARK);
    recipe.stroke = recipe.glow = 1;
    recipe.glow_radius = 14;
    paint.foreground = (sepglow_color){0.16f, 0.22f, 0.45f, 1};
    paint.stroke_color = (sepglow_color){1, 1, 1, 1};
    paint.glow_color = (sepglow_color){0.2f, 0.8f, 1, 1};
    sepglow_mask *mask = baked(&panel);
    const float boxes[][4] = {{30, 55, SIDE, SIDE}, {115, 55, 170, SIDE}, {330, 25, 200, 100}};
    for (size_t i = 0; i < 3; i++) {
        sepglow_item item = item_at(mask, boxes[i][0], boxes[i][1]);
        item.sliced = 1;
        item.sliced_width = boxes[i][2];
        item.sliced_height = boxes[i][3];
        item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = 19;
        draw(item);
    }
    save_picture(&target, "nine-slice.png");
}

static void fixed_offsets(void)
{
    start(560, 290, LIGHT);
    recipe.glow = 1;
    recipe.glow_radius = 6;
    paint.glow_color = shade;
    paint.glow_strength = 1;
    paint.glow_offset_x = paint.glow_offset_y = 9;
    sepglow_mask *mask = baked(&rocket);
    for (int row = 0; row < 2; row++) {
        paint.glow_offset_fixed = (uint32_t)row;
        for (int i = 0; i < 4; i++)
            draw(rocket_at(mask, (float)(75 + 135 * i), (float)(75 + 138 * row), 0.8f,
                           1.5708f * (float)i));
    }
    save_picture(&target, "fixed-offset.png");
}

/* Drawn small, then enlarged to show its pixels. */
static void shrinking(void)
{
    enum { WIDTH = 140, HEIGHT = 84, ENLARGED = 4 };
    start(WIDTH, HEIGHT, LIGHT);
    recipe.stroke = 1;
    recipe.stroke_width = 3;
    sepglow_sprite sprite = rocket;
    sprite.filter = SEPGLOW_FILTER_MIPMAP;
    for (int row = 0; row < 2; row++) {
        recipe.keep_sprite = (uint32_t)row;
        sepglow_mask *mask = baked(&sprite);
        const float places[][2] = {{24, 0.27f}, {64, 0.21f}, {97, 0.16f}, {124, 0.125f}};
        for (size_t i = 0; i < 4; i++)
            draw(rocket_at(mask, places[i][0], (float)(22 + 40 * row), places[i][1], 0));
    }
    sepglow_sprite small = upload_sprite(GL_RGBA, WIDTH, HEIGHT, NULL);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
    small.filter = SEPGLOW_FILTER_NEAREST;

    start(WIDTH * ENLARGED, HEIGHT * ENLARGED, LIGHT);
    sepglow_item item = item_at(NULL, 0, 0);
    item.sprite = &small;
    item.transform[0] = item.transform[3] = ENLARGED;
    draw(item);
    save_picture(&target, "shrinking.png");
}

static sepglow_mask *styled(const sepglow_sprite *sprite, const char *name)
{
    static char text[SEPGLOW_MAX_STYLE_BYTES];
    char path[64];
    snprintf(path, sizeof path, "../../src/styles/%s.style", name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);

    sepglow_style *style;
    sepglow_mask *mask = new_mask();
    must(sepglow_style_parse(text, length, &style, &error));
    must(sepglow_bake_style(context, style, sprite, &mask, 1, &error));
    sepglow_style_destroy(style);
    return mask;
}

/* In small grey capitals, with its middle at x. */
static void label(const char *word, float x, float y)
{
    const float zoom = 0.25f, advance = 13;
    x -= advance * (float)strlen(word) / 2;
    for (size_t i = 0; word[i]; i++) {
        if (word[i] == '-')
            continue;
        sepglow_sprite glyph = *glyph_of((char)toupper(word[i]));
        glyph.filter = SEPGLOW_FILTER_MIPMAP;
        sepglow_item item = item_at(baked(&glyph), x + advance * (float)i, y);
        item.transform[0] = item.transform[3] = zoom;
        item.tint = (sepglow_color){0.5f, 0.52f, 0.58f, 1};
        draw(item);
    }
}

/* Two columns of styles on a light ground, and the same two on a dark one. */
static void gallery(void)
{
    enum { WIDTH = 360, HEIGHT = 180, ROWS = 5, PIXEL_ZOOM = 7 };
    sepglow_sprite title = load_sprite("title.png"), button = load_sprite("button.png");
    sepglow_sprite heart = load_sprite("heart.png");
    heart.filter = SEPGLOW_FILTER_NEAREST;
    const struct {
        const char *name;
        const sepglow_sprite *sprite;
    } entries[2 * ROWS] = {{"gold", &title},  {"ice", &title},    {"candy", &title},
                           {"neon", &title},  {"logo", &title},   {"long-shadow", &title},
                           {"stone", &title}, {"glass", &button}, {"sticker", &rocket},
                           {"pixel", &heart}};

    start(4 * WIDTH, ROWS * HEIGHT + 16, LIGHT);
    recipe.keep_sprite = 1;
    const uint8_t dark[4] = {DARK >> 16, DARK >> 8 & 255, DARK & 255, 255};
    sepglow_sprite ground = upload_sprite(GL_RGBA, 1, 1, dark);
    ground.filter = SEPGLOW_FILTER_NEAREST;
    sepglow_item item = item_at(NULL, 2 * WIDTH, 0);
    item.sprite = &ground;
    item.transform[0] = item.transform[3] = 2 * ROWS * HEIGHT;
    draw(item);

    for (int i = 0; i < 2 * ROWS; i++) {
        const sepglow_sprite *sprite = entries[i].sprite;
        sepglow_mask *mask = styled(sprite, entries[i].name);
        int zoom = sprite == &heart ? PIXEL_ZOOM : 1;
        int shadow = strcmp(entries[i].name, "long-shadow") == 0 ? 28 : 0; /* about half of it */
        for (int column = i % 2; column < 4; column += 2) {
            int x = column * WIDTH + WIDTH / 2, y = i / 2 * HEIGHT + HEIGHT / 2 - 4;
            int left = x - sprite->width * zoom / 2, top = y - sprite->height * zoom / 2;
            item = item_at(mask, (float)(left - shadow), (float)(top - shadow));
            item.transform[0] = item.transform[3] = (float)zoom;
            draw(item);
            label(entries[i].name, (float)x, (float)(y + (i < 8 ? 70 : 80)));
        }
    }
    save_picture(&target, "styles.png");
}

int main(void)
{
    sepglow_desc desc = open_offscreen();
    must(sepglow_create(&desc, &context, &error));
    rocket = load_sprite("rocket.png");
    live_strokes();
    groups();
    nine_slices();
    fixed_offsets();
    shrinking();
    gallery();
    sepglow_destroy(context);
    close_offscreen();
    return 0;
}
