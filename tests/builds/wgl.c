/*
 * Usage: wgl legacy|core WIDTH HEIGHT IN.rgba OUT.rgba
 * Draws a sprite with a glow and an outline in a window, and saves the window's rows, bottom first.
 */
#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>
#include <sepglow/sepglow.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RADIUS = 24, LARGEST = 512 };

static sepglow_error error;
static uint8_t pixels[4 * LARGEST * LARGEST];

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    PROC proc = wglGetProcAddress(name);
    if ((INT_PTR)proc >= -1 && (INT_PTR)proc <= 3) /* not every driver fails with NULL */
        proc = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return (sepglow_proc)proc;
}

static void require(int line, int holds)
{
    if (holds)
        return;
    fprintf(stderr, "wgl.c:%d failed. %s\n", line, error.message);
    exit(EXIT_FAILURE);
}

#define REQUIRE(condition) require(__LINE__, (condition) != 0)

static void open_window(int width, int height, int core)
{
    WNDCLASSA kind = {.style = CS_OWNDC, .lpfnWndProc = DefWindowProcA, .lpszClassName = "wgl"};
    REQUIRE(RegisterClassA(&kind));
    HDC device = GetDC(CreateWindowA("wgl", "sepglow", WS_POPUP | WS_VISIBLE, 0, 0, width, height,
                                     NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .cColorBits = 24,
    };
    REQUIRE(SetPixelFormat(device, ChoosePixelFormat(device, &format), &format));
    REQUIRE(wglMakeCurrent(device, wglCreateContext(device)));
    if (!core)
        return;
    const int version[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB, 3, 0};
    PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)load_gl(NULL, "wglCreateContextAttribsARB");
    REQUIRE(create && wglMakeCurrent(device, create(device, NULL, version)));
    REQUIRE(strstr((const char *)glGetString(GL_VERSION), "Core"));
}

static void draw(sepglow_context *context, int width, int height)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    glGenTextures(1, &sprite.texture);
    glBindTexture(GL_TEXTURE_2D, sprite.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.glow = recipe.stroke = 1;
    recipe.glow_radius = RADIUS;
    sepglow_mask *mask;
    REQUIRE(!sepglow_mask_create(context, &mask, &error));
    REQUIRE(!sepglow_bake(context, &recipe, &sprite, &mask, 1, &error));

    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.glow_color = (sepglow_color){1, 0.8f, 0, 1};
    sepglow_item items[2];
    for (int i = 0; i < 2; i++)
        sepglow_item_init(&items[i], sizeof items[i]);
    items[0].mask = mask;
    items[0].paint = &paint;
    items[0].transform[4] = items[0].transform[5] = RADIUS;
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width + 2 * RADIUS, height + 2 * RADIUS, SEPGLOW_ORIGIN_WINDOW);
    glClearColor(0, 0, 0.4f, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    /* The second item is empty. Its index is printed with %zu, which an old C runtime lacks. */
    REQUIRE(sepglow_draw(context, &target, items, 2, &error) && strstr(error.message, "items[1]"));
    REQUIRE(!sepglow_draw(context, &target, items, 1, &error));
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 6);
    int width = (int)strtol(argv[2], NULL, 10), height = (int)strtol(argv[3], NULL, 10);
    int columns = width + 2 * RADIUS, rows = height + 2 * RADIUS;
    REQUIRE(columns <= LARGEST && rows <= LARGEST);
    FILE *in = fopen(argv[4], "rb"), *out = fopen(argv[5], "wb");
    REQUIRE(in && out && fread(pixels, 4 * (size_t)(width * height), 1, in));
    open_window(columns, rows, strcmp(argv[1], "core") == 0);

    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load_gl;
    sepglow_context *context;
    REQUIRE(!sepglow_create(&desc, &context, &error));
    draw(context, width, height);
    sepglow_destroy(context);

    glReadPixels(0, 0, columns, rows, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    REQUIRE(glGetError() == GL_NO_ERROR);
    REQUIRE(fwrite(pixels, 4 * (size_t)(columns * rows), 1, out));
    return fclose(in) || fclose(out);
}
