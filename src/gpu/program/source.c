#include "gpu/program/source.h"

#include "shader_text.h"

#include <stdarg.h>
#include <stdio.h>

void declare_pass(struct input_layout *layout, const struct program_key *key)
{
    *layout = (struct input_layout){0};
    declare_input(layout, INPUT_POSITION, 0, ROUTE_ATTRIBUTE);
    declare_sprite(layout, key->sprite.sampling, ROUTE_VARYING);
    uint32_t bits = key->shader->inputs | key->inputs;
    for (int input = 0; bits >> input; input++)
        if (bits >> input & 1)
            declare_input(layout, (enum input)input, 0, ROUTE_VARYING);
}

bool lay_out_inputs(struct input_layout *layout, const struct program_key *key,
                    const struct gpu *gpu)
{
    if (key->shader->lay_out)
        return key->shader->lay_out(layout, key, gpu);
    declare_pass(layout, key);
    return pack_inputs(layout, gpu);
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
        if (source->strings[i] == text)
            return;
    source->strings[source->count++] = text;
}

/* Only a program that needs derivatives leaves GLSL ES 1.00 for their sake. */
static bool takes_derivatives(const struct program_key *key, const struct gpu *gpu)
{
    return gpu->derivatives != DERIVATIVES_NONE && key->tier != TIER_LEAN && is_live(key) &&
           key->purpose != FOR_FLATTENING;
}

static enum dialect dialect_for(const struct program_key *key, const struct gpu *gpu)
{
    bool later = takes_derivatives(key, gpu) && gpu->derivatives == DERIVATIVES_ES_300;
    return later ? GLSL_ES_300 : gpu->dialect;
}

static void begin_source(struct source *source, enum dialect dialect)
{
    static const char *const versions[] = {[GLSL_ES_100] = "100",
                                           [GLSL_ES_300] = "300 es",
                                           [GLSL_120] = "120",
                                           [GLSL_130] = "130",
                                           [GLSL_150] = "150"};
    source->length = 0;
    source->strings[0] = source->preamble;
    source->count = 1;
    write_text(source, "#version %s\n", versions[dialect]);
}

/* Whether it has `in` and `out` in place of `attribute` and `varying`. */
static bool is_later(enum dialect dialect)
{
    return dialect != GLSL_ES_100 && dialect != GLSL_120;
}

/* Writes, for example, "#define v_uv varying2.zw". `first` counts floats. */
static void define_input(struct source *source, char prefix, const struct declared *d,
                         const char *vectors, int first)
{
    write_text(source, "#define %c_%s %s%d%s.%.*s\n", prefix, input_name(d->input), vectors,
               first / 4, strchr(vectors, '[') ? "]" : "", d->size, &"xyzw"[first % 4]);
}

/* What both shaders are told. */
static void define_shared(struct source *source, const struct program_key *key,
                          const struct input_layout *layout)
{
    for (int i = 0; i < layout->varyings; i++)
        write_text(source, "varying vec4 varying%d;\n", i);
    for (const struct declared *d = layout->declared; d < layout->declared + layout->count; d++)
        if (d->route == ROUTE_VARYING || d->route == ROUTE_DERIVED)
            define_input(source, 'v', d, "varying", d->varying);
    struct sprite_key sprite = sprite_read(key);
    write_text(source, "#define STRAIGHT %d\n#define NEAREST %d\n#define SOLID %d\n",
               sprite.straight, sprite.nearest, sprite.solid);
}

static void define_attributes(struct source *source, const struct input_layout *layout)
{
    const struct declared *end = layout->declared + layout->count;
    int count = layout->attributes + layout->short_attributes, next_shorts = layout->attributes;
    for (int i = 0; i < count; i++)
        write_text(source, "attribute vec4 attribute%d;\n", i);
    if (layout->instanced)
        write_text(source, "attribute float a_corner;\n");
    if (layout->record_vectors)
        write_text(source, "uniform vec4 u_record[%d];\n", layout->record_vectors);
    for (const struct declared *d = layout->declared; d < end; d++) {
        int offset = layout->offsets[d->input];
        if (d->route == ROUTE_VARYING || d->route == ROUTE_ATTRIBUTE)
            define_input(source, 'a', d, "attribute", offset);
        else if (d->route == ROUTE_SHORTS)
            define_input(source, 'a', d, "attribute", 4 * next_shorts++);
        else if (d->route == ROUTE_VERTEX_UNIFORM)
            define_input(source, 'a', d, "u_record[", offset - RECORD_OFFSET);
    }
    write_text(source, "#define PASS_ON");
    for (const struct declared *d = layout->declared; d < end; d++)
        if (d->route == ROUTE_VARYING)
            write_text(source, " v_%s = a_%s;", input_name(d->input), input_name(d->input));
    write_text(source, "\n");
}

void vertex_source(struct source *source, const struct program_key *key,
                   const struct input_layout *layout, const struct gpu *gpu)
{
    enum dialect dialect = dialect_for(key, gpu);
    begin_source(source, dialect);
    if (is_later(dialect))
        write_text(source, "#define attribute in\n#define varying out\n");
    define_shared(source, key, layout);
    define_attributes(source, layout);
    add_file(source, vertex_glsl);
    int files = source->count;
    if (key->shader->extend)
        key->shader->extend(source, key, layout, false);
    if (source->count == files)
        add_file(source, quad_vert);
}

static void add_sprite_files(struct source *source, struct sprite_key sprite)
{
    static const char *const swizzles[] = {[SEPGLOW_CHANNELS_RGBA] = "rgba",
                                           [SEPGLOW_CHANNELS_BGRA] = "bgra",
                                           [SEPGLOW_CHANNELS_ALPHA] = "aaaa",
                                           [SEPGLOW_CHANNELS_RED] = "rrrr"};
    static const char *const snippets[] = {[SAMPLE_ALIGNED] = sprite_aligned_glsl,
                                           [SAMPLE_NEAREST] = sprite_nearest_glsl,
                                           [SAMPLE_CLAMPED] = sprite_clamped_glsl,
                                           [SAMPLE_FOUR_TAPS] = sprite_taps_glsl,
                                           [SAMPLE_VARYING_TAPS] = sprite_taps_glsl};
    write_text(source, "#define CHANNELS %s\n", swizzles[sprite.channels]);
    if (sprite.sampling == SAMPLE_NONE)
        return;
    add_file(source, texel_glsl);
    add_file(source, snippets[sprite.sampling]);
}

static void begin_fragment(struct source *source, const struct program_key *key,
                           const struct gpu *gpu)
{
    enum dialect dialect = dialect_for(key, gpu);
    bool derivatives = takes_derivatives(key, gpu);
    const char *precision = gpu->highp ? "highp" : "mediump";
    begin_source(source, dialect);
    if (derivatives && gpu->derivatives == DERIVATIVES_EXTENSION)
        write_text(source, "#extension GL_OES_standard_derivatives : require\n");
    if (dialect == GLSL_ES_100 || dialect == GLSL_ES_300)
        write_text(source, "precision %s float;\nprecision %s int;\nprecision %s sampler2D;\n",
                   precision, precision, precision);
    write_text(source, "%s",
               is_later(dialect)
                   ? "#define varying in\n#define texture2D texture\nout vec4 COLOR;\n"
                   : "#define COLOR gl_FragColor\n");
    write_text(source, "#define HIGHP %d\n#define DERIVATIVES %d\n", gpu->highp, derivatives);
}

void fragment_source(struct source *source, const struct program_key *key,
                     const struct input_layout *layout, const struct gpu *gpu)
{
    const struct shader *shader = key->shader;
    begin_fragment(source, key, gpu);
    define_shared(source, key, layout);
    if (layout->paint_vectors)
        write_text(source, "uniform vec4 u_paint[%d];\n", layout->paint_vectors);
    for (const struct declared *d = layout->declared; d < layout->declared + layout->count; d++)
        if (d->route == ROUTE_UNIFORM)
            define_input(source, 'v', d, "u_paint[", layout->offsets[d->input] - PAINT_OFFSET);
    write_text(source, "#define TAPS %d\n", key->taps);
    for (int i = 0; i < MAX_OPTIONS && shader->options[i]; i++)
        write_text(source, "#define %s %d\n", shader->options[i], key->options >> i & 1);
    add_file(source, common_glsl);
    add_sprite_files(source, sprite_read(key));
    if (shader->extend)
        shader->extend(source, key, layout, true);
    for (size_t i = 0; i < COUNT_OF(shader->files) && shader->files[i]; i++)
        add_file(source, shader->files[i]);
}
