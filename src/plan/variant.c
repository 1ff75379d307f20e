#include "plan/variant.h"

#include "shader_text.h"

#include <stdio.h>

static const struct shader {
    const char *name;
    const char *vertex;
    const char *fragment[4];
    sg_uniform uniforms[SG_MAX_UNIFORMS];
} shaders[SG_SHADER_COUNT] = {
#define FILTER(name)                                                                               \
#name, filter_vert,                                                                            \
    {                                                                                              \
        filter_glsl, name##_frag                                                                   \
    }
#define NODES(name)                                                                                \
#name, filter_vert,                                                                            \
    {                                                                                              \
        filter_glsl, node_glsl, name##_frag                                                        \
    }
    [SG_GATHER] = {"gather", gather_vert, {gather_frag}, {{"u_texel", 1}, {"u_invert", 1}}},
    [SG_GRID] = {FILTER(grid), {{"u_texel", 1}, {"u_distances", 2}}},
    [SG_BLUR_FINE] = {FILTER(blur_fine), {{"u_texel", 1}, {"u_centre", 1}, {"u_taps", 5}}},
    [SG_REDUCE] = {FILTER(reduce), {{"u_texel", 1}, {"u_invert", 1}}},
    [SG_BLUR] = {FILTER(blur), {{"u_texel", 1}, {"u_centre", 1}, {"u_weights", 4}}},
    [SG_RING] = {FILTER(ring), {{"u_texel", 1}, {"u_ring", 1}}},
    [SG_DILATE] = {FILTER(dilate), {{"u_texel", 1}, {"u_cutoff", 1}, {"u_offsets", 4}}},
    [SG_SEED] = {FILTER(seed), {{"u_texel", 1}, {"u_contour", 1}, {"u_disc", 1}}},
    [SG_HAIRLINE] = {FILTER(hairline), {{"u_texel", 1}, {"u_scale", 1}}},
    [SG_ROUND] = {FILTER(round), {{"u_texel", 1}, {"u_scale", 1}}},
    [SG_ROWS] = {NODES(rows), {{"u_texel", 1}, {"u_search", 1}}},
    [SG_COLUMNS] = {NODES(columns), {{"u_texel", 1}, {"u_search", 1}}},
    [SG_REFINE] = {NODES(refine), {{"u_texel", 1}, {"u_spacing", 1}}},
    [SG_RIM] = {NODES(rim), {{"u_texel", 1}, {"u_stroke", 1}}},
    [SG_COMPOSITE] = {"composite",
                      composite_vert,
                      {item_glsl, sprite_glsl, field_glsl, composite_frag},
                      {{"u_texel", 1},
                       {"u_foreground", 1},
                       {"u_glow_color", 1},
                       {"u_stroke_color", 1},
                       {"u_inner_color", 1},
                       {"u_strength", 1},
                       {"u_hides", 1},
                       {"u_page", 1},
                       {"u_ring", 1},
                       {"u_grid", 5}}},
};

static const char *const flag_names[SG_FLAG_COUNT] = {
    "RED",       "ALPHA",       "BGRA",        "STRAIGHT",      "ALIGNED", "NEAREST",
    "FOUR_TAPS", "UNTOUCHED",   "GLOW",        "GLOW_GAINS",    "STROKE",  "INSIDE",
    "INNER",     "INNER_GAINS", "SINGLE_PASS", "UNPREMULTIPLY", "HALVE",   "MERGE",
    "EXTRA",     "LAST",        "WIDE",        "VERTICAL",
};

const char *sg_shader_name(sg_shader shader)
{
    return shaders[shader].name;
}

const sg_uniform *sg_uniforms(sg_shader shader)
{
    return shaders[shader].uniforms;
}

unsigned sg_attributes(sg_variant variant)
{
    if (sg_shader_of(variant) == SG_GATHER)
        return variant & SG_HALVE ? 0x3f : 0x1f;
    if (sg_shader_of(variant) != SG_COMPOSITE)
        return variant & SG_EXTRA ? 0x3 : 0x1;

    unsigned attributes = variant & (SG_GLOW | SG_STROKE | SG_INSIDE) ? 0xf : 0x7;
    if (variant & SG_SINGLE_PASS)
        return attributes;
    return attributes | (variant & SG_GLOW ? 1u << 4 : 0) |
           (variant & (SG_STROKE | SG_INSIDE) ? 1u << 5 : 0) | (variant & SG_INNER ? 1u << 6 : 0);
}

size_t sg_vertex_vectors(sg_variant variant)
{
    size_t count = 0;
    for (unsigned bits = sg_attributes(variant); bits; bits >>= 1)
        count += bits & 1;
    return count;
}

static void begin(sg_source *source, sg_variant variant, const char *dialect)
{
    char *text = source->preamble;
    size_t room = sizeof source->preamble;
    size_t used = (size_t)snprintf(text, room, "%s#define TAPS %d\n", dialect, sg_taps_of(variant));
    for (int i = 0; i < SG_FLAG_COUNT; i++)
        used += (size_t)snprintf(text + used, room - used, "#define %s %u\n", flag_names[i],
                                 variant >> i & 1);
    source->pieces[0] = text;
    source->count = 1;
}

void sg_vertex_source(sg_source *source, sg_variant variant, enum dialect dialect)
{
    static const char *const dialects[] = {
        [GLSL_ES_100] = "#version 100\n",
        [GLSL_120] = "#version 120\n",
        [GLSL_150] = "#version 150\n#define attribute in\n#define varying out\n",
    };
    begin(source, variant, dialects[dialect]);
    if (sg_shader_of(variant) == SG_COMPOSITE)
        source->pieces[source->count++] = item_glsl;
    source->pieces[source->count++] = shaders[sg_shader_of(variant)].vertex;
}

void sg_fragment_source(sg_source *source, sg_variant variant, enum dialect dialect, bool highp)
{
#define ES(precision)                                                                              \
    "#version 100\nprecision " #precision " float;\nprecision " #precision " int;\n"               \
    "precision " #precision " sampler2D;\n"                                                        \
    "#define COLOR gl_FragColor\n"
    static const char *const dialects[] = {
        [GLSL_ES_100] = (ES(highp)),
        [GLSL_120] = "#version 120\n#define COLOR gl_FragColor\n",
        [GLSL_150] = ("#version 150\n#define varying in\n#define texture2D texture\n"
                      "out vec4 COLOR;\n"),
    };
    begin(source, variant,
          dialect == GLSL_ES_100 && !highp ? ES(mediump) "#define MEDIUMP\n" : dialects[dialect]);
    const struct shader *shader = &shaders[sg_shader_of(variant)];
    for (size_t i = 0; i < COUNT_OF(shader->fragment) && shader->fragment[i]; i++) {
        bool baseline = shader->fragment[i] == field_glsl && variant & SG_SINGLE_PASS;
        source->pieces[source->count++] = baseline ? single_pass_glsl : shader->fragment[i];
    }
}
