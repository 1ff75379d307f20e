/* A minimal GL host on the headless context: textures, a framebuffer, and the plain draw. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

#include "cli/cli.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES2/gl2.h>

/* clang-format off */
#define HOST_GL(F) \
    F(PFNGLATTACHSHADERPROC, AttachShader) \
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
    F(PFNGLDRAWARRAYSPROC, DrawArrays) \
    F(PFNGLENABLEPROC, Enable) \
    F(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray) \
    F(PFNGLFINISHPROC, Finish) \
    F(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D) \
    F(PFNGLGENBUFFERSPROC, GenBuffers) \
    F(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers) \
    F(PFNGLGENTEXTURESPROC, GenTextures) \
    F(PFNGLGETERRORPROC, GetError) \
    F(PFNGLGETINTEGERVPROC, GetIntegerv) \
    F(PFNGLGETSTRINGPROC, GetString) \
    F(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation) \
    F(PFNGLLINKPROGRAMPROC, LinkProgram) \
    F(PFNGLSHADERSOURCEPROC, ShaderSource) \
    F(PFNGLTEXIMAGE2DPROC, TexImage2D) \
    F(PFNGLTEXPARAMETERIPROC, TexParameteri) \
    F(PFNGLUNIFORM2FPROC, Uniform2f) \
    F(PFNGLUSEPROGRAMPROC, UseProgram) \
    F(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer) \
    F(PFNGLVIEWPORTPROC, Viewport)
/* clang-format on */

/* Its GL objects live until the host is closed. */
typedef struct host {
    sepglow_headless *headless;
    sepglow_desc desc;
    struct {
#define HOST_MEMBER(type, name) type name;
        HOST_GL(HOST_MEMBER)
    } gl;
    GLuint plain_program, naive_program;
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

/* The shader for host_draw(): one sample a pixel, or the usual glow shader's. */
enum { NAIVE_SAMPLES = 101 };
void host_use_plain(host *h);
void host_use_naive(host *h, const sepglow_sprite *sprite, float radius);

/* Blends triangles whose vertices are x, y in clip space and s, t. */
void host_draw(const host *h, GLuint texture, GLuint buffer, int vertices);

#endif
