/*
 * With the manual's follow_sdl(), sepglow draws a sprite where SDL itself does: with a logical
 * size, a viewport, a clip rectangle and a render target. Usage: sdl_places opengl|opengles2
 */
int example_main(void);
#undef main
#define main example_main
#include "../../doc/examples/sdl_window.c" // NOLINT(bugprone-suspicious-include)
#undef main

enum { ACROSS = 300, DOWN = 200, FLAG = 40 };
enum { LOGICAL = 1, VIEWPORT = 2, CLIP = 4, TARGET = 8, CASES = 16 };

typedef Uint8 picture[DOWN][ACROSS][4];

/* Four colours in a square, so that every flip shows. */
static SDL_Texture *make_flag(SDL_Renderer *renderer, sepglow_sprite *sprite)
{
    static const Uint8 colors[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 255}},
                                          {{0, 0, 255, 255}, {255, 255, 0, 255}}};
    Uint8 pixels[FLAG][FLAG][4];
    for (int y = 0; y < FLAG; y++)
        for (int x = 0; x < FLAG; x++)
            SDL_memcpy(pixels[y][x], colors[2 * y / FLAG][2 * x / FLAG], 4);
    SDL_Texture *flag =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, FLAG, FLAG);
    int name = 0;
    SDL_UpdateTexture(flag, NULL, pixels, sizeof pixels[0]);
    SDL_GL_BindTexture(flag, NULL, NULL);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    SDL_GL_UnbindTexture(flag);
    sepglow_sprite_init(sprite, sizeof *sprite);
    sprite->texture = (uint32_t)name;
    sprite->texture_width = sprite->texture_height = sprite->width = sprite->height = FLAG;
    sprite->filter = SEPGLOW_FILTER_NEAREST;
    return flag;
}

/* Draws the flag with sepglow if there is an item, and otherwise with SDL. */
static int shoot(demo *d, int settings, const sepglow_item *item, picture out)
{
    SDL_Renderer *r = d->renderer;
    SDL_Texture *target =
        SDL_CreateTexture(r, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, 240, 160);
    fill(d, sky, (SDL_Rect){0, 0, ACROSS, DOWN});
    SDL_SetRenderTarget(r, settings & TARGET ? target : NULL);
    SDL_RenderClear(r);
    if (settings & LOGICAL)
        SDL_RenderSetLogicalSize(r, 80, 80); /* with bars at the sides */
    if (settings & VIEWPORT)
        SDL_RenderSetViewport(r, &(SDL_Rect){12, 4, 60, 70});
    if (settings & CLIP)
        SDL_RenderSetClipRect(r, &(SDL_Rect){16, 0, 60, 36});
    int failed = item ? draw_items(d, item, 1)
                      : SDL_RenderCopy(r, d->atlas, NULL, &(SDL_Rect){10, 6, FLAG, FLAG});
    fill(d, bar, (SDL_Rect){20, 2, 4, 2}); /* SDL goes on */

    SDL_RenderSetClipRect(r, NULL);
    SDL_RenderSetLogicalSize(r, 0, 0);
    SDL_RenderSetViewport(r, NULL);
    SDL_SetRenderTarget(r, NULL);
    if (settings & TARGET)
        SDL_RenderCopy(r, target, NULL, &(SDL_Rect){0, 0, 240, 160});
    failed |= SDL_RenderReadPixels(r, NULL, SDL_PIXELFORMAT_RGBA32, out, 4 * ACROSS);
    SDL_DestroyTexture(target);
    return failed;
}

static int count_red(picture pixels)
{
    int count = 0;
    for (int y = 0; y < DOWN; y++)
        for (int x = 0; x < ACROSS; x++)
            count += pixels[y][x][0] == 255 && pixels[y][x][1] == 0;
    return count;
}

int main(int argc, char **argv)
{
    static demo d;
    static picture ours, theirs;
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load_gl;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, argv[argc - 1]);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(ACROSS, DOWN, 0, &d.window, &d.renderer) ||
        sepglow_create(&desc, &d.context, &d.error)) {
        printf("no renderer: %s %s\n", SDL_GetError(), d.error.message);
        return 1;
    }
    sepglow_sprite sprite;
    sepglow_item item;
    d.atlas = make_flag(d.renderer, &sprite);
    sepglow_item_init(&item, sizeof item);
    item.sprite = &sprite;
    item.transform[4] = 10;
    item.transform[5] = 6;

    int failures = 0;
    for (int settings = 0; settings < CASES; settings++) {
        int failed = shoot(&d, settings, &item, ours) || shoot(&d, settings, NULL, theirs) ||
                     count_red(ours) < 14 * 20 || SDL_memcmp(ours, theirs, sizeof ours) != 0;
        printf("%s%s%s%s%s\n", failed ? "not ok" : "ok", settings & LOGICAL ? " logical" : "",
               settings & VIEWPORT ? " viewport" : "", settings & CLIP ? " clip" : "",
               settings & TARGET ? " target" : "");
        failures += failed;
    }
    sepglow_destroy(d.context);
    SDL_DestroyRenderer(d.renderer);
    SDL_Quit();
    return failures != 0;
}
