#include "cpu_rig.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

sepglow_style *style_of_lines(const char *format, ...)
{
    /* This keeps them in reach, so that they do not count as leaks. */
    static struct made_style {
        struct made_style *next;
        sepglow_style *style;
    } * made;
    char text[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (char *end = text; (end = strchr(end, ';')) != NULL;)
        *end = '\n';
    struct made_style *next = allocate(1, sizeof *next);
    next->next = made;
    made = next;
    sepglow_error error;
    REQUIRE(sepglow_style_parse(text, strlen(text), &made->style, &error) == SEPGLOW_OK,
            "%s, in\n%s", error.message, text);
    return made->style;
}

sepglow_pixels pixels_of(picture p)
{
    INIT(pixels, pixels);
    pixels.width = p.width;
    pixels.height = p.height;
    pixels.data = p.pixels;
    return pixels;
}

sepglow_rect style_bounds_of(const sepglow_style *style, picture sprite)
{
    sepglow_rect bounds;
    OK(sepglow_style_bounds(style, sprite.width, sprite.height, &bounds, &error));
    return bounds;
}

picture cpu_window(const sepglow_style *style, const sepglow_pixels *sprite, sepglow_rect window)
{
    picture got = new_picture(window.width, window.height);
    sepglow_pixels result = pixels_of(got);
    result.premultiplied = 1;
    OK(sepglow_style_render(style, sprite, window.x, window.y, &result, &error));
    return got;
}

picture cpu_picture(const sepglow_style *style, picture sprite)
{
    sepglow_pixels in = pixels_of(sprite);
    return cpu_window(style, &in, style_bounds_of(style, sprite));
}

bool has_shared_pictures(void)
{
    const char *data = getenv("SEPGLOW_TEST_DATA");
    return data && access(data, R_OK) == 0;
}

picture shared_picture(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.png", getenv("SEPGLOW_TEST_DATA"), name);
    INIT(image, image);
    OK(sepglow_png_load(path, &image, &error));
    picture p = padded((picture){image.width, image.height, image.pixels}, 0);
    sepglow_image_free(&image);
    return p;
}

static char random_text[4096];

/* Adds the line one time in `odds`, and says whether it did. */
__attribute__((format(printf, 2, 3))) static bool sometimes(int odds, const char *format, ...)
{
    if (random_below(odds) != 0)
        return false;
    size_t used = strlen(random_text);
    va_list values;
    va_start(values, format);
    vsnprintf(random_text + used, sizeof random_text - used, format, values);
    va_end(values);
    return true;
}

#define ONE_OF(...)                                                                                \
    ((const char *const[]){__VA_ARGS__}[random_below(COUNT(((const char *const[]){__VA_ARGS__})))])

static const char *some_color(void)
{
    return ONE_OF("#ff8000", "#20c0ff80", "#000000c0", "#ffffff", "#60ff4040");
}

static const char *some_ramp(void)
{
    return ONE_OF("gold, #ff000080", "30deg, navy, cyan 60%, white", "to bottom right, red, blue",
                  "90deg, #fff0 10%, purple 90%");
}

static const char *some_blend(void)
{
    return ONE_OF("normal", "multiply", "screen", "overlay", "add");
}

static void some_offset(int odds, const char *name, float most)
{
    float x = random_between(-most, most), y = random_between(-most, most);
    if (random_below(2))
        sometimes(odds, "%s %.2f,%.2f;", name, x, y);
    else
        sometimes(odds, "%s %d,%d;", name, (int)x, (int)y);
}

static void random_glow(void)
{
    sometimes(1, "glow %.1f;", random_between(0, 24));
    sometimes(2, "glow-color %s;", some_color());
    sometimes(2, "glow-strength %.1f;", random_between(0.5f, 4));
    sometimes(4, "glow-additive 0.5;glow-intensity 0.8;");
    sometimes(5, "glow-knockout 0.6;");
    sometimes(4, "glow-ramp %s;", some_ramp());
    some_offset(2, "glow-offset", 9);
    if (sometimes(8, "glow-kernel grid;"))
        return;
    sometimes(3, "glow-spread %.1f;", random_between(-3, 6));
    sometimes(2, "glow-source %s;", ONE_OF("stroke", "color"));
}

static void random_stroke(void)
{
    sometimes(1, "stroke %.2f;", random_between(0, 9));
    sometimes(2, "stroke-color %s;", some_color());
    sometimes(3, "stroke-position %s;", ONE_OF("center", "inside"));
    if (sometimes(4, "stroke-shape %s;", ONE_OF("ring12", "square", "diamond")))
        return;
    sometimes(5, "stroke-gap 2.5;");
    sometimes(5, "stroke-softness 3;");
    sometimes(5, "stroke-ramp %s;", some_ramp());
}

static void random_face(void)
{
    if (sometimes(3, "inner-glow %.1f;", random_between(0, 16))) {
        sometimes(2, "inner-glow-color %s;", some_color());
        sometimes(3, "inner-glow-ramp %s;", some_ramp());
        sometimes(2, "inner-glow-spread 1.5;inner-glow-blend %s;", some_blend());
        some_offset(2, "inner-glow-offset", 5);
    }
    if (sometimes(3, "bevel %.1f;", random_between(0.5f, 14))) {
        sometimes(2, "bevel-shape chisel;");
        sometimes(2, "bevel-angle %d;", random_below(360));
        sometimes(2, "bevel-light-blend %s;", some_blend());
        sometimes(2, "bevel-shade-blend %s;", some_blend());
    }
    if (sometimes(3, "fill %s;", some_ramp()))
        sometimes(2, "fill-blend %s;", some_blend());
}

const char *random_style_text(void)
{
    random_text[0] = 0;
    if (!sometimes(8, "pixel-art;scale %d;", 1 + random_below(3)) &&
        sometimes(3, "scale %s;", ONE_OF("1.15", "1.5", "2")))
        sometimes(3, "filter nearest;");
    sometimes(5, "sprite %s;", ONE_OF("hide", "knockout"));
    sometimes(4, "sprite-opacity 0.4;");
    sometimes(5, "tint #ffc080c0;foreground #80ffff;flash #ff000040;");
    sometimes(4, "ramp-box ink;");
    for (int layer = 0, count = 1 + random_below(3); layer < count; layer++) {
        int outer = 1 + random_below(3);
        if (layer)
            sometimes(1, "layer;");
        if (outer & 1)
            random_glow();
        if (outer & 2)
            random_stroke();
        random_face();
        sometimes(4, "threshold %.2f;", random_between(0.1f, 0.9f));
        some_offset(5, "extrude", 12);
    }
    return random_text;
}
