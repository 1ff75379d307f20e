/* The playground's C side: one sprite, recipe and paint, behind calls that take only numbers. */
#include <sepglow/sepglow.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

void *emscripten_webgl_get_proc_address(const char *name);

int EXPORT(web_start)(uint32_t flags);
void EXPORT(web_sprite)(uint32_t texture, int width, int height, uint32_t premultiplied);
void EXPORT(web_reset)(void);
int EXPORT(web_set)(const char *name, float value, float g, float b, float a);
int EXPORT(web_margin)(void);
int EXPORT(web_bake)(void);
int EXPORT(web_draw)(int width, int height, float x, float y, float intensity);
float EXPORT(web_breathe)(double seconds);
const char *EXPORT(web_error)(void);

static sepglow_context *context;
static sepglow_mask *mask;
static sepglow_sprite sprite;
static sepglow_recipe recipe;
static sepglow_paint paint;
static sepglow_error error;

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    void *address = emscripten_webgl_get_proc_address(name);
    sepglow_proc proc;
    memcpy(&proc, &address, sizeof proc);
    return proc;
}

/* Called again after the WebGL context was lost, when the old objects are already gone. */
int web_start(uint32_t flags)
{
    sepglow_abandon(context);
    sepglow_sprite_init(&sprite, sizeof sprite);
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.flags = flags;
    desc.get_proc_address = load_gl;
    return sepglow_create(&desc, &context, &error) || sepglow_mask_create(context, &mask, &error);
}

void web_sprite(uint32_t texture, int width, int height, uint32_t premultiplied)
{
    sprite.texture = texture;
    sprite.texture_width = sprite.width = width;
    sprite.texture_height = sprite.height = height;
    sprite.premultiplied = premultiplied;
}

void web_reset(void)
{
    sepglow_recipe_init(&recipe, sizeof recipe);
    sepglow_paint_init(&paint, sizeof paint);
    sprite.filter = SEPGLOW_FILTER_LINEAR;
}

/* Sets a field by its name in C, such as "recipe.glow". Only a colour uses all four numbers. */
int web_set(const char *name, float value, float g, float b, float a)
{
#define WHOLE(field)                                                                               \
    {                                                                                              \
#field, &(field), NULL, NULL                                                               \
    }
#define REAL(field)                                                                                \
    {                                                                                              \
#field, NULL, &(field), NULL                                                               \
    }
#define COLOR(field)                                                                               \
    {                                                                                              \
#field, NULL, NULL, &(field)                                                               \
    }
    static const struct {
        const char *name;
        uint32_t *whole;
        float *real;
        sepglow_color *color;
    } fields[] = {
        WHOLE(sprite.filter),
        WHOLE(recipe.method),
        REAL(recipe.resolution),
        REAL(recipe.threshold),
        WHOLE(recipe.glow),
        WHOLE(recipe.glow_kernel),
        REAL(recipe.glow_radius),
        REAL(recipe.glow_spread),
        WHOLE(recipe.stroke),
        WHOLE(recipe.stroke_shape),
        WHOLE(recipe.stroke_position),
        REAL(recipe.stroke_width),
        WHOLE(recipe.stroke_hollow),
        WHOLE(recipe.inner_glow),
        REAL(recipe.inner_glow_radius),
        WHOLE(paint.sprite_mode),
        COLOR(paint.glow_color),
        REAL(paint.glow_strength),
        REAL(paint.glow_additive),
        REAL(paint.glow_offset_x),
        REAL(paint.glow_offset_y),
        COLOR(paint.stroke_color),
        COLOR(paint.inner_glow_color),
        REAL(paint.inner_glow_strength),
    };
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        if (strcmp(name, fields[i].name) != 0)
            continue;
        if (fields[i].whole)
            *fields[i].whole = (uint32_t)value;
        else if (fields[i].real)
            *fields[i].real = value;
        else
            *fields[i].color = (sepglow_color){value, g, b, a};
        return 0;
    }
    error = (sepglow_error){"no such field"};
    return 1;
}

/* The largest reach, as `sepglow render` pads by default. Negative after a failure. */
int web_margin(void)
{
    sepglow_rect b;
    if (sepglow_bounds(&recipe, &paint, 1, 1, &b, &error))
        return -1;
    int across = -b.x > b.x + b.width - 1 ? -b.x : b.x + b.width - 1;
    int down = -b.y > b.y + b.height - 1 ? -b.y : b.y + b.height - 1;
    return across > down ? across : down;
}

int web_bake(void)
{
    return sepglow_bake(context, &recipe, &sprite, &mask, 1, &error);
}

/* Draws at the recipe's resolution, with the frame's corner at pixel x, y. */
int web_draw(int width, int height, float x, float y, float intensity)
{
    sepglow_target target;
    sepglow_target_init(&target, sizeof target);
    sepglow_target_pixels(&target, width, height, SEPGLOW_ORIGIN_WINDOW);
    sepglow_item item;
    sepglow_item_init(&item, sizeof item);
    item.mask = mask;
    item.paint = &paint;
    item.intensity = intensity;
    item.transform[0] = item.transform[3] = recipe.resolution;
    item.transform[4] = x;
    item.transform[5] = y;
    return sepglow_draw(context, &target, &item, 1, &error);
}

float web_breathe(double seconds)
{
    return sepglow_breathe(seconds, SEPGLOW_CLASSIC_PERIOD, SEPGLOW_CURVE_CLASSIC, 0, 1);
}

const char *web_error(void)
{
    return error.message;
}
