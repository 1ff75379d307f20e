#include "styled.h"

#include "cpu_rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static sepglow_style *styles[4096];
static int style_count;

static void destroy_styles(void)
{
    while (style_count > 0)
        sepglow_style_destroy(styles[--style_count]);
}

sepglow_style *parsed(const char *text)
{
    REQUIRE(style_count < COUNT(styles), "too many styles");
    if (style_count == 0)
        atexit(destroy_styles);
    OK(sepglow_style_parse(text, strlen(text), &styles[style_count], &error));
    return styles[style_count++];
}

sepglow_stack *new_stack(void)
{
    sepglow_stack *stack;
    OK(sepglow_stack_create(the.context, &stack, &error));
    return stack;
}

sepglow_stack *stacked(const sepglow_style *style, const sepglow_sprite *sprite)
{
    sepglow_stack *stack = new_stack();
    OK(sepglow_stack_bake(the.context, style, sprite, &stack, 1, &error));
    return stack;
}

const char *built_in_name(int index)
{
    static const char *const names[BUILT_IN_COUNT] = {"candy",   "glass",       "gold", "ice",
                                                      "logo",    "long-shadow", "neon", "pixel",
                                                      "sticker", "stone"};
    return names[index];
}

sepglow_style *built_in(const char *name, const char *more)
{
    char path[4096], text[4096];
    const char *top = getenv("srcdir");
    snprintf(path, sizeof path, "%s/src/styles/%s.style", top ? top : ".", name);
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot open %s", path);
    size_t length = fread(text, 1, sizeof text / 2, file);
    fclose(file);
    snprintf(text + length, sizeof text - length, "\n%s", more);
    return parsed(text);
}

float number_of(const sepglow_style *style, const char *option)
{
    sepglow_style_option found;
    OK(sepglow_style_get(style, 0, option, &found, sizeof found, &error));
    return found.numbers[0];
}

void set_option(sepglow_style *style, size_t layer, const char *name, const char *value)
{
    OK(sepglow_style_set(style, layer, name, value, &error));
}

picture glassy_disc(void)
{
    picture p = disc(40, 20);
    for (int y = 0; y < p.height; y++) {
        for (int x = 0; x < p.width; x++) {
            uint8_t *at = pixel(p, x, y);
            at[0] = (uint8_t)(6 * x);
            at[1] = (uint8_t)(6 * y);
            at[3] = x < 20 ? at[3] : (uint8_t)(at[3] * 0.6);
        }
    }
    return p;
}

sepglow_rect window_of(const sepglow_style *style, int width, int height)
{
    sepglow_rect b;
    OK(sepglow_style_bounds(style, width, height, &b, &error));
    return (sepglow_rect){b.x - STYLED_PAD, b.y - STYLED_PAD, b.width + 2 * STYLED_PAD,
                          b.height + 2 * STYLED_PAD};
}

picture on_cpu(const sepglow_style *style, picture source)
{
    sepglow_rect window = window_of(style, source.width, source.height);
    picture result = new_picture(window.width, window.height);
    sepglow_pixels in = pixels_of(source), out = pixels_of(result);
    out.premultiplied = 1;
    OK(sepglow_style_render(style, &in, window.x, window.y, &out, &error));
    return result;
}

sepglow_stack_item stack_item(const sepglow_style *style, sepglow_stack *stack, picture source)
{
    sepglow_rect window = window_of(style, source.width, source.height);
    INIT(stack_item, item);
    item.stack = stack;
    item.style = style;
    item.transform[0] = item.transform[3] = number_of(style, "scale");
    item.transform[4] = (float)-window.x;
    item.transform[5] = (float)-window.y;
    return item;
}

picture of_mask(const sepglow_style *style, const sepglow_mask *mask, picture source)
{
    sepglow_rect window = window_of(style, source.width, source.height);
    INIT(item, item);
    item.mask = mask;
    memcpy(item.transform, stack_item(style, NULL, source).transform, sizeof item.transform);
    return draw_items(&item, 1, window.width, window.height);
}

picture by_baking(const sepglow_style *style, picture source)
{
    sepglow_sprite sprite = upload(source);
    sepglow_mask *mask = new_mask();
    OK(sepglow_bake_style(the.context, style, &sprite, &mask, 1, &error));
    glDeleteTextures(1, &sprite.texture);
    return of_mask(style, mask, source);
}

picture by_flattening(const sepglow_style *style, sepglow_stack *stack, picture source)
{
    sepglow_mask *mask = new_mask();
    OK(sepglow_stack_flatten(the.context, style, &stack, &mask, 1, &error));
    return of_mask(style, mask, source);
}

picture draw_stacks(const sepglow_stack_item *items, size_t count, int width, int height)
{
    OK(sepglow_stack_prepare(the.context, items, count, &error));
    canvas c = open_canvas(width, height);
    OK(sepglow_stack_draw(the.context, &c.target, items, count, &error));
    return close_canvas(&c);
}

picture by_drawing(const sepglow_style *style, sepglow_stack *stack, picture source)
{
    sepglow_rect window = window_of(style, source.width, source.height);
    sepglow_stack_item item = stack_item(style, stack, source);
    return draw_stacks(&item, 1, window.width, window.height);
}

/* How far a value lies outside those of the 3 x 3 pixels around x, y. */
static int distance_from_neighbours(int value, picture p, int x, int y, int channel)
{
    int low = 255, high = 0;
    for (int n = 0; n < 9; n++) {
        int near = pixel(p, x - 1 + n % 3, y - 1 + n / 3)[channel];
        low = near < low ? near : low;
        high = near > high ? near : high;
    }
    return value < low ? low - value : value > high ? value - high : 0;
}

void assert_agree(picture gpu, picture cpu, const char *what, int line)
{
    ck_assert(gpu.width == cpu.width && gpu.height == cpu.height);
    picture around = padded(cpu, 1);
    double sum = 0, count = 0;
    for (int y = 0; y < gpu.height; y++) {
        for (int x = 0; x < 4 * gpu.width; x++) {
            const uint8_t *a = pixel(gpu, x / 4, y), *b = pixel(cpu, x / 4, y);
            int off = distance_from_neighbours(a[x % 4], around, x / 4 + 1, y + 1, x % 4);
            REQUIRE(off <= 64, "line %d, '%s': off by %d at %d, %d", line, what, off, x / 4, y);
            sum += abs(a[x % 4] - b[x % 4]);
            count += a[3] || b[3];
        }
    }
    REQUIRE(count > 0 && sum / count <= 2, "line %d, '%s': the mean difference is %g", line, what,
            sum / count);
}

void assert_pixel(const uint8_t *found, uint32_t rgba, int slack, int line)
{
    for (int c = 0; c < 4; c++)
        REQUIRE(abs(found[c] - (int)(rgba >> (24 - 8 * c) & 255)) <= slack,
                "line %d: the pixel is %02x%02x%02x%02x, and not %08x", line, found[0], found[1],
                found[2], found[3], (unsigned)rgba);
}
