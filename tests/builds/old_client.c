/*
 * A program of an earlier release on today's libraries. It is compiled with that release's headers,
 * and each of its structs and arrays ends where memory does, so touching a later field is fatal.
 *
 * The sprites are opaque squares, for which the effects have closed forms.
 */
#include <GLES2/gl2.h>
#include <fcntl.h>
#include <math.h>
#include <sepglow/headless.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

_Static_assert(SEPGLOW_VERSION_MINOR <= 2, "needs the headers of an earlier release");

enum { SIDE = 32, MIDDLE = SIDE / 2, WIDTH = 256, HEIGHT = 64, RADIUS = 12, EXIT_SKIP = 77 };
/* Steps of 255. A blur rounds to 8 bits in each pass, and may work at a reduced size. */
enum { EXACT = 1, BLURRED = 6 };

static const sepglow_color clear = {0, 0, 0, 0}, black = {0, 0, 0, 1}, red = {1, 0, 0, 1},
                           green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};
static sepglow_error *error;

static void require(int line, int holds)
{
    if (holds)
        return;
    printf("not ok: line %d; the last message is \"%s\"\n", line, error ? error->message : "");
    exit(EXIT_FAILURE);
}

#define REQUIRE(condition) require(__LINE__, (condition) != 0)
#define OK(call) REQUIRE((call) == SEPGLOW_OK)

static void *before_a_fence(size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    int zero = open("/dev/zero", O_RDWR);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE, zero, 0);
    close(zero);
    REQUIRE(size <= page && pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return memset(pages + page - size, 0xa5, size);
}

/* Declares `name`, an array of initialised structs. */
#define NEW(kind, name, count)                                                                     \
    sepglow_##kind *(name) = before_a_fence((count) * sizeof(sepglow_##kind));                     \
    for (int element = 0; element < (count); element++)                                            \
    sepglow_##kind##_init(&(name)[element], sizeof(sepglow_##kind))

static void compare(int line, const sepglow_image *image, int x, int y, sepglow_color wanted,
                    int tolerance)
{
    const uint8_t *got = &image->pixels[4 * (size_t)(y * image->width + x)];
    const float parts[] = {255 * wanted.r, 255 * wanted.g, 255 * wanted.b, 255 * wanted.a};
    for (int i = 0; i < 4; i++) {
        if (fabsf((float)got[i] - parts[i]) > (float)tolerance) {
            printf("not ok: line %d: part %d of %d, %d is %d, not %.1f\n", line, i, x, y, got[i],
                   parts[i]);
            exit(EXIT_FAILURE);
        }
    }
}

#define PIXEL(...) compare(__LINE__, __VA_ARGS__)

/* A glow of strength 2, at the centre of the nth pixel from a straight edge. */
static float glow_at(int n)
{
    return erfcf(((float)n - 0.5f) / (RADIUS / 3.0f) / sqrtf(2));
}

/* Two squares side by side, a blue and a green. */
static const sepglow_image *squares(void)
{
    static uint8_t pixels[SIDE][2 * SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < 2 * SIDE; x++)
            pixels[y][x][x < SIDE ? 2 : 1] = pixels[y][x][3] = 255;
    NEW(image, image, 1);
    image->width = 2 * SIDE;
    image->height = SIDE;
    image->pixels = (uint8_t *)pixels;
    return image;
}

static GLuint upload(const sepglow_image *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    return texture;
}

/* Draws the items in a row, 64 pixels apart and 16 from the corner, and reads the picture back. */
static const sepglow_image *draw(sepglow_context *context, sepglow_item *items, size_t count)
{
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    static const sepglow_image picture = {sizeof picture, WIDTH, HEIGHT, 0, pixels, NULL};
    GLuint framebuffer, texture = upload(&picture);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    NEW(target, target, 1);
    sepglow_target_pixels(target, WIDTH, HEIGHT, SEPGLOW_ORIGIN_TEXTURE);
    for (size_t i = 0; i < count; i++) {
        items[i].transform[4] = (float)(16 + 64 * i);
        items[i].transform[5] = 16;
    }
    OK(sepglow_draw(context, target, items, count, error));
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
    REQUIRE(glGetError() == GL_NO_ERROR);
    return &picture;
}

static void outlines(sepglow_context *context, const sepglow_sprite *sprites,
                     sepglow_mask *const *masks)
{
    NEW(recipe, recipe, 1);
    recipe->stroke = 1;
    recipe->stroke_width = 3;
    OK(sepglow_reserve(context, recipe, sprites, masks, 2, error));
    OK(sepglow_bake(context, recipe, sprites, masks, 2, error));

    NEW(paint, paints, 2);
    paints[0].stroke_color = paints[1].stroke_color = red;
    paints[1].sprite_mode = SEPGLOW_SPRITE_KNOCKOUT;
    NEW(item, items, 4);
    items[0].mask = items[2].mask = masks[0];
    items[1].mask = masks[1];
    items[1].paint = &paints[0];
    items[2].paint = &paints[1];
    items[3].sprite = &sprites[1];
    items[3].tint.a = 0.5f;
    const sepglow_image *picture = draw(context, items, 4);

    const sepglow_color rings[] = {black, red, red, clear},
                        fills[] = {blue, green, clear, {0, 0.5f, 0, 0.5f}};
    for (int x = 0; x < WIDTH; x++) {
        int from_edge = abs(2 * (x % 64) - 63) / 2 - MIDDLE;
        PIXEL(picture, x, 32,
              from_edge < 0   ? fills[x / 64]
              : from_edge < 3 ? rings[x / 64]
                              : clear,
              EXACT);
    }
}

static void glows(sepglow_context *context, const sepglow_sprite *sprites,
                  sepglow_mask *const *masks)
{
    NEW(recipe, recipe, 1);
    recipe->glow = recipe->inner_glow = 1;
    recipe->glow_radius = recipe->inner_glow_radius = RADIUS;
    OK(sepglow_bake(context, recipe, sprites, masks, 2, error));

    NEW(paint, paint, 1);
    paint->glow_color = green;
    paint->glow_offset_x = 2;
    paint->inner_glow_color = red;
    paint->inner_glow_strength = 1;
    NEW(item, items, 2);
    items[0].mask = items[1].mask = masks[0];
    items[0].paint = items[1].paint = paint;
    items[1].intensity = sepglow_breathe(1, 4, SEPGLOW_CURVE_SMOOTH, 0, 1);
    const sepglow_image *picture = draw(context, items, 2);
    for (int n = 1; n <= RADIUS; n++) {
        float glow = glow_at(n), half = glow / 2;
        PIXEL(picture, 49 + n, 32, (sepglow_color){0, glow, 0, glow}, BLURRED);
        PIXEL(picture, 64 + 49 + n, 32, (sepglow_color){0, half, 0, half}, BLURRED);
        PIXEL(picture, 15 + n, 32, (sepglow_color){half, 0, 1 - half, 1}, BLURRED);
    }

    sepglow_rect *bounds = before_a_fence(sizeof *bounds);
    OK(sepglow_bounds(recipe, paint, SIDE, SIDE, bounds, error));
    REQUIRE(bounds->x == 2 - RADIUS && bounds->y == -RADIUS && bounds->height == SIDE + 2 * RADIUS);
    recipe->inner_glow_radius = -1;
    REQUIRE(sepglow_bounds(recipe, paint, SIDE, SIDE, bounds, error) == SEPGLOW_ERROR_INVALID);
    REQUIRE(strstr(error->message, "inner_glow_radius"));
}

static void classic(sepglow_context *context, const sepglow_sprite *sprites,
                    sepglow_mask *const *masks)
{
    NEW(recipe, recipe, 1);
    NEW(paint, paint, 1);
    NEW(item, items, 2);
    sepglow_preset_classic(recipe, paint);
    recipe->stroke = 1;
    for (int i = 0; i < 2; i++) {
        recipe->method = i ? SEPGLOW_METHOD_SINGLE_PASS : SEPGLOW_METHOD_TWO_PASS;
        OK(sepglow_bake(context, recipe, sprites, &masks[i], 1, error));
        items[i].mask = masks[i];
        items[i].paint = paint;
    }
    const sepglow_image *picture = draw(context, items, 2);
    for (int x = 0; x < 128; x += 64) {
        PIXEL(picture, x + 13, 32, clear, EXACT);
        PIXEL(picture, x + 14, 32, green, EXACT);
        PIXEL(picture, x + 16, 32, blue, EXACT);
    }
}

#if SEPGLOW_VERSION_MINOR >= 1
/* A kept sprite with a live stroke: in a ramp, flashing, as a nine-slice, and in a group. */
static void kept_sprites(sepglow_context *context, const sepglow_sprite *sprites,
                         sepglow_mask *const *masks)
{
    NEW(recipe, recipe, 1);
    recipe->stroke = recipe->stroke_live = recipe->keep_sprite = 1;
    recipe->stroke_width = 6;
    NEW(ramp, ramp, 1);
    ramp->stop_count = 1;
    ramp->stops[0].color = red;
    NEW(paint, paints, 2);
    paints[0].stroke_width = 3;
    paints[0].stroke_ramp = ramp;
    paints[1].flash = green;
    OK(sepglow_warm_up(context, recipe, &paints[0], sprites, error));
    OK(sepglow_bake(context, recipe, sprites, masks, 1, error));

    NEW(item, items, 4);
    items[0].mask = items[1].mask = items[2].mask = masks[0];
    items[0].paint = items[2].paint = &paints[0];
    items[1].paint = &paints[1];
    items[2].sliced = 1;
    items[2].sliced_width = items[2].sliced_height = SIDE + 8;
    items[2].slice_left = items[2].slice_top = items[2].slice_right = items[2].slice_bottom = 8;
    NEW(recipe, flat, 1);
    OK(sepglow_bake_group(context, flat, items, 1, masks[1], error));
    items[3].mask = masks[1];

    const sepglow_image *picture = draw(context, items, 4);
    enum { EDGE = 16 + SIDE - 1, ROW = 16 + MIDDLE };
    for (int i = 0; i < 4; i++) {
        int edge = EDGE + 64 * i + (i == 2 ? 8 : 0);
        PIXEL(picture, edge, ROW, i == 1 ? green : blue, EXACT);
        PIXEL(picture, edge + 2, ROW, i == 1 ? black : red, EXACT);
        PIXEL(picture, edge + 5, ROW, i == 1 ? black : clear, EXACT);
    }
}
#endif

#if SEPGLOW_VERSION_MINOR >= 2
typedef struct host_drawing {
    sepglow_context *context;
    const sepglow_sprite *sprite;
} host_drawing;

static sepglow_status draw_sprite(void *user, const sepglow_target *target)
{
    const host_drawing *host = user;
    NEW(item, item, 1);
    item->sprite = host->sprite;
    return sepglow_draw(host->context, target, item, 1, error);
}

static sepglow_style *two_outlines(void)
{
    static const char text[] = "stroke 2\nlayer\nstroke 4\n";
    sepglow_style *style;
    OK(sepglow_style_parse(text, strlen(text), &style, error));
    OK(sepglow_style_set(style, 1, "stroke-color", "red", error));
    sepglow_style_option *option = before_a_fence(sizeof *option);
    OK(sepglow_style_get(style, 1, "stroke", option, sizeof *option, error));
    REQUIRE(option->is_set && option->numbers[0] == 4);
    NEW(recipe, recipe, 1);
    NEW(paint, paint, 1);
    OK(sepglow_style_get_layer(style, 1, recipe, paint, NULL, error));
    REQUIRE(recipe->stroke_width == 4 && recipe->threshold == 0.5f && paint->stroke_color.r == 1);
    return style;
}

/* Draws the masks into a texture of the host's, and returns the items that show its frames. */
static sepglow_item *through_an_atlas(sepglow_context *context, sepglow_mask *const *masks)
{
    NEW(item, items, 2);
    NEW(atlas, atlas, 1);
    NEW(sprite, sprites, 2);
    sepglow_atlas_frame *frames = before_a_fence(2 * sizeof *frames);
    items[0].mask = masks[0];
    items[1].mask = masks[1];
    OK(sepglow_atlas_plan(atlas, items, 2, frames, error));
    atlas->texture = upload(&(sepglow_image){.width = atlas->width, .height = atlas->height});
    OK(sepglow_atlas_draw(context, atlas, items, 2, frames, error));
    for (int i = 0; i < 2; i++) {
        REQUIRE(frames[i].left == -5 && frames[i].width == SIDE + 10);
        sprites[i].texture = atlas->texture;
        sprites[i].texture_width = atlas->width;
        sprites[i].texture_height = atlas->height;
        sprites[i].x = frames[i].x;
        sprites[i].y = frames[i].y;
        sprites[i].width = sprites[i].height = frames[i].width;
        items[i].mask = NULL;
        items[i].sprite = &sprites[i];
    }
    return items;
}

/* Two outlines: on sprites, on drawings, and from the host's atlas. */
static void styles(sepglow_context *context, const sepglow_sprite *sprites,
                   sepglow_mask *const *masks)
{
    sepglow_style *style = two_outlines();
    host_drawing hosts[] = {{context, &sprites[0]}, {context, &sprites[1]}};
    NEW(drawing, drawings, 2);
    NEW(item, items, 2);
    for (int i = 0; i < 2; i++) {
        drawings[i].bounds = (sepglow_rect){0, 0, SIDE, SIDE};
        drawings[i].draw = draw_sprite;
        drawings[i].user = &hosts[i];
        items[i].mask = masks[i];
    }
    for (int way = 0; way < 3; way++) {
        OK(way == 1 ? sepglow_bake_style_drawings(context, style, drawings, masks, 2, error)
                    : sepglow_bake_style(context, style, sprites, masks, 2, error));
        const sepglow_image *picture =
            draw(context, way == 2 ? through_an_atlas(context, masks) : items, 2);
        for (int i = 0; i < 2; i++) {
            int edge = 64 * i + 16 + SIDE - 1 + (way == 2 ? 5 : 0);
            PIXEL(picture, edge, 32, i ? green : blue, EXACT);
            PIXEL(picture, edge + 2, 32, black, EXACT);
            PIXEL(picture, edge + 4, 32, red, EXACT);
            PIXEL(picture, edge + 5, 32, clear, EXACT);
        }
    }
    sepglow_style_destroy(style);
}
#endif

static void core(sepglow_headless *headless)
{
    NEW(desc, desc, 1);
    sepglow_context *context;
    sepglow_status status = sepglow_headless_begin(headless, desc, error);
    if (status == SEPGLOW_ERROR_GL)
        exit(EXIT_SKIP);
    OK(status);
    OK(sepglow_create(desc, &context, error));

    GLuint atlas = upload(squares());
    NEW(sprite, sprites, 2);
    sepglow_mask *masks[2];
    for (int i = 0; i < 2; i++) {
        sprites[i].texture = atlas;
        sprites[i].texture_width = 2 * SIDE;
        sprites[i].texture_height = sprites[i].width = sprites[i].height = SIDE;
        sprites[i].x = i * SIDE;
        OK(sepglow_mask_create(context, &masks[i], error));
    }
#if SEPGLOW_VERSION_MINOR >= 1
    kept_sprites(context, sprites, masks);
#endif
#if SEPGLOW_VERSION_MINOR >= 2
    styles(context, sprites, masks);
#endif
    outlines(context, sprites, masks);
    glows(context, sprites, masks);
    sepglow_mask_destroy(masks[1]);
    sepglow_trim(context);

    sepglow_limits *limits = before_a_fence(sizeof *limits);
    sepglow_stats *stats = before_a_fence(sizeof *stats);
    sepglow_get_limits(context, limits, sizeof *limits);
    sepglow_get_stats(context, stats, sizeof *stats);
    REQUIRE(limits->size == sizeof *limits && limits->highp <= 1 && limits->max_padded_size >= 64);
    REQUIRE(stats->size == sizeof *stats && stats->masks == 1 && stats->scratch_bytes == 0);
    REQUIRE(stats->mask_bytes > 0 && stats->mask_bytes <= stats->page_bytes && stats->samples > 0);

    OK(sepglow_mask_create(context, &masks[1], error));
    classic(context, sprites, masks);
    sepglow_destroy(context);
    OK(sepglow_create(desc, &context, error));
    sepglow_abandon(context);
    glDeleteTextures(1, &atlas);
    sepglow_headless_end(headless);
}

static sepglow_status count_frame(void *user, uint32_t frame, sepglow_error *unused)
{
    (void)unused;
    REQUIRE(frame == ++*(uint32_t *)user);
    return SEPGLOW_OK;
}

static void png(const sepglow_image *image)
{
    uint32_t frames = 0;
    NEW(animation, animation, 1);
    animation->frame_count = 3;
    animation->next_frame = count_frame;
    animation->user = &frames;
    NEW(image, copies, 2);

    FILE *stream = tmpfile();
    REQUIRE(stream);
    OK(sepglow_png_write(stream, image, animation, error));
    rewind(stream);
    OK(sepglow_png_read(stream, &copies[0], error));
    fclose(stream);
    char path[32];
    snprintf(path, sizeof path, "client_1_%d.png", SEPGLOW_VERSION_MINOR);
    OK(sepglow_png_save(path, &copies[0], NULL, error));
    OK(sepglow_png_load(path, &copies[1], error));
    remove(path);

    REQUIRE(frames == 2 && copies[1].width == image->width && copies[1].height == image->height);
    REQUIRE(!memcmp(copies[1].pixels, image->pixels, 4 * (size_t)(image->width * image->height)));
    sepglow_image_free(&copies[0]);
    sepglow_image_free(&copies[1]);
}

/* A sheet of two cells, each with a black outline over a red one over a green glow. */
static void scenes(sepglow_headless *headless)
{
    NEW(recipe, recipes, 3);
    NEW(paint, paint, 1);
    NEW(layer, layers, 3);
    recipes[0].stroke = recipes[1].stroke = recipes[2].glow = 1;
    recipes[1].stroke_width = 4;
    recipes[2].glow_radius = RADIUS;
    paint->stroke_color = red;
    paint->glow_color = green;
    layers[1].paint = layers[2].paint = paint;
    for (int i = 0; i < 3; i++)
        layers[i].recipe = &recipes[i];
    NEW(scene, scene, 1);
    scene->layers = layers;
    scene->layer_count = 3;
    scene->cell_width = scene->cell_height = SIDE;
    scene->premultiplied = 1;

    NEW(image, result, 1);
    OK(sepglow_headless_render(headless, scene, squares(), result, error));
    enum { CELL = SIDE + 2 * RADIUS, EDGE = RADIUS + SIDE - 1, ROW = CELL / 2 };
    REQUIRE(result->width == 2 * CELL && result->height == CELL);
    for (int x = EDGE; x < result->width; x += CELL) {
        PIXEL(result, x, ROW, x < CELL ? blue : green, EXACT);
        PIXEL(result, x + 2, ROW, black, EXACT);
        PIXEL(result, x + 4, ROW, red, EXACT);
        PIXEL(result, x + 5, ROW, (sepglow_color){0, glow_at(5), 0, glow_at(5)}, BLURRED);
    }
    png(result);
    OK(sepglow_headless_redraw(headless, (const float[]){1, 1, 0}, result, error));
    PIXEL(result, EDGE + 4, ROW, red, EXACT);
    PIXEL(result, EDGE + 5, ROW, clear, EXACT);
    sepglow_image_free(result);
}

int main(void)
{
    error = before_a_fence(sizeof *error);
    error->message[0] = '\0';
    REQUIRE(strncmp(sepglow_version(), "1.", 2) == 0);
    sepglow_headless *headless;
    OK(sepglow_headless_create(&headless, error));
    core(headless);
    scenes(headless);
    sepglow_headless_destroy(headless);
    return EXIT_SUCCESS;
}
