/*
 * Writes the shaders that the library compiles into the current folder: every pass at every number
 * of taps, and every mix of layers, each with some of the sprites, paints and GPUs.
 */
#include "common.h"
#include "support/null_gl.h"

#include <sepglow/style.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned written;

static void expect(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", what);
    exit(EXIT_FAILURE);
}

/* A file is named after its text, so that equal shaders make one. */
static void write_source(bool fragment, int count, const char *const *pieces)
{
    uint64_t hash = 14695981039346656037u;
    for (int i = 0; i < count; i++)
        for (const char *c = pieces[i]; *c; c++)
            hash = (hash ^ (uint8_t)*c) * 1099511628211u;
    char name[32];
    snprintf(name, sizeof name, "%016llx.%s", (unsigned long long)hash, fragment ? "frag" : "vert");
    FILE *file = fopen(name, "w");
    for (int i = 0; file && i < count; i++)
        fputs(pieces[i], file);
    expect(file && fclose(file) == 0, "cannot write a shader");
    written++;
}

/* Takes the next choice out of a number that counts through all combinations. */
static uint32_t choose(uint32_t *number, uint32_t choices)
{
    uint32_t choice = *number % choices;
    *number /= choices;
    return choice;
}

static sepglow_sprite some_sprite(uint32_t *n)
{
    sepglow_sprite sprite;
    sepglow_sprite_init(&sprite, sizeof sprite);
    sprite.texture = 1;
    sprite.width = sprite.height = sprite.texture_width = sprite.texture_height = 4;
    sprite.channels = choose(n, 4);
    sprite.premultiplied = choose(n, 2);
    sprite.filter = choose(n, 3);
    sprite.solid_edges = choose(n, 2);
    return sprite;
}

/* Reserving compiles for all shorter lengths. */
static void write_passes(sepglow_context *context, sepglow_mask *mask)
{
    for (uint32_t combination = 0; combination < 2 * 5 * 3 * 2; combination++) {
        uint32_t n = combination, kind = 3 * choose(&n, 2), shape = choose(&n, 5);
        sepglow_sprite sprite = some_sprite(&kind);
        sepglow_recipe r;
        sepglow_recipe_init(&r, sizeof r);
        r.glow = r.stroke = 1;
        r.glow_radius = 120;
        r.stroke_width = 40;
        r.stroke_shape = shape % 4;
        r.stroke_live = shape == 4;
        r.glow_source = choose(&n, 3);
        r.glow_kernel = choose(&n, 2) && r.glow_source != SEPGLOW_SOURCE_COLOR;
        r.glow_spread = shape == 0 && !r.glow_kernel ? -20 : 0;
        r.bevel = shape < 2;
        r.bevel_shape = shape % 2;
        r.bevel_size = 40;
        sepglow_error error;
        expect(sepglow_reserve(context, &r, &sprite, &mask, 1, &error) == SEPGLOW_OK,
               error.message);
    }
}

/* The passes that only styles have. */
static void write_style_passes(sepglow_context *context, sepglow_mask *mask)
{
    static const char *const texts[] = {
        "stroke 2\nbevel 4\nbevel-shape chisel\nlayer\nstroke 4\nstroke-live",
        "stroke 2\nscale 3\nlayer\nglow 4\nglow-spread 2\nextrude 40, 9",
        ("fill red\nfill-blend add\nramp-box ink\ntint red\nlayer\nstroke 2\nstroke-live\n"
         "stroke-position center")};
    for (uint32_t combination = 0; combination < 2 * COUNT_OF(texts); combination++) {
        uint32_t n = combination, kind = 3 * choose(&n, 2);
        sepglow_sprite sprite = some_sprite(&kind);
        sepglow_style *style;
        sepglow_error error;
        expect(sepglow_style_parse(texts[n], strlen(texts[n]), &style, &error) == SEPGLOW_OK &&
                   sepglow_bake_style(context, style, &sprite, &mask, 1, &error) == SEPGLOW_OK &&
                   sepglow_style_warm_up(context, style, &sprite, &error) == SEPGLOW_OK,
               error.message);
        sepglow_style_destroy(style);
    }
}

/* False after the last. */
static bool some_layers(sepglow_recipe *r, uint32_t n)
{
    sepglow_recipe_init(r, sizeof *r);
    uint32_t glow = choose(&n, 6), stroke = choose(&n, 10), inner = choose(&n, 3),
             way = choose(&n, 3);
    r->glow = glow > 0;
    r->glow_radius = glow % 2 ? 4 : 20;
    r->glow_source = glow > 2 ? SEPGLOW_SOURCE_COLOR : SEPGLOW_SOURCE_ALPHA;
    r->glow_spread = glow > 3 ? 1 : 0;
    r->stroke = stroke > 0;
    r->stroke_position = stroke % 3;
    r->stroke_live = stroke > 3;
    r->stroke_width = stroke > 6 ? 60 : 2;
    r->inner_glow = inner > 0;
    r->inner_glow_radius = inner == 1 ? 4 : 20;
    r->keep_sprite = way == 1;
    r->bevel = (glow + stroke + inner) % 4 == 0;
    r->stroke_hollow = stroke % 2 && r->stroke_position == SEPGLOW_POSITION_OUTSIDE;
    if (way == 2) {
        sepglow_recipe_init(r, sizeof *r);
        sepglow_preset_classic(r, NULL);
        r->method = SEPGLOW_METHOD_SINGLE_PASS;
        r->glow = glow % 2;
        r->stroke = stroke % 2;
    }
    return n == 0;
}

/* Each draw compiles all of its mask's programs, so only what the keys hold needs to vary. */
static void write_composites(sepglow_context *context, sepglow_mask *mask, uint32_t first,
                             uint32_t step)
{
    static uint32_t seed = 1;
    sepglow_recipe r;
    for (uint32_t combination = first; some_layers(&r, combination); combination += step) {
        seed = seed * 1664525 + 1013904223;
        uint32_t n = seed >> 8;
        sepglow_sprite sprite = some_sprite(&n);
        r.resolution = r.stroke_width > 2 ? 1 : (float)(1 + choose(&n, 2));
        sepglow_item items[2];
        for (int i = 0; i < 2; i++)
            sepglow_item_init(&items[i], sizeof items[i]);
        items[0].mask = mask;
        items[1].sprite = &sprite;
        sepglow_target target;
        sepglow_target_init(&target, sizeof target);
        sepglow_target_pixels(&target, 64, 64, SEPGLOW_ORIGIN_TEXTURE);
        target.mode = choose(&n, 3);
        target.write_depth = choose(&n, 4) == 0;

        sepglow_error error;
        expect(sepglow_bake(context, &r, &sprite, &mask, 1, &error) == SEPGLOW_OK, error.message);
        sepglow_status status = sepglow_draw(context, &target, items, 1 + choose(&n, 2), &error);
        expect(status == SEPGLOW_OK || (null_gl.vectors == 8 && strstr(error.message, "varyings")),
               error.message);
    }
}

static void write_bleeding(sepglow_context *context)
{
    sepglow_atlas atlas;
    sepglow_atlas_init(&atlas, sizeof atlas);
    atlas.texture = atlas.straight_alpha = atlas.mipmap_levels = 1;
    sepglow_error error;
    expect(sepglow_atlas_plan(&atlas, NULL, 0, NULL, &error) == SEPGLOW_OK &&
               sepglow_atlas_draw(context, &atlas, NULL, 0, NULL, &error) == SEPGLOW_OK,
           error.message);
}

int main(void)
{
    static const struct {
        uint32_t flags;
        int vectors;
        const char *version, *extensions;
    } gpus[] = {{SEPGLOW_FORCE_MEDIUMP, 8, "OpenGL ES 2.0", ""},
                {0, 8, "OpenGL ES 2.0", ""},
                {0, 16, "OpenGL ES 2.0", ""},
                {0, 16, "OpenGL ES 2.0", "GL_ANGLE_instanced_arrays GL_OES_standard_derivatives"},
                {0, 12, "OpenGL ES 2.0", "GL_OES_standard_derivatives"},
                {0, 16, "OpenGL ES 3.0", ""}, /* as WebGL 2, where derivatives need GLSL ES 3.00 */
                {0, 15, "OpenGL ES 3.0", "GL_OES_standard_derivatives"}};
    null_gl.on_source = write_source;
    for (uint32_t gpu = 0; gpu < COUNT_OF(gpus); gpu++) {
        null_gl.vectors = gpus[gpu].vectors;
        null_gl.version = gpus[gpu].version;
        null_gl.extensions = gpus[gpu].extensions;
        sepglow_context *context = null_context(gpus[gpu].flags);
        sepglow_mask *mask = NULL;
        expect(sepglow_mask_create(context, &mask, NULL) == SEPGLOW_OK, "no context");
        if (gpu < 2) {
            write_passes(context, mask);
            write_style_passes(context, mask);
        }
        /* The GPUs share the mixes out. Their number has no factor in common with any choice. */
        write_composites(context, mask, gpu, COUNT_OF(gpus));
        write_bleeding(context);
        sepglow_destroy(context);
    }
    printf("%u shaders\n", written);
    return EXIT_SUCCESS;
}
