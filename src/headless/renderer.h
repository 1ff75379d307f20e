#ifndef SEPGLOW_RENDERER_H
#define SEPGLOW_RENDERER_H

#include "headless/egl.h"
#include "headless/scene.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES2/gl2.h>

/* clang-format off */
#define HEADLESS_GL(F) \
    F(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) \
    F(PFNGLBINDTEXTUREPROC, BindTexture) \
    F(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus) \
    F(PFNGLCLEARPROC, Clear) \
    F(PFNGLCLEARCOLORPROC, ClearColor) \
    F(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers) \
    F(PFNGLDELETETEXTURESPROC, DeleteTextures) \
    F(PFNGLDISABLEPROC, Disable) \
    F(PFNGLENABLEPROC, Enable) \
    F(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D) \
    F(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers) \
    F(PFNGLGENTEXTURESPROC, GenTextures) \
    F(PFNGLGETERRORPROC, GetError) \
    F(PFNGLREADPIXELSPROC, ReadPixels) \
    F(PFNGLSCISSORPROC, Scissor) \
    F(PFNGLTEXIMAGE2DPROC, TexImage2D) \
    F(PFNGLTEXPARAMETERIPROC, TexParameteri)
/* clang-format on */

/* What the last render left on the GPU, for redrawing. */
typedef struct baked_scene {
    bool ready;
    checked_scene scene;
    scene_piece *pieces;
    size_t count;
    sepglow_sprite *sprites;     /* one for each piece, */
    struct stack_piece *layouts; /* and one of these */
    struct stack stack;
} baked_scene;

struct sepglow_headless {
    egl_state egl;
    struct {
#define HEADLESS_MEMBER(type, name) type name;
        HEADLESS_GL(HEADLESS_MEMBER)
    } gl;
    sepglow_context *context;
    int limit; /* the largest padded size */
    baked_scene baked;
};

/* All of these need the renderer's context to be current. */

/* `pixels` may be NULL. */
INTERNAL sepglow_status make_texture(sepglow_headless *h, GLuint *texture, int width, int height,
                                     const uint8_t *pixels, sepglow_error *error);

/* Uploads the source, and bakes h->baked.scene. */
INTERNAL sepglow_status bake_scene(sepglow_headless *h, const sepglow_image *source,
                                   sepglow_error *error);
INTERNAL void forget_scene(sepglow_headless *h);

INTERNAL sepglow_status draw_scene(sepglow_headless *h, const sepglow_image *result,
                                   sepglow_error *error);

#endif
