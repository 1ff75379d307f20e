/* Usage: pixels IN.png OUT.png. A style around a picture, with no GL. Only the files need libpng.
 */
#include <sepglow/headless.h>
#include <stdlib.h>

static sepglow_error error;

static void must(sepglow_status status)
{
    if (status == SEPGLOW_OK)
        return;
    fprintf(stderr, "pixels: %s\n", error.message);
    exit(1);
}

/* The caller frees the result's data. */
static sepglow_pixels styled(uint8_t *rgba, int32_t width, int32_t height)
{
    static const char text[] = "glow 12 gold\nstroke 2 white";
    sepglow_style *style;
    sepglow_rect bounds;
    must(sepglow_style_parse(text, sizeof text - 1, &style, &error));
    must(sepglow_style_bounds(style, width, height, &bounds, &error));

    sepglow_pixels sprite, result;
    sepglow_pixels_init(&sprite, sizeof sprite);
    sprite.data = rgba;
    sprite.width = width;
    sprite.height = height;
    sepglow_pixels_init(&result, sizeof result);
    result.data = calloc((size_t)bounds.width * (size_t)bounds.height, 4);
    result.width = bounds.width;
    result.height = bounds.height;
    result.bleed = 1; /* so that filtering its straight alpha leaves no dark rim */
    must(sepglow_style_render(style, &sprite, bounds.x, bounds.y, &result, &error));
    sepglow_style_destroy(style);
    return result;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: pixels IN.png OUT.png\n", stderr);
        return 2;
    }
    sepglow_image in, out;
    sepglow_image_init(&in, sizeof in);
    sepglow_image_init(&out, sizeof out);
    must(sepglow_png_load(argv[1], &in, &error));
    sepglow_pixels result = styled(in.pixels, in.width, in.height);
    out.pixels = result.data;
    out.width = result.width;
    out.height = result.height;
    must(sepglow_png_save(argv[2], &out, NULL, &error));
    free(result.data);
    sepglow_image_free(&in);
    return 0;
}
