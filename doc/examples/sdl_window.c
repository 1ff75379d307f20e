/*
 * sepglow inside SDL2's own renderer. SDL draws the scene and owns the textures; sepglow adds
 * hundreds of turning sprites in one draw call, each with a breathing glow of its own colour, and
 * a wider outline on the one under the pointer. They are baked once, for every zoom. A list
 * scrolls in one corner, and its icons are clipped as SDL's own rows are.
 *
 * The wheel zooms, Space pauses, Escape quits. The title shows the frame time.
 */
#include <SDL.h>
#include <sepglow/sepglow.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 600, SIDE = 32, KINDS = 4, SPRITES = 300, BAR = 24, ROW = 40 };

static const SDL_Color sky = {14, 16, 34, 255}, tower = {30, 34, 62, 255},
                       bar = {240, 170, 40, 255}, panel = {60, 66, 110, 255};
static const SDL_Rect list = {800, 24, 136, 4 * ROW};

typedef struct demo {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    sepglow_context *context;
    sepglow_error error;
    sepglow_sprite frames[KINDS];
    sepglow_mask *masks[KINDS];
    sepglow_paint paints[SPRITES], icon_paint;
    sepglow_item items[SPRITES];
    uint64_t draw_calls; /* for the sprites, in the last frame */
    int paused;
    double time, zoom, frame_ms;
    SDL_Point pointer;
} demo;

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    void *address = SDL_GL_GetProcAddress(name);
    sepglow_proc proc;
    SDL_memcpy(&proc, &address, sizeof proc);
    return proc;
}

/* This program links no GL, and includes no GL header. */
enum { GL_VIEWPORT = 0x0BA2, GL_TEXTURE_BINDING_2D = 0x8069 };

static void glGetIntegerv(unsigned name, int *values)
{
    ((void (*)(unsigned, int *))load_gl(NULL, "glGetIntegerv"))(name, values);
}

static int sdl_failed(demo *d)
{
    SDL_strlcpy(d->error.message, SDL_GetError(), sizeof d->error.message);
    return 1;
}

/* Stars of three to six points, side by side with no gutter. */
static int make_atlas(demo *d)
{
    static const Uint32 colors[KINDS] = {0xff6080, 0xffd050, 0x60d0ff, 0xd0a0ff};
    static Uint32 pixels[SIDE][KINDS * SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < KINDS * SIDE; x++) {
            int kind = x / SIDE;
            double u = x % SIDE - 15.5, v = y - 15.5;
            double cover =
                11 + 4 * SDL_cos((3 + kind) * SDL_atan2(u, -v)) - SDL_sqrt(u * u + v * v);
            pixels[y][x] = (Uint32)(255 * SDL_max(0, SDL_min(cover, 1))) << 24 | colors[kind];
        }
    }
    d->atlas = SDL_CreateTexture(d->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                 KINDS * SIDE, SIDE);
    if (!d->atlas || SDL_UpdateTexture(d->atlas, NULL, pixels, sizeof pixels[0]) ||
        SDL_SetTextureBlendMode(d->atlas, SDL_BLENDMODE_BLEND) ||
        SDL_GL_BindTexture(d->atlas, NULL, NULL))
        return sdl_failed(d);

    /* SDL does not tell a texture's GL name, but the GL does while it is bound. */
    int name = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    SDL_GL_UnbindTexture(d->atlas);
    for (int i = 0; i < KINDS; i++) {
        sepglow_sprite *frame = &d->frames[i];
        sepglow_sprite_init(frame, sizeof *frame);
        frame->texture = (uint32_t)name;
        frame->texture_width = KINDS * SIDE;
        frame->texture_height = frame->width = frame->height = SIDE;
        frame->x = i * SIDE;
        frame->filter = SEPGLOW_FILTER_MIPMAP;
        frame->channels = SEPGLOW_CHANNELS_BGRA; /* how SDL's GLES2 renderer stores ARGB8888 */
    }
    return 0;
}

/* Kept sprites with mipmaps stay steady as they shrink, and a live stroke crisp as they grow. */
static int bake(demo *d)
{
    sepglow_recipe recipe;
    sepglow_recipe_init(&recipe, sizeof recipe);
    recipe.keep_sprite = recipe.glow = recipe.stroke = recipe.stroke_live = 1;
    recipe.glow_radius = 14;
    recipe.stroke_width = 4;
    return sepglow_bake(d->context, &recipe, d->frames, d->masks, KINDS, &d->error) != SEPGLOW_OK;
}

static sepglow_color rainbow(double angle)
{
    return (sepglow_color){(float)(0.5 + SDL_cos(angle)), (float)(0.5 + SDL_cos(angle - 2.1)),
                           (float)(0.5 + SDL_cos(angle + 2.1)), 1}; /* sepglow clamps these */
}

static int start(demo *d)
{
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &d->window, &d->renderer))
        return sdl_failed(d);
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load_gl;
    if (sepglow_create(&desc, &d->context, &d->error) || make_atlas(d))
        return 1;
    for (int i = 0; i < KINDS; i++)
        if (sepglow_mask_create(d->context, &d->masks[i], &d->error))
            return 1;
    for (int i = 0; i < SPRITES; i++) {
        sepglow_paint_init(&d->paints[i], sizeof d->paints[i]);
        d->paints[i].glow_color = rainbow(i);
        d->paints[i].glow_strength = 3.5f;
    }
    sepglow_paint_init(&d->icon_paint, sizeof d->icon_paint);
    d->icon_paint.glow_color = (sepglow_color){0.2f, 1, 0.4f, 1};
    d->icon_paint.glow_strength = 3.5f;
    d->icon_paint.stroke_width = 1.5f;
    return bake(d);
}

/* The centre of a sprite on screen. The last stays in the middle, on top. */
static SDL_FPoint place(const demo *d, int i)
{
    double far = SDL_sqrt(1 - (i + 1.0) / SPRITES), angle = i * 2.4 + d->time * (0.5 - 0.4 * far);
    return (SDL_FPoint){(float)(WIDTH * (0.5 + 0.46 * d->zoom * far * SDL_cos(angle))),
                        (float)(HEIGHT * (0.5 + 0.44 * d->zoom * far * SDL_sin(angle)))};
}

static void update_sprite(demo *d, int i)
{
    SDL_FPoint at = place(d, i);
    double angle = d->time * (i % 5 - 2) / 2;
    float c = (float)(d->zoom * SDL_cos(angle)), s = (float)(d->zoom * SDL_sin(angle));
    const float transform[6] = {c, s, -s, c, at.x - (c - s) * SIDE / 2, at.y - (s + c) * SIDE / 2};
    sepglow_item *item = &d->items[i];
    sepglow_item_init(item, sizeof *item);
    SDL_memcpy(item->transform, transform, sizeof transform);
    item->mask = d->masks[i % KINDS];
    item->paint = &d->paints[i];
    item->intensity = sepglow_breathe(d->time + i * 0.37, 2, SEPGLOW_CURVE_SMOOTH, 0.3f, 1);

    float x = at.x - (float)d->pointer.x, y = at.y - (float)d->pointer.y;
    int hovered = SDL_sqrtf(x * x + y * y) < 14 * d->zoom;
    d->paints[i].stroke_width = hovered ? 4 : 1.5f;
    d->paints[i].stroke_color = hovered ? (sepglow_color){1, 1, 1, 1} : (sepglow_color){0, 0, 0, 1};
}

static uint64_t total_draw_calls(const demo *d)
{
    sepglow_stats stats;
    sepglow_get_stats(d->context, &stats, sizeof stats);
    return stats.draw_calls;
}

/* Sets a target for the coordinates that SDL draws in now, and sends SDL's queue to the GL. */
static void follow_sdl(SDL_Renderer *renderer, sepglow_target *target)
{
    /* SDL gives the GL its viewport and clip rectangle only when it draws: here, out of sight. */
    SDL_RenderDrawPoint(renderer, -8, -8);
    SDL_RenderFlush(renderer);
    int view[4];
    float scale_x, scale_y; /* from the logical size */
    glGetIntegerv(GL_VIEWPORT, view);
    SDL_RenderGetScale(renderer, &scale_x, &scale_y);

    uint32_t origin =
        SDL_GetRenderTarget(renderer) ? SEPGLOW_ORIGIN_TEXTURE : SEPGLOW_ORIGIN_WINDOW;
    sepglow_target_init(target, sizeof *target);
    sepglow_target_pixels(target, view[2], view[3], origin);
    target->viewport = (sepglow_rect){view[0], view[1], view[2], view[3]};
    target->matrix[0] *= scale_x;
    target->matrix[5] *= scale_y;
}

static int draw_items(demo *d, const sepglow_item *items, size_t count)
{
    sepglow_target target;
    follow_sdl(d->renderer, &target);
    return sepglow_draw(d->context, &target, items, count, &d->error) != SEPGLOW_OK;
}

static int draw_sprites(demo *d)
{
    for (int i = 0; i < SPRITES; i++)
        update_sprite(d, i);
    uint64_t before = total_draw_calls(d);
    int failed = draw_items(d, d->items, SPRITES);
    d->draw_calls = total_draw_calls(d) - before;
    return failed;
}

static void fill(const demo *d, SDL_Color color, SDL_Rect rect)
{
    SDL_SetRenderDrawColor(d->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRect(d->renderer, &rect);
}

static int draw_list(demo *d)
{
    enum { SHOWN = 6 }; /* with the rows that are partly out, and those whose glow reaches in */
    int scrolled = ROW + ROW / 2 + (int)(20 * d->time), first = scrolled / ROW - 1;
    sepglow_item icons[SHOWN];
    fill(d, tower, list);
    SDL_RenderSetClipRect(d->renderer, &list);
    for (int i = 0; i < SHOWN; i++) {
        int row = first + i, y = list.y + row * ROW - scrolled;
        sepglow_item_init(&icons[i], sizeof icons[i]);
        icons[i].mask = d->masks[row % KINDS];
        icons[i].paint = &d->icon_paint;
        icons[i].transform[4] = (float)(list.x + 4);
        icons[i].transform[5] = (float)(y + 4);
    }
    int failed = draw_items(d, icons, SHOWN);
    for (int i = 0; i < SHOWN; i++)
        fill(d, panel, (SDL_Rect){list.x + 56, (int)icons[i].transform[5] + 8, 72, 16});
    SDL_RenderSetClipRect(d->renderer, NULL);
    return failed;
}

static int draw_frame(demo *d)
{
    fill(d, sky, (SDL_Rect){0, 0, WIDTH, HEIGHT});
    for (int i = 0; i < 16; i++)
        fill(d, tower, (SDL_Rect){i * 60 + 4, HEIGHT - 80 - i * 67 % 190, 52, HEIGHT});
    if (draw_sprites(d) || draw_list(d))
        return 1;
    /* SDL carries on with the state that it remembers: a legend, and a bar of the frame time. */
    SDL_RenderCopy(d->renderer, d->atlas, NULL, &(SDL_Rect){0, 0, KINDS * SIDE, SIDE});
    fill(d, bar, (SDL_Rect){0, SIDE + 4, BAR + (int)(4 * d->frame_ms), 8});
    return 0;
}

/* Returns 0 to quit. */
static int handle_events(demo *d)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return 0;
        if (event.type == SDL_MOUSEMOTION)
            d->pointer = (SDL_Point){event.motion.x, event.motion.y};
        d->paused ^= key == SDLK_SPACE;
        if (event.type == SDL_MOUSEWHEEL)
            d->zoom = SDL_max(0.25, SDL_min(d->zoom * SDL_pow(2, event.wheel.y / 4.0), 4));
    }
    return 1;
}

static int play(demo *d)
{
    while (handle_events(d)) {
        Uint64 begin = SDL_GetPerformanceCounter();
        if (draw_frame(d))
            return 1;
        SDL_RenderPresent(d->renderer);
        double seconds =
            (double)(SDL_GetPerformanceCounter() - begin) / (double)SDL_GetPerformanceFrequency();
        d->time += d->paused ? 0 : seconds;
        d->frame_ms += (1000 * seconds - d->frame_ms) / 10;

        char title[100];
        SDL_snprintf(title, sizeof title, "sepglow: zoom %.2f, draw calls %d, %.1f ms a frame",
                     d->zoom, (int)d->draw_calls, d->frame_ms);
        SDL_SetWindowTitle(d->window, title);
    }
    return 0;
}

int main(void)
{
    static demo d = {.zoom = 1};
    int failed = start(&d) || play(&d);
    if (failed)
        fprintf(stderr, "%s\n", d.error.message);
    sepglow_destroy(d.context);
    if (d.renderer)
        SDL_DestroyRenderer(d.renderer);
    SDL_Quit();
    return failed;
}
