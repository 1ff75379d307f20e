/* Hands the page's settings to the command's own code, so that the two cannot disagree. */
#include "playground/web.h"

#include "cli/bleed.h"
#include "cli/warnings.h"

#include <string.h>

options web_options;
extras web_extras;
static survey art;

int web_configure(const char *lines)
{
    /* The options point into these. */
    static char text[4096], *words[128];
    if (snprintf(text, sizeof text, "in.png\n-o\nout.png\n%s", lines) >= (int)sizeof text)
        return !refuse(&web_failure, "the settings are longer than %zu bytes", sizeof text);
    int count = 0;
    for (char *word = strtok(text, "\n"); word; word = strtok(NULL, "\n")) {
        if (count == LENGTH(words))
            return !refuse(&web_failure, "the settings have more than %d words", count);
        words[count++] = word;
    }
    web_extras = (extras){0};
    free_options(&web_options);
    return !parse_options(&web_options, count, words, FOR_RENDER, &web_failure);
}

int web_switch_on(const char *key)
{
    layer_options *look = web_options.effects;
    const struct {
        const char *key;
        uint32_t *field;
    } switches[] = {
        {"one-outline", &web_extras.grouped},
        {"own-colors", &web_extras.own_colors},
        {"shine", &web_extras.shine},
        {"keep", &look->recipe.keep_sprite},
        {"glow-offset-fixed", &look->paint.glow_offset_fixed},
        {"stroke-live", &look->recipe.stroke_live},
        {"stroke-in-pixels", &look->paint.stroke_in_pixels},
    };
    if (!look->recipe.stroke_live)
        look->paint.stroke_width = look->recipe.stroke_width;
    for (size_t i = 0; i < LENGTH(switches); i++) {
        if (strcmp(key, switches[i].key) == 0) {
            *switches[i].field = 1;
            return 0;
        }
    }
    return !refuse(&web_failure, "there is no switch called %s", key);
}

int web_margin(void)
{
    const layer_options *look = web_options.effects;
    sepglow_rect b;
    if (sepglow_bounds(&look->recipe, &look->paint, 1, 1, &b, &web_failure))
        return -1;
    return MAX(-MIN(b.x, b.y), MAX(b.x + b.width, b.y + b.height) - 1);
}

static sepglow_image image_of(uint8_t *pixels, int width, int height)
{
    return (sepglow_image){
        .size = sizeof(sepglow_image), .width = width, .height = height, .pixels = pixels};
}

void web_survey(uint8_t *pixels, int width, int height, uint32_t lacked_alpha)
{
    sepglow_image image = image_of(pixels, width, height);
    image.lacked_alpha = lacked_alpha;
    art = (survey){0};
    survey_art(&art, &web_options, &image, (sepglow_rect){0, 0, width, height});
}

void web_warn(const char *name)
{
    warn_about_options(&web_options);
    if (*name)
        warn_about_art(&web_options, name, &art);
}

void web_bleed(uint8_t *pixels, int width, int height)
{
    sepglow_image image = image_of(pixels, width, height);
    bleed_colors(&image, (sepglow_rect){0, 0, width, height});
}
