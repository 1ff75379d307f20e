/* Finds the GL's functions and what it supports. */
#include "gpu/gl/api.h"
#include "gpu/gl/probe.h"
#include "gpu/gl/state.h"
#include "gpu/gl/webgl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct loader {
    struct gl *gl;
    const sepglow_desc *desc;
    bool es;
    int version; /* 21 for 2.1 */
} loader;

static sepglow_proc find(const loader *l, const char *name, const char *suffix)
{
    char full[64];
    snprintf(full, sizeof full, "gl%s%s", name, suffix);
    return l->desc->get_proc_address(l->desc->user, full);
}

static bool since(const loader *l, int es, int desktop)
{
    return l->version >= (l->es ? es : desktop);
}

enum { NEVER = 1000 };

static bool has_extension(const loader *l, const char *name)
{
    if (l->gl->GetStringi) {
        int count = 0;
        l->gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
        for (int i = 0; i < count; i++) {
            const char *extension = l->gl->GetStringi(GL_EXTENSIONS, (unsigned)i);
            if (extension && strcmp(extension, name) == 0)
                return true;
        }
        return false;
    }
    size_t length = strlen(name);
    for (const char *at = l->gl->GetString(GL_EXTENSIONS); at && (at = strstr(at, name)); at++)
        if (at[length] == ' ' || at[length] == '\0')
            return enable_extension(name);
    return false;
}

static sepglow_status read_version(loader *l, sepglow_error *error)
{
    const char *text = l->gl->GetString(GL_VERSION);
    if (!text)
        return FAIL(error, SEPGLOW_ERROR_GL, "no GL context is current");
    l->es = strncmp(text, "OpenGL ES", 9) == 0;
    char *end;
    long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    l->version = (int)(MIN(major, 9) * 10 + MIN(minor, 9));
    if (!since(l, 20, 21))
        return FAIL(error, SEPGLOW_ERROR_GL,
                    "OpenGL ES 2.0 or OpenGL 2.1 is needed, but this is \"%s\"", text);
    return SEPGLOW_OK;
}

/* Function pointers all have one representation, so a table can fill in the struct. */
static sepglow_status load(const loader *l, size_t member, const char *name, const char *suffix,
                           sepglow_error *error)
{
    sepglow_proc proc = find(l, name, suffix);
    if (!proc)
        return FAIL(error, SEPGLOW_ERROR_GL, "get_proc_address finds no gl%s%s", name, suffix);
    memcpy((char *)l->gl + member, &proc, sizeof proc);
    return SEPGLOW_OK;
}

#define LOAD(name, suffix) TRY(load(l, offsetof(struct gl, name), #name, suffix, error))

static sepglow_status load_required(const loader *l, sepglow_error *error)
{
#define ENTRY(result, name, parameters) {offsetof(struct gl, name), #name},
    static const struct {
        size_t member;
        const char *name;
    } functions[] = {GL_FUNCTIONS(ENTRY)};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        TRY(load(l, functions[i].member, functions[i].name, "", error));
    return SEPGLOW_OK;
}

/* A loader may return an address for any name, so only the version and extensions can tell. */
static sepglow_status load_optional(const loader *l, sepglow_error *error)
{
    if (!l->es && since(l, NEVER, 30))
        LOAD(GetStringi, "");
    if (!since(l, 20, 30) && !has_extension(l, "GL_ARB_framebuffer_object"))
        return FAIL(error, SEPGLOW_ERROR_GL, "this GL lacks GL_ARB_framebuffer_object");
    if (l->es)
        LOAD(GetShaderPrecisionFormat, "");
    else
        LOAD(PolygonMode, "");
    if (since(l, 30, 33) || has_extension(l, "GL_ARB_sampler_objects"))
        LOAD(BindSampler, "");

    bool core = since(l, 30, 30) || has_extension(l, "GL_ARB_vertex_array_object");
    if (core || has_extension(l, "GL_OES_vertex_array_object")) {
        LOAD(BindVertexArray, core ? "" : "OES");
        LOAD(DeleteVertexArrays, core ? "" : "OES");
        LOAD(GenVertexArrays, core ? "" : "OES");
    }
    return SEPGLOW_OK;
}

/* The suffix of a feature's functions, or NULL without the feature. `name` has no vendor. */
static const char *suffix_of(const loader *l, int es, int desktop, const char *name)
{
    static const char *const vendors[] = {"ARB", "OES", "EXT", "NV"};
    if (since(l, es, desktop))
        return "";
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        char extension[48];
        snprintf(extension, sizeof extension, "GL_%s_%s", vendors[i], name);
        if (has_extension(l, extension))
            return i ? vendors[i] : "";
    }
    return NULL;
}

/* Whether the feature has a suffix, and the loader the function. The GL is usable without. */
#define FINDS(name, suffix)                                                                        \
    ((suffix) && load(l, offsetof(struct gl, name), #name, suffix, NULL) == SEPGLOW_OK)

/* The divisor alone is of use too: without a vertex array of our own, the host's would apply. */
static void load_instancing(const loader *l)
{
    static const char *const vendors[] = {"ANGLE", "ARB", "EXT", "NV"};
    const char *suffix = since(l, 30, 33) ? "" : NULL;
    for (size_t i = 0; i < COUNT_OF(vendors) && !suffix; i++) {
        char extension[32];
        snprintf(extension, sizeof extension, "GL_%s_instanced_arrays", vendors[i]);
        suffix = has_extension(l, extension) ? vendors[i] : NULL;
    }
    if (!FINDS(VertexAttribDivisor, suffix))
        return;
    /* Two of the vendors keep the draw call in an extension of its own. */
    if ((strcmp(suffix, "ARB") != 0 || has_extension(l, "GL_ARB_draw_instanced")) &&
        (strcmp(suffix, "NV") != 0 || has_extension(l, "GL_NV_draw_instanced")))
        load(l, offsetof(struct gl, DrawArraysInstanced), "DrawArraysInstanced", suffix, NULL);
}

static enum derivatives find_derivatives(const loader *l)
{
    if (!l->es)
        return DERIVATIVES_CORE;
    if (has_extension(l, "GL_OES_standard_derivatives"))
        return DERIVATIVES_EXTENSION;
    return since(l, 30, NEVER) ? DERIVATIVES_ES_300 : DERIVATIVES_NONE;
}

static unsigned count_up_to(const struct gl *gl, unsigned name, int most)
{
    int count = 0;
    gl->GetIntegerv(name, &count);
    return (unsigned)MAX(MIN(count, most), 0);
}

static void load_indexed(const loader *l)
{
    struct gl *gl = l->gl;
    const char *masks = since(l, 30, 30) ? suffix_of(l, 32, 30, "draw_buffers_indexed") : NULL;
    if (!(FINDS(ColorMaski, masks) && FINDS(Enablei, masks) && FINDS(Disablei, masks) &&
          FINDS(IsEnabledi, masks) && FINDS(GetIntegeri_v, "")))
        return;
    gl->draw_buffer_count = count_up_to(gl, GL_MAX_DRAW_BUFFERS, MAX_DRAW_BUFFERS);

    const char *blends = masks;
    if (!l->es && !since(l, NEVER, 40))
        blends = has_extension(l, "GL_ARB_draw_buffers_blend") ? "ARB" : NULL;
    gl->blends_apart = FINDS(BlendFuncSeparatei, blends) && FINDS(BlendEquationi, blends) &&
                       FINDS(BlendEquationSeparatei, blends);

    const char *views = suffix_of(l, NEVER, 41, "viewport_array");
    if (FINDS(ViewportArrayv, views) && FINDS(ScissorArrayv, views) && FINDS(GetFloati_v, views))
        gl->viewport_count = count_up_to(gl, GL_MAX_VIEWPORTS, MAX_VIEWPORTS);
}

static void load_draw_buffers(const loader *l)
{
    struct gl *gl = l->gl;
    const char *suffix = suffix_of(l, 30, 21, "draw_buffers");
    if (!suffix && has_extension(l, "GL_WEBGL_draw_buffers"))
        suffix = "WEBGL";
    if (FINDS(DrawBuffers, suffix) && (IN_WEBGL || strstr(gl->GetString(GL_VERSION), "WebGL")))
        gl->strict_buffer_count = count_up_to(gl, GL_MAX_DRAW_BUFFERS, MAX_DRAW_BUFFERS);
}

static void load_life_functions(const loader *l)
{
#define TRY_LOADING(name, suffix) load(l, offsetof(struct gl, name), #name, suffix, NULL)
    TRY_LOADING(IsBuffer, "");
    TRY_LOADING(IsFramebuffer, "");
    TRY_LOADING(IsProgram, "");
    TRY_LOADING(IsTexture, "");
    if (l->gl->BindSampler)
        TRY_LOADING(IsSampler, "");
    if (l->gl->BindVertexArray)
        TRY_LOADING(IsVertexArray, l->es && !since(l, 30, NEVER) ? "OES" : "");
}

static void load_clip_control(const loader *l)
{
    const char *suffix = suffix_of(l, NEVER, 45, "clip_control");
    if (FINDS(ClipControl, suffix))
        l->gl->clip = read_clip_control(l->gl);
}

static void load_srgb(const loader *l)
{
    struct gl *gl = l->gl;
    bool sized = since(l, 30, 30) || has_extension(l, "GL_ARB_framebuffer_sRGB") ||
                 has_extension(l, "GL_EXT_framebuffer_sRGB");
    if (!(sized || has_extension(l, "GL_EXT_sRGB")) ||
        load(l, offsetof(struct gl, GetFramebufferAttachmentParameteriv),
             "GetFramebufferAttachmentParameteriv", "", NULL) != SEPGLOW_OK)
        return;
    gl->srgb_format = sized ? GL_SRGB8_ALPHA8 : GL_SRGB_ALPHA;
    gl->srgb_switch = !l->es || has_extension(l, "GL_EXT_sRGB_write_control");
}

static bool has_fixed_function(const loader *l)
{
    if (l->es || l->version < 30)
        return !l->es;
    int flags = 0;
    l->gl->GetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
        return false;
    if (l->version == 30)
        return true;
    if (l->version == 31)
        return has_extension(l, "GL_ARB_compatibility");
    int profile = 0;
    l->gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

static void list_switches(const loader *l)
{
    struct gl *gl = l->gl;
    bool fixed_function = has_fixed_function(l);
    const struct {
        unsigned name;
        bool exists;
    } switches[] = {
        {GL_CULL_FACE, true},
        {GL_DITHER, true},
        {GL_SAMPLE_ALPHA_TO_COVERAGE, true},
        {GL_SAMPLE_COVERAGE, true},
        {GL_RASTERIZER_DISCARD, since(l, 30, 30)},
        {GL_SAMPLE_MASK, since(l, 31, 32)},
        {GL_PRIMITIVE_RESTART, since(l, NEVER, 31)},
        {GL_SAMPLE_ALPHA_TO_ONE, !l->es},
        {GL_COLOR_LOGIC_OP, !l->es},
        {GL_POLYGON_SMOOTH, !l->es},
        {GL_POLYGON_STIPPLE, fixed_function},
        {GL_ALPHA_TEST, fixed_function},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].exists)
            gl->switches[gl->switch_count++] = switches[i].name;

    int planes = 0;
    if (!l->es || has_extension(l, "GL_EXT_clip_cull_distance") ||
        has_extension(l, "GL_ANGLE_clip_cull_distance") ||
        has_extension(l, "GL_APPLE_clip_distance"))
        gl->GetIntegerv(GL_MAX_CLIP_DISTANCES, &planes);
    for (int i = 0; i < planes && gl->switch_count < MAX_SWITCHES; i++)
        gl->switches[gl->switch_count++] = (unsigned)(GL_CLIP_DISTANCE0 + i);
}

static void add_parameter(struct gl *gl, unsigned name, float wanted)
{
    gl->parameters[gl->parameter_count].name = name;
    gl->parameters[gl->parameter_count++].wanted = wanted;
}

static void list_texture_parameters(const loader *l)
{
    add_parameter(l->gl, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    add_parameter(l->gl, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    add_parameter(l->gl, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    add_parameter(l->gl, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (since(l, 30, 21))
        add_parameter(l->gl, GL_TEXTURE_BASE_LEVEL, 0);
    if (suffix_of(l, NEVER, NEVER, "texture_filter_minmax"))
        add_parameter(l->gl, GL_TEXTURE_REDUCTION_MODE, GL_WEIGHTED_AVERAGE);
    if (has_extension(l, "GL_EXT_texture_filter_anisotropic"))
        add_parameter(l->gl, GL_TEXTURE_MAX_ANISOTROPY, 1);

    l->gl->flat_parameter_count = l->gl->parameter_count;
    if (since(l, 30, 21)) {
        add_parameter(l->gl, GL_TEXTURE_MIN_LOD, -1000);
        add_parameter(l->gl, GL_TEXTURE_MAX_LOD, 1000);
    }
    if (!l->es)
        add_parameter(l->gl, GL_TEXTURE_LOD_BIAS, 0);
}

static sepglow_status read_limits(const loader *l, sepglow_error *error)
{
    struct gl *gl = l->gl;
    int texture = 0, viewport[2] = {0, 0};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    gl->GetIntegerv(GL_MAX_VERTEX_ATTRIBS, &gl->attribute_count);
    gl->varying_count = 15; /* what desktop GL promises from 3.0; its core profile has no query */
    if (l->es) {
        gl->GetIntegerv(GL_MAX_VARYING_VECTORS, &gl->varying_count);
    } else if (!since(l, NEVER, 30)) {
        gl->GetIntegerv(GL_MAX_VARYING_FLOATS, &gl->varying_count);
        gl->varying_count /= 4;
    }
    gl->attribute_count = MIN(gl->attribute_count, MAX_HOST_ATTRIBUTES);
    gl->max_size = gl->max_target_size = MIN(texture, MIN(viewport[0], viewport[1]));
    if (gl->max_size < 64 || gl->attribute_count < FEWEST_VECTORS)
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL reports no limits: is its context lost?");
    return SEPGLOW_OK;
}

static bool renderer_is(const loader *l, const char *part)
{
    const char *renderer = l->gl->GetString(GL_RENDERER);
    return renderer && strstr(renderer, part);
}

/* What is left of later GLs serves only to keep the host's state out of the way. */
static void keep_to_es2(struct gl *gl)
{
    gl->DrawArraysInstanced = NULL;
    gl->derivatives = DERIVATIVES_NONE;
    gl->srgb_format = 0;
}

/*
 * Mesa's driver for Mali-400 and 450 claims highp and computes in 16 bits, and desktop GL makes no
 * claim. A browser hides the driver's name, so any GL before 3.0, which demands 32 bits, is tried.
 */
static bool has_highp(const loader *l)
{
    int range[2], bits = 23;
    if (l->es)
        l->gl->GetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &bits);
    if (bits < 16 || renderer_is(l, "Mali4"))
        return false;
    return since(l, 30, 30) || !rounds_coarsely(l->gl);
}

sepglow_status load_gl(struct gl *gl, const sepglow_desc *desc, sepglow_error *error)
{
    *gl = (struct gl){0};
    loader l = {gl, desc, false, 0};
    TRY(load_required(&l, error));
    TRY(read_version(&l, error));
    TRY(load_optional(&l, error));
    TRY(read_limits(&l, error));

    gl->dialect = l.es              ? GLSL_ES_100
                  : l.version >= 32 ? GLSL_150
                  : l.version >= 30 ? GLSL_130
                                    : GLSL_120;
    gl->unpack_buffers = since(&l, 30, 21) || has_extension(&l, "GL_NV_pixel_buffer_object");
    gl->unpack_subimages = since(&l, 30, 21) || has_extension(&l, "GL_EXT_unpack_subimage");
    bool split = since(&l, 30, 21) || has_extension(&l, "GL_ANGLE_framebuffer_blit") ||
                 has_extension(&l, "GL_NV_framebuffer_blit") ||
                 has_extension(&l, "GL_APPLE_framebuffer_multisample");
    gl->framebuffer_target = split ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
    gl->read_target = split ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER;
    gl->fragile_base_level = renderer_is(&l, "PowerVR");
    list_switches(&l);
    list_texture_parameters(&l);
    load_instancing(&l);
    gl->derivatives = find_derivatives(&l);
    load_indexed(&l);
    load_clip_control(&l);
    load_srgb(&l);
    load_draw_buffers(&l);
    load_life_functions(&l);
    if (desc->flags & SEPGLOW_FORCE_ES2)
        keep_to_es2(gl);
    gl->pack_subimages = since(&l, 30, 21) || has_extension(&l, "GL_NV_pack_subimage");
    gl->promises_rgba8 = since(&l, 30, 21) || has_extension(&l, "GL_OES_rgb8_rgba8");

    gl->highp = !(desc->flags & SEPGLOW_FORCE_MEDIUMP) && has_highp(&l);
    if (!gl->highp) /* it cannot address the texel centres of a larger texture */
        gl->max_size = MIN(gl->max_size, 1024);
    return SEPGLOW_OK;
}
