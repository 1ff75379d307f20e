#include "program/source.h"

#include "shader_text.h"

#include <stdarg.h>
#include <stdio.h>

static void declare_sprite(struct input_layout *layout, enum sampling sampling)
{
    if (sampling == SAMPLE_NONE || sampling == SAMPLE_KEPT)
        return;
    bool derived = sampling == SAMPLE_VARYING_TAPS;
    declare_input(layout, INPUT_UV, 0, 0, derived ? ROUTE_ATTRIBUTE : ROUTE_VARYING);
    declare_input(layout, sampling == SAMPLE_ALIGNED ? INPUT_FRAME : INPUT_EDGE, 0, 0,
                  ROUTE_VARYING);
    if (derived) {
        declare_input(layout, INPUT_UPPER, 0, 0, ROUTE_DERIVED);
        declare_input(layout, INPUT_LOWER, 0, 0, ROUTE_DERIVED);
    }
}

static bool try_layout(struct input_layout *layout, const struct program_key *key,
                       const struct gpu *gpu, enum route paint)
{
    layout->count = 0;
    declare_input(layout, INPUT_POSITION, 0, 0, ROUTE_ATTRIBUTE);
    declare_sprite(layout, key->sprite.sampling);
    uint32_t bits = key->shader->inputs | key->inputs;
    for (int input = 0; bits >> input; input++)
        if (bits >> input & 1)
            declare_input(layout, (enum input)input, 0, 0, ROUTE_VARYING);
    if (key->shader->declare)
        key->shader->declare(layout, key, paint);
    return pack_inputs(layout, gpu);
}

bool lay_out_inputs(struct input_layout *layout, const struct program_key *key,
                    const struct gpu *gpu)
{
    return try_layout(layout, key, gpu, ROUTE_VARYING) ||
           try_layout(layout, key, gpu, ROUTE_UNIFORM);
}

void write_text(struct source *source, const char *format, ...)
{
    size_t room = sizeof source->preamble - source->length;
    va_list args;
    va_start(args, format);
    size_t length = (size_t)vsnprintf(source->preamble + source->length, room, format, args);
    va_end(args);
    source->length += MIN(length, room - 1);
}

void add_file(struct source *source, const char *text)
{
    for (int i = 0; i < source->count; i++)
        if (source->pieces[i] == text)
            return;
    source->pieces[source->count++] = text;
}

static void begin_source(struct source *source, const char *dialect,
                         const struct input_layout *layout)
{
    source->length = 0;
    source->pieces[0] = source->preamble;
    source->count = 1;
    write_text(source, "%s", dialect);
    for (int i = 0; i < layout->varyings; i++)
        write_text(source, "varying vec4 varying%d;\n", i);
}

/* Writes, for example, "varying2.zw". `name` has a %d for the vector. */
static void write_floats(struct source *source, const char *before, int first, int size,
                         const char *after)
{
    write_text(source, "%s%d%s.%.*s", before, first / 4, after, size, &"xyzw"[first % 4]);
}

static void define_input(struct source *source, char prefix, const struct declared *d)
{
    write_text(source, "#define %c_%s", prefix, input_name(d->input));
    if (d->input >= FIRST_INDEXED_INPUT)
        write_text(source, "%d", d->index);
    write_text(source, " ");
}

void vertex_source(struct source *source, const struct input_layout *layout, const struct gpu *gpu)
{
#define LATER_VERTEX(version) ("#version " #version "\n#define attribute in\n#define varying out\n")
    static const char *const dialects[] = {
        [GLSL_ES_100] = "#version 100\n",
        [GLSL_120] = "#version 120\n",
        [GLSL_130] = LATER_VERTEX(130),
        [GLSL_150] = LATER_VERTEX(150),
    };
    begin_source(source, dialects[gpu->dialect], layout);
    for (int i = 0; i < layout->attributes; i++)
        write_text(source, "attribute vec4 attribute%d;\n", i);
    for (const struct declared *d = layout->declared; d < layout->declared + layout->count; d++) {
        if (d->route == ROUTE_ATTRIBUTE) {
            define_input(source, 'a', d);
            write_floats(source, "attribute", layout->offsets[d->input][d->index], d->size, "");
        } else if (d->route == ROUTE_DERIVED) {
            define_input(source, 'v', d);
            write_floats(source, "varying", d->varying, d->size, "");
        } else {
            continue;
        }
        write_text(source, "\n");
    }
    write_text(source, "#define PASS_ON");
    for (const struct declared *d = layout->declared; d < layout->declared + layout->count; d++) {
        bool color = d->route == ROUTE_COLOR;
        if (d->route != ROUTE_VARYING && !color)
            continue;
        write_floats(source, " varying", d->varying, d->size, "");
        write_floats(source, color ? " = unpacked(attribute" : " = attribute",
                     layout->offsets[d->input][d->index], color ? 2 : d->size, "");
        write_text(source, "%s%.*s;", color ? ")." : "", color ? d->size : 0, "xyzw");
    }
    write_text(source, "\n");
    add_file(source, quad_vert);
}

static void add_sprite_files(struct source *source, struct sprite_key sprite)
{
    static const char *const swizzles[] = {[SEPGLOW_CHANNELS_RGBA] = "rgba",
                                           [SEPGLOW_CHANNELS_BGRA] = "bgra",
                                           [SEPGLOW_CHANNELS_ALPHA] = "aaaa",
                                           [SEPGLOW_CHANNELS_RED] = "rrrr"};
    static const char *const snippets[] = {
        [SAMPLE_ALIGNED] = sprite_aligned_glsl,   [SAMPLE_NEAREST] = sprite_nearest_glsl,
        [SAMPLE_CLAMPED] = sprite_clamped_glsl,   [SAMPLE_FOUR_TAPS] = sprite_taps_glsl,
        [SAMPLE_VARYING_TAPS] = sprite_taps_glsl, [SAMPLE_KEPT] = sprite_kept_glsl};
    write_text(source, "#define CHANNELS %s\n", swizzles[sprite.channels]);
    if (sprite.sampling == SAMPLE_NONE)
        return;
    write_text(source, "#define STRAIGHT %d\n#define NEAREST %d\n#define SOLID %d\n",
               sprite.straight, sprite.nearest, sprite.solid);
    if (sprite.sampling != SAMPLE_KEPT)
        add_file(source, texel_glsl);
    else
        add_file(source, light_glsl);
    add_file(source, snippets[sprite.sampling]);
}

void fragment_source(struct source *source, const struct program_key *key,
                     const struct input_layout *layout, const struct gpu *gpu)
{
#define LATER_FRAGMENT(version)                                                                    \
    ("#version " #version "\n#define varying in\n#define texture2D texture\nout vec4 COLOR;\n")
#define ES_FRAGMENT(precision)                                                                     \
    "#version 100\nprecision " #precision " float;\nprecision " #precision " int;\n"               \
    "precision " #precision " sampler2D;\n"                                                        \
    "#define COLOR gl_FragColor\n"
    static const char *const dialects[] = {
        [GLSL_ES_100] = (ES_FRAGMENT(highp)),
        [GLSL_120] = "#version 120\n#define COLOR gl_FragColor\n",
        [GLSL_130] = LATER_FRAGMENT(130),
        [GLSL_150] = LATER_FRAGMENT(150),
    };
    bool mediump = gpu->dialect == GLSL_ES_100 && !gpu->highp;
    begin_source(source, mediump ? ES_FRAGMENT(mediump) : dialects[gpu->dialect], layout);
    if (layout->paint_vectors)
        write_text(source, "uniform vec4 u_paint[%d];\n", layout->paint_vectors);
    for (const struct declared *d = layout->declared; d < layout->declared + layout->count; d++) {
        if (d->route == ROUTE_ATTRIBUTE)
            continue;
        define_input(source, 'v', d);
        if (d->route == ROUTE_UNIFORM)
            write_floats(source, "u_paint[", layout->offsets[d->input][d->index] - PAINT_OFFSET,
                         d->size, "]");
        else
            write_floats(source, "varying", d->varying, d->size, "");
        write_text(source, "\n");
    }

    const struct shader *shader = key->shader;
    write_text(source, "#define HIGHP %d\n#define TAPS %d\n", gpu->highp, key->taps);
    write_text(source, "#define UNPREMULTIPLY %d\n", key->output == OUTPUT_STRAIGHT);
    write_text(source, "#define DEPTH_ONLY %d\n", key->output == OUTPUT_DEPTH);
    for (int i = 0; i < MAX_OPTIONS && shader->options[i]; i++)
        write_text(source, "#define %s %d\n", shader->options[i], key->options >> i & 1);
    add_file(source, common_glsl);
    add_sprite_files(source, key->sprite);
    if (shader->assemble)
        shader->assemble(source, key, layout);
    for (size_t i = 0; i < COUNT_OF(shader->files) && shader->files[i]; i++)
        add_file(source, shader->files[i]);
}
