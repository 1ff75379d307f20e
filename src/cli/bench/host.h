/* A minimal GL host on the headless context: textures, a framebuffer and a timer. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

#include "cli/cli.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>

/* clang-format off */
#define HOST_GL(F) \
    F(PFNGLACTIVETEXTUREPROC, ActiveTexture) \
    F(PFNGLATTACHSHADERPROC, AttachShader) \
    F(PFNGLBEGINQUERYEXTPROC, BeginQueryEXT) \
    F(PFNGLBINDATTRIBLOCATIONPROC, BindAttribLocation) \
    F(PFNGLBINDBUFFERPROC, BindBuffer) \
    F(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) \
    F(PFNGLBINDTEXTUREPROC, BindTexture) \
    F(PFNGLBLENDFUNCPROC, BlendFunc) \
    F(PFNGLBUFFERDATAPROC, BufferData) \
    F(PFNGLCLEARPROC, Clear) \
    F(PFNGLCOMPILESHADERPROC, CompileShader) \
    F(PFNGLCREATEPROGRAMPROC, CreateProgram) \
    F(PFNGLCREATESHADERPROC, CreateShader) \
    F(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers) \
    F(PFNGLDELETETEXTURESPROC, DeleteTextures) \
    F(PFNGLDRAWELEMENTSPROC, DrawElements) \
    F(PFNGLENABLEPROC, Enable) \
    F(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray) \
    F(PFNGLENDQUERYEXTPROC, EndQueryEXT) \
    F(PFNGLFINISHPROC, Finish) \
    F(PFNGLFLUSHPROC, Flush) \
    F(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D) \
    F(PFNGLGENBUFFERSPROC, GenBuffers) \
    F(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers) \
    F(PFNGLGENQUERIESEXTPROC, GenQueriesEXT) \
    F(PFNGLGENTEXTURESPROC, GenTextures) \
    F(PFNGLGETERRORPROC, GetError) \
    F(PFNGLGETINTEGERVPROC, GetIntegerv) \
    F(PFNGLGETQUERYOBJECTUI64VEXTPROC, GetQueryObjectui64vEXT) \
    F(PFNGLGETSTRINGPROC, GetString) \
    F(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation) \
    F(PFNGLLINKPROGRAMPROC, LinkProgram) \
    F(PFNGLREADPIXELSPROC, ReadPixels) \
    F(PFNGLSHADERSOURCEPROC, ShaderSource) \
    F(PFNGLTEXIMAGE2DPROC, TexImage2D) \
    F(PFNGLTEXPARAMETERIPROC, TexParameteri) \
    F(PFNGLUNIFORM2FPROC, Uniform2f) \
    F(PFNGLUSEPROGRAMPROC, UseProgram) \
    F(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer) \
    F(PFNGLVIEWPORTPROC, Viewport)
/* clang-format on */

typedef struct host_program {
    GLuint name;
    GLint scale, step; /* uniforms */
} host_program;

/* Its GL objects live until the host is closed. */
typedef struct host {
    sepglow_headless *headless;
    sepglow_desc desc;
    struct {
#define HOST_MEMBER(type, name) type name;
        HOST_GL(HOST_MEMBER)
    } gl;
    GLuint query; /* 0 without timer queries */
    /* The plain draw's, made when first needed. */
    host_program plain, naive;
    GLuint vertex_buffer, index_buffer;
} host;

/* Leaves the context current. Close the host after a failure too. */
bool host_open(host *h, sepglow_error *error);
void host_close(host *h);

const char *host_string(const host *h, GLenum name);

/* Fails if any GL call since the last check has. */
bool host_check(const host *h, sepglow_error *error);

/* Uploads the image, premultiplied if asked, and describes all of it as a sprite. */
bool host_upload(const host *h, const sepglow_image *image, bool premultiplied,
                 sepglow_sprite *sprite, sepglow_error *error);

GLuint host_framebuffer(const host *h, int width, int height);

#endif
