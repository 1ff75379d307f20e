/*
 * sepglow inside SDL3's own renderer: three gems with a breathing glow, and an outline on the one
 * under the pointer. SDL draws before and after them, and owns the texture. Escape quits.
 */
#define SDL_MAIN_USE_CALLBACKS
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <sepglow/sepglow.h>

enum { WIDTH = 640, HEIGHT = 360, SIDE = 96, GEMS = 3 };

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *gem;
static sepglow_context *context;
static sepglow_mask *plain, *hovered;
static sepglow_error error;

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    return SDL_GL_GetProcAddress(name);
}

static SDL_AppResult fail(const char *message)
{
    SDL_Log("%s", message);
    return SDL_APP_FAILURE;
}

static bool make_gem(void)
{
    static SDL_Color pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int inside = SIDE - SDL_abs(2 * x + 1 - SIDE) - SDL_abs(2 * y + 1 - SIDE);
            Uint8 alpha = (Uint8)SDL_clamp(128 + 64 * inside, 0, 255);
            pixels[y][x] = (SDL_Color){y < SIDE / 2 ? 255 : 200, x < SIDE / 2 ? 90 : 40, 90, alpha};
        }
    }
    /* Of SDL's formats, this is the one that a shader reads as red, green, blue and alpha. */
    gem = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    return gem && SDL_UpdateTexture(gem, NULL, pixels, sizeof pixels[0]);
}

static bool bake(void)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = (uint32_t)SDL_GetNumberProperty(SDL_GetTextureProperties(gem),
                                                     SDL_PROP_TEXTURE_OPENGLES2_TEXTURE_NUMBER, 0);
    sprite.texture_width = sprite.texture_height = sprite.width = sprite.height = SIDE;

    sepglow_recipe glow;
    sepglow_recipe_init(&glow, sizeof glow);
    glow.glow = 1;
    glow.glow_radius = 40;
    sepglow_recipe outlined = glow;
    outlined.stroke = 1;
    outlined.stroke_width = 5;
    return !sepglow_mask_create(context, &plain, &error) &&
           !sepglow_mask_create(context, &hovered, &error) &&
           !sepglow_bake(context, &glow, &sprite, &plain, 1, &error) &&
           !sepglow_bake(context, &outlined, &sprite, &hovered, 1, &error);
}

static bool draw_gems(void)
{
    sepglow_paint paint;
    sepglow_paint_init(&paint, sizeof paint);
    paint.glow_color = (sepglow_color){0.2f, 1, 0.6f, 1};
    paint.stroke_color = (sepglow_color){1, 1, 1, 1};

    SDL_FPoint pointer;
    SDL_GetMouseState(&pointer.x, &pointer.y);
    double time = (double)SDL_GetTicks() / 1000;
    sepglow_item items[GEMS];
    for (int i = 0; i < GEMS; i++) {
        SDL_FRect box = {(float)(112 + 160 * i), (HEIGHT - SIDE) / 2.0f, SIDE, SIDE};
        sepglow_item_init(&items[i], sizeof items[i]);
        items[i].mask = SDL_PointInRectFloat(&pointer, &box) ? hovered : plain;
        items[i].paint = &paint;
        items[i].intensity = sepglow_breathe(time + i, 3, SEPGLOW_CURVE_SMOOTH, 0.5f, 1);
        items[i].transform[4] = box.x;
        items[i].transform[5] = box.y;
    }

    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, WIDTH, HEIGHT, SEPGLOW_ORIGIN_WINDOW);
    SDL_FlushRenderer(renderer); /* SDL queues its drawing, and that must come first */
    return !sepglow_draw(context, &target, items, GEMS, &error);
}

SDL_AppResult SDL_AppInit(void **state, int argc, char **argv)
{
    (void)state, (void)argc, (void)argv;
    /* Left to itself, SDL may choose Direct3D, Metal or Vulkan. */
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengles2", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("sepglow in SDL3", WIDTH, HEIGHT, 0, &window, &renderer) ||
        !make_gem())
        return fail(SDL_GetError());

    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load_gl;
    if (sepglow_create(&desc, &context, &error) || !bake())
        return fail(error.message);
    return SDL_APP_CONTINUE;
}

SDL_AppResult SDL_AppIterate(void *state)
{
    (void)state;
    SDL_SetRenderDrawColor(renderer, 14, 16, 34, 255);
    SDL_RenderClear(renderer);
    if (!draw_gems())
        return fail(error.message);
    SDL_RenderTexture(renderer, gem, NULL, &(SDL_FRect){8, 8, 32, 32});
    SDL_SetRenderDrawColor(renderer, 240, 170, 40, 255);
    SDL_RenderDebugText(renderer, 48, 20, "Point at a gem");
    SDL_RenderPresent(renderer);
    return SDL_APP_CONTINUE;
}

SDL_AppResult SDL_AppEvent(void *state, SDL_Event *event)
{
    (void)state;
    bool escape = event->type == SDL_EVENT_KEY_DOWN && event->key.key == SDLK_ESCAPE;
    return escape || event->type == SDL_EVENT_QUIT ? SDL_APP_SUCCESS : SDL_APP_CONTINUE;
}

void SDL_AppQuit(void *state, SDL_AppResult result)
{
    (void)state, (void)result;
    sepglow_destroy(context);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
}
