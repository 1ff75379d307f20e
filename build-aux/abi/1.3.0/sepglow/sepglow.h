/* SPDX-License-Identifier: MIT */

/*
 * sepglow draws glows and outlines around sprites, inside your OpenGL context:
 * ES 2.0 and later, WebGL 1 and 2, or desktop GL 2.1 (with framebuffer objects) and later.
 *
 * Bake once, draw many. Baking does the work that depends on a sprite's shape. Drawing puts
 * the result on screen in any colours and at any place, and repeats none of that work.
 *
 *     sprite   a rectangle of one of your textures. The rectangle is called its frame.
 *     recipe   which effects are on, and their lengths, such as a radius or a width. An outline is
 *              called a stroke.
 *     mask     a handle to what was baked from one sprite and one recipe. It is no texture that you
 *              can sample. A mask borrows your texture, and reads it at each draw, unless the
 *              recipe makes it keep a copy of the sprite.
 *     paint    the colours, or gradients (ramps), that a mask is drawn in
 *     item     one mask with a paint and a transform. An item with a sprite in place of the mask is
 *              a bare sprite, and has no baked effect.
 *     target   where items go: a matrix from their space to clip space, and a viewport
 *
 * With each struct initialised, the sprite filled in, and your loader in desc.get_proc_address:
 *
 *     sepglow_create(&desc, &context, &error);
 *     sepglow_mask_create(context, &mask, &error);
 *     recipe.glow = 1;
 *     sepglow_bake(context, &recipe, &sprite, &mask, 1, &error);  // before your main pass
 *     item.mask = mask;
 *     sepglow_target_pixels(&target, width, height, SEPGLOW_ORIGIN_WINDOW);
 *     sepglow_draw(context, &target, &item, 1, &error);           // inside it
 *
 * If your renderer keeps its own batcher and shaders, sepglow need not draw your sprites:
 *   - sepglow_atlas_plan() and sepglow_atlas_draw() put finished pictures into a texture of yours;
 *   - sepglow_bake_drawings() puts effects around whatever you draw, such as a mesh;
 *   - or draw a mask with paint.sprite_mode = SEPGLOW_SPRITE_HIDE, then the sprite with your own
 *     shader, and then the mask again with SEPGLOW_SPRITE_OVERLAY.
 *
 * For several layers of effects, read from a text file, see style.h.
 *
 * Structs. Fill each struct that starts with `size` through its *_init() call, passing
 * its sizeof, then set what you need. Zero never means "default". Later releases only
 * add fields at the end, and a program built with shorter structs keeps working. In an
 * array, every element has the size of the first. Structs are read during the call
 * only. Enums and booleans are stored as 32-bit integers; a boolean is 0 or 1.
 *
 * Units. Lengths are in texels of the sprite and may be fractional. x runs right and y
 * down in the upright sprite, however the texture stores it.
 *
 * Colour. There is no gamma conversion: what a shader reads from your texture, and the colours that
 * you give, are blended as they are. So for an sRGB framebuffer, use sRGB textures and give colours
 * in linear light.
 *
 * Errors. A call that can fail returns a status, and writes the cause to `error` unless
 * that is NULL. The context stays usable. The library never prints, exits or aborts, and
 * never calls glGetError().
 *
 * Memory. Masks lie in large shared textures, called pages. Bakes work in temporary textures,
 * called scratch, which stay allocated until sepglow_trim().
 *
 * Threads. There is no global state. Use a context and its masks from one thread at a
 * time, with the GL context that it was created in current.
 *
 * GL state. Every call puts back all that it changed, the parameters of your textures
 * included, unless you pass SEPGLOW_SKIP_STATE_RESTORE. No particular state is needed on
 * entry, except that transform feedback and conditional rendering must be inactive. If you have
 * deleted the current program, the GL frees it during the call, and none is current afterwards.
 */
#ifndef SEPGLOW_SEPGLOW_H
#define SEPGLOW_SEPGLOW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(SEPGLOW_BUILDING_DLL)
#define SEPGLOW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SEPGLOW_API __attribute__((visibility("default")))
#else
#define SEPGLOW_API
#endif

#define SEPGLOW_VERSION_MAJOR 1
#define SEPGLOW_VERSION_MINOR 3
#define SEPGLOW_VERSION_PATCH 0

/* The version of the library in use, such as "1.3.0". */
SEPGLOW_API const char *sepglow_version(void);

/* ---- Errors ------------------------------------------------------------------------- */

/* Later releases may add codes: treat everything but SEPGLOW_OK as a failure. */
typedef int32_t sepglow_status;
enum {
    SEPGLOW_OK = 0,
    SEPGLOW_ERROR_INVALID = 1, /* a bad argument or field */
    SEPGLOW_ERROR_LIMIT = 2,   /* too large for the library or for this GL */
    SEPGLOW_ERROR_MEMORY = 3,  /* out of CPU or GPU memory */
    SEPGLOW_ERROR_GL = 4,      /* no usable GL, or it rejected a shader */
    SEPGLOW_ERROR_IO = 5,      /* headless only: a file could not be read or written */
    SEPGLOW_ERROR_FORMAT = 6   /* headless only: not a PNG file, or a damaged one */
};

/* Written only when a call fails. */
typedef struct sepglow_error {
    char message[512]; /* one line of English, NUL-terminated, with no newline */
} sepglow_error;

/* ---- Plain values ------------------------------------------------------------------- */

/*
 * Straight (not premultiplied) colour, each part from 0 to 1. No gamma is applied. A finite part
 * outside that range, as an easing curve may give, is clamped. So is an intensity.
 */
typedef struct sepglow_color {
    float r, g, b, a;
} sepglow_color;

typedef struct sepglow_rect {
    int32_t x, y, width, height;
} sepglow_rect;

/* ---- Context ------------------------------------------------------------------------ */

typedef struct sepglow_context sepglow_context;

typedef void (*sepglow_proc)(void);

/* Returns the GL function called `name`, core functions included, or NULL. */
typedef sepglow_proc (*sepglow_get_proc_address)(void *user, const char *name);

enum {
    /*
     * Saves and restores nothing, so that baking and drawing call no glGet*(), except to:
     *   - compile a program or allocate memory, as a ramp with new stops does;
     *   - read the depth function, with target.write_depth;
     *   - read the viewport for a target that has none, once any mask has mipmaps or a live stroke;
     *   - ask whether a new texture is sRGB (see keep_sprite);
     *   - read the draw buffers in WebGL, and a texture's base level on PowerVR GPUs.
     * After any call, assume that all of this has changed:
     *   - the program, vertex array, array and element buffers, and vertex attributes;
     *   - the active texture unit, and the 2D textures and samplers of units 0 and 1;
     *   - if a paint has a ramp, those of unit 2, the pixel unpack buffer, the unpack row length
     *     and skips, and WebGL's UNPACK_FLIP_Y and UNPACK_PREMULTIPLY_ALPHA;
     *   - the filters, wrap modes, base level, level of detail and anisotropy of the
     *     sprites' textures;
     *   - blending, the colour and depth masks, culling, dither, sample coverage and mask,
     *     rasterizer discard, primitive restart, clip planes, alpha test, logic op, and
     *     polygon mode, smoothing and stipple;
     *   - the viewport, the scissor box and the scissor test. sepglow_draw() changes the viewport
     *     only if the target has one, and the scissor only with target.has_scissor;
     *   - except by sepglow_draw(): the framebuffers, pixel unpack buffer, clear colour,
     *     and the stencil and depth tests.
     * If you use glClipControl() with an upper-left origin, set it before sepglow_create(),
     * which reads it once, and have it the same at every bake.
     */
    SEPGLOW_SKIP_STATE_RESTORE = 1 << 0,
    /* Behaves as on a GPU whose fragment shaders lack highp. For testing. */
    SEPGLOW_FORCE_MEDIUMP = 1 << 1,
    /* As SEPGLOW_SKIP_STATE_RESTORE, but for sepglow_draw() alone. */
    SEPGLOW_SKIP_DRAW_STATE_RESTORE = 1 << 2,
    /*
     * Draws with the features of core ES 2.0 alone: no instancing, no dFdx() and no sRGB
     * framebuffers. Use it on a driver that has faults in those. The state of later GLs is still
     * saved and restored.
     */
    SEPGLOW_FORCE_ES2 = 1 << 3
};

typedef struct sepglow_desc {
    uint32_t size;
    uint32_t flags;                            /* the bits above; default 0 */
    sepglow_get_proc_address get_proc_address; /* required; used only by sepglow_create() */
    void *user;                                /* passed to get_proc_address */
} sepglow_desc;

SEPGLOW_API void sepglow_desc_init(sepglow_desc *desc, size_t size);

/* Sets *context, to NULL on failure. Shaders are compiled later, when first needed. */
SEPGLOW_API sepglow_status sepglow_create(const sepglow_desc *desc, sepglow_context **context,
                                          sepglow_error *error);

/* Frees the context, its GL objects and all its masks. NULL is ignored. */
SEPGLOW_API void sepglow_destroy(sepglow_context *context);

/* The same with no GL call, for when the GL context is lost or already gone. */
SEPGLOW_API void sepglow_abandon(sepglow_context *context);

/* ---- Sprite: a frame in one of your textures ------------------------------------------ */

enum {
    SEPGLOW_FILTER_LINEAR = 0,
    SEPGLOW_FILTER_NEAREST = 1, /* for pixel art: strokes stay blocky too */
    /*
     * For sprites that are shrunk. With keep_sprite, the sprite and all its effects have mipmaps,
     * and your texture needs none. Without keep_sprite it acts as LINEAR, with one exception: on a
     * GPU with highp, a premultiplied frame that fills its texture reads that texture's mipmaps.
     */
    SEPGLOW_FILTER_MIPMAP = 2
};

/* What a shader gets when it samples the texture, after any swizzle that you have set. */
enum {
    SEPGLOW_CHANNELS_RGBA = 0,
    SEPGLOW_CHANNELS_BGRA = 1,  /* red and blue are swapped */
    SEPGLOW_CHANNELS_ALPHA = 2, /* coverage in alpha; drawn white */
    SEPGLOW_CHANNELS_RED = 3    /* coverage in red; drawn white */
};

/* How the atlas packer turned the sprite, by a quarter turn, to store it. */
enum { SEPGLOW_ROTATION_NONE = 0, SEPGLOW_ROTATION_CW = 1, SEPGLOW_ROTATION_CCW = 2 };

/* Nothing outside the frame ever shows, so atlases need no gutter or margin. */
typedef struct sepglow_sprite {
    uint32_t size;
    uint32_t texture;                      /* a GL_TEXTURE_2D name; required */
    int32_t texture_width, texture_height; /* of level 0; required */
    /* The frame's first column and row in the texture. Row 0 is the first that you
     * uploaded (t = 0), even with bottom_up. Default 0, 0. */
    int32_t x, y;
    /* Of the upright sprite, so a rotated frame takes `height` columns. If either is 0, as for
     * a font's space, the sprite bakes and draws nothing. */
    int32_t width, height;
    /* Boolean; default 0, straight alpha. Premultiplied draws faster with LINEAR: it takes
     * one sample per pixel, where straight alpha takes four to avoid dark fringes. */
    uint32_t premultiplied;
    uint32_t filter;   /* SEPGLOW_FILTER_*; default LINEAR */
    uint32_t channels; /* SEPGLOW_CHANNELS_*; default RGBA */
    uint32_t rotation; /* SEPGLOW_ROTATION_*; default NONE */
    /* Boolean; default 0. The rows of the (rotated) frame run from its bottom to its top,
     * as in most textures that were rendered to. */
    uint32_t bottom_up;
    /* Boolean; default 0. The edge texels run to the frame's edge without fading, so that
     * tiles join. */
    uint32_t solid_edges;

    /* Only styles read the rest. */
    /* If a packer trimmed the sprite: the rectangle that it had before, from the frame's top-left
     * corner. Fills and linear ramps span it, so they stay still in an animation. The default is
     * empty, and stands for the frame. */
    sepglow_rect untrimmed;
    /* The greatest alpha, 0 to 1, from which a style takes its default threshold. At the default,
     * 0, it is found in the frame. Give all the frames of a fading animation the same one. */
    float peak_alpha;
} sepglow_sprite;

SEPGLOW_API void sepglow_sprite_init(sepglow_sprite *sprite, size_t size);

/* ---- Recipe: what needs a bake to change ---------------------------------------------- */

/* A radius, or a width or spread, times recipe.resolution may be at most this. */
#define SEPGLOW_MAX_RADIUS 512
#define SEPGLOW_MAX_WIDTH 256

enum {
    SEPGLOW_METHOD_TWO_PASS = 0,
    /* The common glow shader of 100 samples, for comparison. It bakes nothing and works at each
     * draw. Only for the GRID kernel, the RING12 stroke OUTSIDE, and whole offsets. */
    SEPGLOW_METHOD_SINGLE_PASS = 1
};

enum {
    SEPGLOW_KERNEL_GAUSSIAN = 0, /* sigma is a third of the radius */
    SEPGLOW_KERNEL_GRID = 1      /* as in Cocos2d-x: counts a 10 x 10 grid of texels */
};

enum {
    SEPGLOW_SHAPE_ROUND = 0,  /* anti-aliased and free of gaps */
    SEPGLOW_SHAPE_RING12 = 1, /* as in Cocos2d-x: 12 taps on a ring */
    SEPGLOW_SHAPE_SQUARE = 2, /* hard-edged, for pixel art */
    SEPGLOW_SHAPE_DIAMOND = 3 /* the same with cut corners */
};

enum { SEPGLOW_POSITION_OUTSIDE = 0, SEPGLOW_POSITION_CENTER = 1, SEPGLOW_POSITION_INSIDE = 2 };

/* What casts the glow. */
enum {
    SEPGLOW_SOURCE_ALPHA = 0,
    /* The sprite with its outside stroke, if any, at the recipe's width. */
    SEPGLOW_SOURCE_STROKE = 1,
    SEPGLOW_SOURCE_COLOR = 2 /* the sprite's colours, times the glow's; GAUSSIAN only */
};

enum {
    SEPGLOW_BEVEL_SMOOTH = 0, /* a rounded edge */
    SEPGLOW_BEVEL_CHISEL = 1  /* flat facets that meet in ridges */
};

/* Each effect has its own switch, off by default. A length of 0 does not mean off. */
typedef struct sepglow_recipe {
    uint32_t size;
    uint32_t method; /* SEPGLOW_METHOD_*; default TWO_PASS */
    /* Mask pixels per texel, 1 to 64; default 1. Set it to the zoom for crisp effects on an
     * enlarged sprite. If they must not grow with the sprite, also divide the lengths by it. */
    float resolution;
    /* The silhouette is where the sprite's alpha reaches this. The stroke, the spread and a CHISEL
     * bevel follow its edge. Above 0 and below 1; default 0.5. */
    float threshold;

    uint32_t glow; /* boolean; with a dark colour and an offset in the paint, a drop shadow */
    uint32_t glow_kernel; /* SEPGLOW_KERNEL_*; default GAUSSIAN */
    float glow_radius;    /* 0 to SEPGLOW_MAX_RADIUS; default 10 */
    /* Grows the silhouette by this much before it is blurred, or below 0 shrinks it. Within
     * SEPGLOW_MAX_WIDTH either way; GAUSSIAN only; default 0. */
    float glow_spread;

    /* Boolean. An outside stroke also fills the silhouette, under the sprite, so it shows
     * through translucent art unless stroke_hollow is set. */
    uint32_t stroke;
    uint32_t stroke_shape;    /* SEPGLOW_SHAPE_*; default ROUND */
    uint32_t stroke_position; /* SEPGLOW_POSITION_*; default OUTSIDE */
    float stroke_width;       /* 0 to SEPGLOW_MAX_WIDTH; default 2 */
    uint32_t stroke_hollow;   /* boolean, default 0: only a rim lies under the sprite; ROUND only */

    uint32_t inner_glow;     /* boolean */
    float inner_glow_radius; /* 0 to SEPGLOW_MAX_RADIUS; default 10 */
    /* Moves the inner glow, for an inner shadow. Within SEPGLOW_MAX_OFFSET; default 0. */
    float inner_glow_offset_x, inner_glow_offset_y;

    uint32_t glow_source; /* SEPGLOW_SOURCE_*; default ALPHA */
    /* Boolean, default 0; ROUND only. Makes the stroke "live": it is baked as a signed distance
     * field. Each paint can then set its width, up to stroke_width, and its edge stays sharp at any
     * zoom. */
    uint32_t stroke_live;
    /*
     * Boolean, default 0. The mask is "kept": it has its own copy of the sprite, at the recipe's
     * resolution. It draws faster, shares a draw call with sprites from any texture, and never
     * reads yours, which you may delete. With a glow and a stroke it takes about 8 bytes for each
     * pixel of the bounds, or 12 with MIPMAP. Inner effects, a COLOR glow and a live stroke
     * wider than 12 pixels take more.
     *
     * The copy of an sRGB texture is stored in sRGB too, so that dark colours do not band. A bake
     * asks the GL for the texture's format, but only when the texture has another name or size than
     * at that mask's last bake. So if you change a texture's format in place, use a new mask.
     * sepglow_bake_group() does the same for the textures of its items.
     */
    uint32_t keep_sprite;

    uint32_t bevel;       /* boolean: lights the sprite's edge as if it were raised */
    uint32_t bevel_shape; /* SEPGLOW_BEVEL_*; default SMOOTH */
    float bevel_size;     /* how far the slope reaches in from the edge: 1 to 64; default 6 */
} sepglow_recipe;

SEPGLOW_API void sepglow_recipe_init(sepglow_recipe *recipe, size_t size);

/* ---- Paint: what is free to change at each draw --------------------------------------- */

#define SEPGLOW_MAX_STRENGTH 1000
#define SEPGLOW_MAX_OFFSET 4096
#define SEPGLOW_MAX_STOPS 16
#define SEPGLOW_FULL_WIDTH 65536

typedef struct sepglow_stop {
    float place; /* its position in the gradient: 0 to 1, and no lower than the stop before */
    sepglow_color color;
} sepglow_stop;

enum {
    /* Runs across the effect: from a glow's brightest part to its faintest, or from a live stroke's
     * edge nearest the sprite to its far edge. */
    SEPGLOW_RAMP_ACROSS = 0,
    SEPGLOW_RAMP_LINEAR = 1, /* as a CSS linear-gradient, over the frame and the effect around it */
    /* As LINEAR, but laid over a square that is then stretched to that rectangle. So an angle of
     * 135 is CSS's "to bottom right", whatever the sprite's shape. */
    SEPGLOW_RAMP_STRETCHED = 2
};

/*
 * A gradient in place of an effect's colour, alpha included. The effect still fades as it would.
 * A call that brings new stops uploads all the ramps in use again, which is up to 256 KiB. The
 * other fields are free to change, so animate `shift` or `angle` where you can.
 */
typedef struct sepglow_ramp {
    uint32_t size;
    uint32_t stop_count; /* 1 to SEPGLOW_MAX_STOPS; required */
    sepglow_stop stops[SEPGLOW_MAX_STOPS];
    uint32_t kind; /* SEPGLOW_RAMP_*; default ACROSS */
    float angle;   /* unless ACROSS, in degrees: 0 (default) runs upwards and 90 to the right */
    /* Slides the gradient backwards: it is added to each pixel's position in the gradient, and
     * positions past 1 start again at 0. Give the first and last stops one colour to hide that
     * seam. At the default, 0, nothing wraps. */
    float shift;
    /* The rectangle that a LINEAR ramp or a fill spans, in texels from the frame's top-left corner.
     * The default is empty, and stands for the frame. In an animation of trimmed frames, give the
     * untrimmed rectangle, and the gradient stays still. */
    sepglow_rect frame;
} sepglow_ramp;

SEPGLOW_API void sepglow_ramp_init(sepglow_ramp *ramp, size_t size);

enum {
    SEPGLOW_SPRITE_SHOW = 0,
    /* Only the glow and the outside stroke, also where the sprite would cover them. So a stroke is
     * a solid shape. A mask that has neither, such as a baked style's, draws nothing. */
    SEPGLOW_SPRITE_HIDE = 1,
    /* The same, times 1 - the sprite's alpha, so that a stroke is a ring. Inside translucent art
     * the stroke's fill still shows, unless recipe.stroke_hollow is set. */
    SEPGLOW_SPRITE_KNOCKOUT = 2,
    /* Only what is painted on the sprite: fill, inner glow, bevel, inside stroke and flash. Draw
     * it over your own draw of the sprite. */
    SEPGLOW_SPRITE_OVERLAY = 3
};

typedef struct sepglow_paint {
    uint32_t size;
    uint32_t sprite_mode; /* SEPGLOW_SPRITE_*; default SHOW */
    /* The sprite's RGB is multiplied by this RGB times this alpha. Default white. To fade a
     * sprite, use the item's tint. */
    sepglow_color foreground;

    sepglow_color glow_color; /* default white */
    /* 0 to SEPGLOW_MAX_STRENGTH. At the default, 2, a straight edge just reaches full colour. */
    float glow_strength;
    /* From 0 (default), where the glow covers the background, to 1, where it only adds light. */
    float glow_additive;
    /* Moves the glow, for a drop shadow. Within SEPGLOW_MAX_OFFSET either way; default 0. */
    float glow_offset_x, glow_offset_y;

    sepglow_color stroke_color; /* default black */

    sepglow_color inner_glow_color; /* default white */
    float inner_glow_strength;      /* 0 to SEPGLOW_MAX_STRENGTH; default 2 */

    sepglow_color flash; /* painted over the sprite; default transparent; white is a hit flash */
    /* Boolean; default 0. The glow's offset is in the target's space, so that shadows fall the
     * same way however their sprites turn. */
    uint32_t glow_offset_fixed;

    /*
     * Only for a live stroke; with any other stroke, setting these is an error. The stroke starts
     * `stroke_gap` away from the sprite, and each of its edges fades over `stroke_softness`. Both
     * default to 0. A negative length counts as 0.
     *
     * softness / 2 + gap + width is limited to the recipe's width: the width is cut first, then the
     * gap. So the default width, SEPGLOW_FULL_WIDTH, takes all the room that is left.
     */
    float stroke_width, stroke_softness, stroke_gap;
    /*
     * Boolean; default 0. The three lengths above are in pixels of the framebuffer, or of the group
     * that the item is drawn into, and not in texels. The recipe's width must be at least
     * stroke_width / zoom: 8 texels for 2 pixels at a zoom of 1/4.
     *
     * On an item that is stretched or tilted, the width is the same all round if fragment shaders
     * have highp and dFdx(). Otherwise it is right only on average.
     */
    uint32_t stroke_in_pixels;

    const sepglow_ramp *glow_ramp, *stroke_ramp, *inner_glow_ramp; /* default NULL */

    /* Default NULL. Paints over the sprite with a gradient that spans its frame, and keeps the
     * sprite's alpha. For a plain colour, give one stop. The ramp's alpha is the fill's opacity.
     * A ramp of kind ACROSS runs downwards here. */
    const sepglow_ramp *fill_ramp;

    /* Multiplies the glow's light, but not its alpha: 0 to 64; default 1. A float framebuffer
     * keeps light above 1, for your bloom pass. */
    float glow_emission;
    /* The sprite's alpha at which it hides all of the glow: above 0, up to the default, 1. Set it
     * to the alpha of a glass panel, and the panel's shadow shows only beside it. */
    float glow_knockout;

    /* Where the light comes from, in degrees: 0 is above and 90 to the right. Default 315. */
    float bevel_angle;
    /* Boolean; default 0. The angle is in the target's space, so that the light stays in place
     * while the sprite turns. */
    uint32_t bevel_angle_fixed;
    float bevel_depth;               /* -8 to 8; default 1. Below 0 the sprite looks sunken. */
    uint32_t reserved;               /* ignored */
    sepglow_color bevel_light_color; /* default white at alpha 0.75 */
    sepglow_color bevel_shade_color; /* default black at alpha 0.6 */
} sepglow_paint;

SEPGLOW_API void sepglow_paint_init(sepglow_paint *paint, size_t size);

/*
 * Gives an initialised recipe and paint the look of the well-known Cocos2d-x shaders: the
 * GRID kernel at strength 1.25 and additive 0.2, and the RING12 shape, both in pure green.
 * It switches no effect on and sets no length. Either may be NULL.
 */
SEPGLOW_API void sepglow_preset_classic(sepglow_recipe *recipe, sepglow_paint *paint);

/*
 * The rectangle that a width x height sprite and its effects cover, in texels from the
 * frame's top-left corner, so x and y are 0 or negative. `paint` may be NULL. It needs no
 * GL, and so also serves to check a recipe and a paint.
 */
SEPGLOW_API sepglow_status sepglow_bounds(const sepglow_recipe *recipe, const sepglow_paint *paint,
                                          int32_t width, int32_t height, sepglow_rect *bounds,
                                          sepglow_error *error);

/* ---- Masks and baking ----------------------------------------------------------------- */

/* The baked result for one sprite and one recipe. A mask is never evicted. */
typedef struct sepglow_mask sepglow_mask;

/* Sets *mask to a new, unbaked mask, or to NULL on failure. Makes no GL call. */
SEPGLOW_API sepglow_status sepglow_mask_create(sepglow_context *context, sepglow_mask **mask,
                                               sepglow_error *error);

/* Frees a mask, whose space is then reused. Makes no GL call. NULL is ignored. */
SEPGLOW_API void sepglow_mask_destroy(sepglow_mask *mask);

/*
 * Bakes sprites[i] into masks[i], replacing what they held. One call for many sprites is
 * far cheaper than a call for each. It renders to framebuffers of its own, so call it before your
 * main pass. It works in the middle of a pass too, but on a tiling GPU, as in phones, that is slow.
 * Your scissor, stencil and depth tests do not apply.
 *
 * Without keep_sprite, drawing reads the sprite's texture: keep it alive, and bake again
 * when its alpha changes. After a failure, all the masks given are unbaked.
 */
SEPGLOW_API sepglow_status sepglow_bake(sepglow_context *context, const sepglow_recipe *recipe,
                                        const sepglow_sprite *sprites, sepglow_mask *const *masks,
                                        size_t count, sepglow_error *error);

/*
 * For lengths that are animated. Prepares masks so that baking and drawing them later allocates and
 * compiles nothing. That holds for:
 *   - any recipe that differs from `largest` only by smaller lengths or a lower resolution. The
 *     same effects must stay switched on;
 *   - any sprite that differs from sprites[i] only by its texture, its x and y, or a smaller frame;
 *   - any paint and any zoom.
 *
 * There are two exceptions: the first draw with target.write_depth compiles programs, and a ramp
 * with new stops allocates a small texture. The masks are left unbaked. This call compiles up to
 * about 50 programs, so make it while loading.
 */
SEPGLOW_API sepglow_status sepglow_reserve(sepglow_context *context, const sepglow_recipe *largest,
                                           const sepglow_sprite *sprites,
                                           sepglow_mask *const *masks, size_t count,
                                           sepglow_error *error);

/*
 * Programs are compiled when they are first needed, which can delay a frame. This compiles now all
 * that baking `recipe` and drawing the result needs, with any paint and at any zoom, except for
 * target.write_depth. It serves every sprite that has the same filter, channels, premultiplied and
 * solid_edges as `sprite`. `paint` is only checked against the recipe, and may be NULL.
 */
SEPGLOW_API sepglow_status sepglow_warm_up(sepglow_context *context, const sepglow_recipe *recipe,
                                           const sepglow_paint *paint, const sepglow_sprite *sprite,
                                           sepglow_error *error);

/* As sepglow_bounds(), for a baked mask. For a group or a drawing, the rectangle is in the space
 * that its items or its bounds were given in. */
SEPGLOW_API sepglow_status sepglow_mask_bounds(const sepglow_mask *mask, const sepglow_paint *paint,
                                               sepglow_rect *bounds, sepglow_error *error);

/* ---- Drawing -------------------------------------------------------------------------- */

/* One sprite on screen. Give either `mask` or `sprite`. */
typedef struct sepglow_item {
    uint32_t size;
    float intensity;              /* of the outer glow, 0 to 1; default 1 */
    const sepglow_mask *mask;     /* a baked mask: draws its sprite and effects */
    const sepglow_sprite *sprite; /* or a bare sprite, with no effect */
    const sepglow_paint *paint;   /* NULL, the default, stands for a default paint */
    /*
     * From texels, with 0, 0 at the frame's top-left corner, to the target's space:
     *     x' = t[0] * x + t[2] * y + t[4]
     *     y' = t[1] * x + t[3] * y + t[5]
     * The default is the identity, so t[4] and t[5] place the sprite.
     */
    float transform[6];
    sepglow_color tint; /* multiplies everything, like a vertex colour; default white */
    float z;            /* the third coordinate for the target's matrix; default 0 */
    /*
     * Boolean; default 0. Makes the item a nine-slice. The finished picture, with its effects and
     * ramps, is cut at four borders, which are measured in texels inwards from the frame's edges.
     * The middle parts are stretched until the frame is sliced_width x sliced_height. A glow's
     * offset applies after that. If the borders do not fit that size, they shrink. All default
     * to 0.
     */
    uint32_t sliced;
    float sliced_width, sliced_height;
    float slice_left, slice_top, slice_right, slice_bottom;
} sepglow_item;

SEPGLOW_API void sepglow_item_init(sepglow_item *item, size_t size);

/*
 * The rectangle that an item and its effects may cover, in the target's space, rounded outwards. It
 * takes one unit of that space to be one pixel. For an item with an empty frame it is all 0. Makes
 * no GL call.
 */
SEPGLOW_API sepglow_status sepglow_item_bounds(const sepglow_item *item, sepglow_rect *bounds,
                                               sepglow_error *error);

#define SEPGLOW_MAX_GROUP_ITEMS 65536

/*
 * Bakes a group: draws the items and their effects into one picture, which `mask` keeps as its
 * sprite, and bakes the recipe on that picture. Use it for one outline around a line of text, say.
 * A recipe with no effect only flattens the items, which then draw faster.
 *
 * One texel of the mask is one unit of the space that the items' transforms lead to, and the
 * identity transform draws the mask where the items were. The mask has mipmaps if any item's filter
 * is MIPMAP, and is NEAREST if all are. Call it before your main pass, in every frame if you like.
 * After a failure the mask is unbaked.
 */
SEPGLOW_API sepglow_status sepglow_bake_group(sepglow_context *context,
                                              const sepglow_recipe *recipe,
                                              const sepglow_item *items, size_t count,
                                              sepglow_mask *mask, sepglow_error *error);

enum {
    SEPGLOW_MODE_BLEND = 0, /* premultiplied "over" */
    /* These two overwrite all of each item's bounds, to make a texture for your own batcher. */
    SEPGLOW_MODE_REPLACE = 1,          /* with premultiplied pixels */
    SEPGLOW_MODE_REPLACE_STRAIGHT = 2, /* with straight ones; added light raises their alpha */
    SEPGLOW_MODE_ERASE = 3             /* multiplies what is there by 1 - the item's alpha */
};

typedef struct sepglow_target {
    uint32_t size;
    uint32_t mode;    /* SEPGLOW_MODE_*; default BLEND */
    float matrix[16]; /* column-major, from (x', y', z, 1) to clip space; default identity */
    /* As for glViewport(). With a width and height of 0, the default, yours stays in force. */
    sepglow_rect viewport;
    /*
     * Boolean; default 0. Draws the items twice. The first pass writes depth wherever a sprite or
     * its stroke is fully opaque, tint included, and the second draws the colour. In those pixels,
     * nearer items hide further ones in any order. Glows and soft edges write no depth, so where
     * they overlap another item, give the further item first. Enable the depth test yourself, with
     * GL_LESS, GL_LEQUAL, GL_GREATER or GL_GEQUAL.
     */
    uint32_t write_depth;
    /* Boolean; default 0, which leaves your scissor test in force. With 1, `scissor` clips the
     * drawing instead. It is a box as for glScissor(), and an empty one draws nothing. */
    uint32_t has_scissor;
    sepglow_rect scissor;
} sepglow_target;

SEPGLOW_API void sepglow_target_init(sepglow_target *target, size_t size);

enum {
    SEPGLOW_ORIGIN_WINDOW = 0, /* y = 0 is the top of a window: GL's last row */
    SEPGLOW_ORIGIN_TEXTURE = 1 /* y = 0 is row 0, as in an uploaded image or glReadPixels() */
};

/*
 * Sets the matrix and viewport of an initialised target for drawing in pixels, y down, on
 * a whole framebuffer of this size. `origin` is a SEPGLOW_ORIGIN_*, or else drawing fails.
 * With a size of 0, as of a minimised window, drawing succeeds and shows nothing. An upper-left
 * origin from glClipControl() swaps the meanings of the two origins.
 */
SEPGLOW_API void sepglow_target_pixels(sepglow_target *target, int32_t width, int32_t height,
                                       uint32_t origin);

/*
 * Draws the items in order into the bound framebuffer, and never draws to another. Your
 * scissor, stencil and depth tests apply; culling and your depth and colour masks do not.
 * In WebGL, only the first draw buffer is written. After a failure, nothing has been drawn.
 *
 * Neighbouring items share a draw call, up to 8,192 at a time, whatever their paints, tints and
 * transforms. A new call starts:
 *   - between a kept mask and a borrowed one. Bare sprites mix with either;
 *   - between bare sprites or borrowed masks that differ in their texture, filter, channels,
 *     premultiplied or solid_edges;
 *   - between kept masks of which only one is NEAREST, or only one has solid_edges;
 *   - between masks that store an effect in different ways, such as a live stroke and one that is
 *     not, or two borrowed glows with radii on either side of 10 pixels;
 *   - between a mask of sepglow_reserve() and another, if each has an effect that the other lacks;
 *   - between masks on different pages. All masks share one page until they fill 7/8 of the
 *     largest, which is 8192 pixels a side, or 256 without highp. A mask that is larger than that,
 *     or over 1024 pixels high and very narrow, lies on another page;
 *   - at each change of paint, with SEPGLOW_METHOD_SINGLE_PASS, or if the effects need more
 *     varyings than the GPU has. Eight varyings and highp are enough for a glow and an outside
 *     stroke.
 *
 * On a GPU with only eight varyings, such as the Raspberry Pi's up to model 3, masks with many
 * effects also split at each change of tint, and read the nearer mipmap level instead of mixing
 * two. A draw there can fail with SEPGLOW_ERROR_LIMIT only if a mask has all four of these: a glow;
 * a stroke; an inner glow or inside stroke; a bevel or a COLOR glow. A kept mask without mipmaps
 * needs the fewest varyings.
 */
SEPGLOW_API sepglow_status sepglow_draw(sepglow_context *context, const sepglow_target *target,
                                        const sepglow_item *items, size_t count,
                                        sepglow_error *error);

enum {
    SEPGLOW_CURVE_CLASSIC = 0, /* |sin(pi * time / period)| */
    SEPGLOW_CURVE_SMOOTH = 1   /* its square, which has no cusp */
};

#define SEPGLOW_CLASSIC_PERIOD 3.14159265358979323846

/*
 * An intensity that breathes: `min` at time 0 and `max` half a period later. `curve` is a
 * SEPGLOW_CURVE_*. It returns `max` unless the period is positive and the time finite.
 */
SEPGLOW_API float sepglow_breathe(double time, double period, uint32_t curve, float min, float max);

/* ---- Effects around your own drawing --------------------------------------------------- */

#define SEPGLOW_MAX_DRAWINGS 65536

/* Something that you draw yourself: a skeleton's mesh, a dissolving sprite, a line of text. */
typedef struct sepglow_drawing {
    uint32_t size;
    /*
     * The rectangle that your drawing covers, rounded outwards. Anything outside it is cut off.
     * Leave no room for the effects, which reach past it. If it is empty, the default, `draw` is
     * not called, and the mask draws nothing.
     *
     * It is in a space of your choice, in which y runs down, a unit is about a pixel, and
     * coordinates stay within 1,048,576 of the origin. One unit becomes one texel of the mask. So
     * the recipe's lengths are in those units, and the identity transform draws the mask where the
     * drawing was.
     */
    sepglow_rect bounds;
    uint32_t filter; /* SEPGLOW_FILTER_*, for drawing the mask; default LINEAR */
    /* Boolean; default 0. Your shader writes linear light, as one that reads an sRGB texture
     * does. The framebuffer is then sRGB, if the GL has that, and dark colours do not band. */
    uint32_t linear_light;
    /*
     * Required. Draws premultiplied colour into the bound framebuffer, which is clear, has 8 bits a
     * channel, and has no depth or stencil buffer.
     *
     * target->matrix takes (x, y, 0, 1) in the drawing's space to clip space: give it to your
     * vertex shader. Or pass `target` to sepglow_draw(), with any baked mask. The viewport shows
     * the bounds at recipe.resolution pixels a unit, rounded up. The top of the bounds is the
     * viewport's first row, so triangles wind the opposite way from those in a window.
     *
     * On entry, the viewport is set, and the scissor test keeps you inside it. Blending is on, with
     * GL_ONE and GL_ONE_MINUS_SRC_ALPHA. Culling and the depth and stencil tests are off. Texture
     * unit 0 is active. If the GL has vertex array objects, the one that you had bound before the
     * bake is bound, or 0 if state is not restored. Count on nothing else: in each call, bind your
     * program, buffers and textures, and point and enable your attributes.
     *
     * It may change any GL state, the framebuffer's draw buffers included, and may delete objects
     * of yours. But what it draws outside the viewport spoils other drawings.
     * When the bake ends, sepglow puts back the state that it uses itself: bindings, blending,
     * write masks, tests and the viewport. Anything else stays as the callback left it, such as a
     * stencil function, uniforms, or the contents of a vertex array object. If your engine caches
     * GL state, reset that cache at the start of each callback, and again after the bake.
     *
     * Any status but SEPGLOW_OK stops the bake, which returns that status. If the callback has
     * written to the bake's own `error`, that message is kept.
     */
    sepglow_status (*draw)(void *user, const sepglow_target *target);
    void *user; /* passed to draw */
    /* Only for styles: the rectangle that fills and linear ramps span, in the drawing's space. The
     * default is empty, and stands for the bounds. Give it if you draw only a part of something. */
    sepglow_rect untrimmed;
} sepglow_drawing;

SEPGLOW_API void sepglow_drawing_init(sepglow_drawing *drawing, size_t size);

/*
 * Calls each drawing's callback once, in order, keeps its picture in masks[i], and bakes the recipe
 * on that, as with keep_sprite. sepglow_draw() then shows the picture with its effects, so draw the
 * mask in place of your mesh. Or, to keep the mesh sharp at any zoom, draw the mask with
 * SEPGLOW_SPRITE_HIDE and the mesh over it.
 *
 * The drawings of a call share their passes, so give them all at once. Call it before your main
 * pass, in every frame if you like: while the bounds change only a little, it allocates nothing.
 * After a failure, all the masks given are unbaked.
 *
 * A callback that draws its own mask gets the picture from before this call. Other masks of the
 * call may show either their old picture or their new one. Inside a callback, baking, reserving,
 * warming up and sepglow_atlas_draw() fail. If a callback calls sepglow_trim(), or destroys the
 * context or one of these masks, that call does nothing and the bake fails. The array `masks` must
 * stay as it is until the bake returns.
 */
SEPGLOW_API sepglow_status sepglow_bake_drawings(sepglow_context *context,
                                                 const sepglow_recipe *recipe,
                                                 const sepglow_drawing *drawings,
                                                 sepglow_mask *const *masks, size_t count,
                                                 sepglow_error *error);

/* ---- Finished pictures in a texture of yours ------------------------------------------- */

/*
 * For a renderer that keeps its own batcher. Bake masks, and make an item of each. Add your plain
 * sprites as bare ones, so that one texture holds all that a scene needs. Then:
 *
 *     sepglow_atlas_init(&atlas, sizeof atlas);
 *     sepglow_atlas_plan(&atlas, items, count, frames, &error);  // fills one frame for each item
 *     atlas.texture = ...;  // glTexImage2D(): RGBA, atlas.width x atlas.height, NULL pixels
 *     sepglow_atlas_draw(context, &atlas, items, atlas.fitted, frames, &error);
 *
 * The texture's filters and wrap modes are for you to set. Unless you will draw the atlas again,
 * the masks or the whole context may now be destroyed.
 *
 * To show a picture whose sprite has its top-left corner at X, Y, draw a quad of width x height at
 * X + left, Y + top. Its top-left texture coordinate is x / atlas.width, y / atlas.height. Blend
 * with GL_ONE and GL_ONE_MINUS_SRC_ALPHA.
 *
 * Leave each item's transform at the identity for a picture of the sprite's own size. For one that
 * is n times as large, scale the transform by n, and bake the mask with a recipe.resolution of n.
 * With a lower resolution, the mask is merely enlarged, and the effects come out blurred.
 *
 * For a glow or an outline that your vertex colour can tint, set paint.glow_color or stroke_color
 * to white. SEPGLOW_SPRITE_HIDE then gives a solid shape to draw under the sprite, and
 * SEPGLOW_SPRITE_KNOCKOUT gives a ring. For translucent art, the ring needs recipe.stroke_hollow.
 */
#define SEPGLOW_MAX_ATLAS_ITEMS 65536

typedef struct sepglow_atlas {
    uint32_t size;
    uint32_t texture; /* set this after planning: a GL_TEXTURE_2D name that can be rendered to */

    /* sepglow_atlas_plan() sets these three. */
    int32_t width, height; /* that the texture must have, which is not checked */
    uint32_t fitted;       /* how many of the items, from the first on, it holds */

    /* Set the rest before planning, or leave the defaults. */
    int32_t max_size;      /* the longest that a side may be: 1 to 32768; default 2048 */
    uint32_t power_of_two; /* boolean; default 0. ES 2.0 and WebGL 1 need it for mipmaps. */
    /* Empty texels between frames: 0 to 256. The default, 1, is enough for GL_LINEAR. */
    int32_t gutter;
    /* 0 (default) to 8. Leaves enough space that no mipmap level up to this one mixes two frames.
     * Call glGenerateMipmap() yourself, after sepglow_atlas_draw(). */
    uint32_t mipmap_levels;
    /* Boolean; default 0, premultiplied, which filters best. With 1, clear texels take the colours
     * beside them, so that filtering leaves no dark rim. Without highp, it needs a max_size of at
     * most 1024. */
    uint32_t straight_alpha;
    /* Boolean; default 0: a picture's top is the first row of its frame, as in an uploaded image.
     * With 1 it is the last. The frames are the same either way. */
    uint32_t bottom_up;
} sepglow_atlas;

typedef struct sepglow_atlas_frame {
    /* In the texture: the first column and row, and the size. All 0 for an empty picture. */
    int32_t x, y, width, height;
    /* Where the picture's top-left corner lies after the item's transform. With the identity, that
     * is from the sprite's top-left corner, so both are 0 or negative. */
    int32_t left, top;
} sepglow_atlas_frame;

SEPGLOW_API void sepglow_atlas_init(sepglow_atlas *atlas, size_t size);

/*
 * Packs the items' pictures, and sets the atlas's size, `fitted`, and frames[i] for each item that
 * fits. If `fitted` is below `count`, plan another atlas for the rest. It fails with
 * SEPGLOW_ERROR_LIMIT if not even the first item fits. Makes no GL call.
 */
SEPGLOW_API sepglow_status sepglow_atlas_plan(sepglow_atlas *atlas, const sepglow_item *items,
                                              size_t count, sepglow_atlas_frame *frames,
                                              sepglow_error *error);

/*
 * Clears all of the texture's level 0, and draws items[i] into frames[i]. `count` is at most
 * `fitted`. Call it again to change colours: the transforms must be as they were planned, and no
 * picture may have grown. For a larger texture, raise the atlas's width and height first. It binds
 * a framebuffer of its own, as a bake does. A refused argument leaves the texture as it was.
 *
 * To add a picture to a texture that holds others, bind that to a framebuffer yourself, and use
 * sepglow_item_bounds() and sepglow_draw() with SEPGLOW_MODE_REPLACE.
 */
SEPGLOW_API sepglow_status sepglow_atlas_draw(sepglow_context *context, const sepglow_atlas *atlas,
                                              const sepglow_item *items, size_t count,
                                              const sepglow_atlas_frame *frames,
                                              sepglow_error *error);

/* ---- Memory and limits ---------------------------------------------------------------- */

/* The next two structs need no *_init(): the query takes their sizeof and fills them. */
typedef struct sepglow_limits {
    uint32_t size;
    uint32_t highp; /* boolean: fragment shaders run in high precision */
    /*
     * The most pixels on a side of a mask: the size from sepglow_bounds() with no glow offset,
     * times the resolution. It is just under the GL's largest texture, or 512 without highp. A side
     * longer than max_padded_size - 3 * (the recipe's longest length) may be refused too.
     *
     * All of a mask must fit one texture, so if one side is this long, the other may have to be
     * shorter. As a share of the largest texture, which counts as 1024 without highp, the shorter
     * side can be about:
     *
     *                          borrowed   kept   kept, with mipmaps
     *     a glow and a stroke  all        1/2    1/3
     *     every effect         1/3        1/5    1/8
     *
     * A bake that is too large fails with SEPGLOW_ERROR_LIMIT, and names the setting to lower.
     */
    int32_t max_padded_size;
} sepglow_limits;

typedef struct sepglow_stats {
    uint32_t size;
    uint32_t masks; /* not yet destroyed */
    /* GPU memory held now. */
    uint64_t page_bytes;    /* the shared textures that hold masks */
    uint64_t mask_bytes;    /* the part of those that masks take */
    uint64_t scratch_bytes; /* the textures that bakes work in, and that of the ramps */
    uint64_t buffer_bytes;  /* vertices and indices */
    /* Totals since sepglow_create(). */
    uint64_t programs;   /* compiled */
    uint64_t passes;     /* off-screen, by baking */
    uint64_t draw_calls; /* by baking and drawing */
    uint64_t samples;    /* texture reads, with items counted as if drawn at 1:1 */
} sepglow_stats;

SEPGLOW_API void sepglow_get_limits(const sepglow_context *context, sepglow_limits *limits,
                                    size_t size);
SEPGLOW_API void sepglow_get_stats(const sepglow_context *context, sepglow_stats *stats,
                                   size_t size);

/*
 * Gives back the GPU memory that no mask needs: the scratch textures, the pages of a style's
 * temporary layers, the ramps' texture, and the room that drawings had to grow into. It then moves
 * the masks of each page to one that just holds them, if that saves an eighth. Baked masks stay
 * baked, and reserved ones keep their room.
 *
 * Like a bake, it renders to framebuffers of its own. The next bake, even into a reserved mask,
 * allocates scratch again. So call it after loading a level, and not in every frame.
 */
SEPGLOW_API void sepglow_trim(sepglow_context *context);

#ifdef __cplusplus
}
#endif

#endif
