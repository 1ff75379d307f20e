#ifndef SG_RENDERER_H
#define SG_RENDERER_H

#include "headless/egl.h"
#include "headless/scene.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES2/gl2.h>

/* clang-format off */
#define SG_HEADLESS_GL(F) \
    F(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) \
    F(PFNGLBINDTEXTUREPROC, BindTexture) \
    F(PFNGLCLEARCOLORPROC, ClearColor) \
    F(PFNGLCLEARPROC, Clear) \
    F(PFNGLCOLORMASKPROC, ColorMask) \
    F(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers) \
    F(PFNGLDELETETEXTURESPROC, DeleteTextures) \
    F(PFNGLDISABLEPROC, Disable) \
    F(PFNGLENABLEPROC, Enable) \
    F(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D) \
    F(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers) \
    F(PFNGLGENTEXTURESPROC, GenTextures) \
    F(PFNGLGETERRORPROC, GetError) \
    F(PFNGLPIXELSTOREIPROC, PixelStorei) \
    F(PFNGLREADPIXELSPROC, ReadPixels) \
    F(PFNGLSCISSORPROC, Scissor) \
    F(PFNGLTEXIMAGE2DPROC, TexImage2D) \
    F(PFNGLTEXPARAMETERIPROC, TexParameteri)
/* clang-format on */

/* What the last render left on the GPU, for redrawing. */
typedef struct sg_baked {
    bool ready;
    sg_scene scene;
    sg_piece *pieces;
    size_t count;
    sepglow_sprite *sprites; /* one for each piece */
    sepglow_mask **masks;    /* for each layer, one for each piece */
} sg_baked;

struct sepglow_headless {
    sg_egl egl;
    struct {
#define SG_HEADLESS_MEMBER(type, name) type name;
        SG_HEADLESS_GL(SG_HEADLESS_MEMBER)
    } gl;
    sepglow_context *context;
    int limit; /* the largest padded size */
    sg_baked baked;
};

/* All of these need the renderer's context to be current. */

/* `pixels` may be NULL. */
sepglow_status sg_make_texture(sepglow_headless *h, GLuint *texture, int width, int height,
                               const uint8_t *pixels, sepglow_error *error);

/* Uploads the source, and bakes h->baked.scene. */
sepglow_status sg_bake_scene(sepglow_headless *h, const sepglow_image *source,
                             sepglow_error *error);
void sg_forget_scene(sepglow_headless *h);

sepglow_status sg_draw_scene(sepglow_headless *h, const sepglow_image *result,
                             sepglow_error *error);

#endif
