/* Stands in for your window and your texture loader, so that an example runs with no display. */
#ifndef OFFSCREEN_H
#define OFFSCREEN_H

#include <GLES2/gl2.h>
#include <sepglow/headless.h>

extern sepglow_error error;

/* Unless the status is SEPGLOW_OK, prints `error` and exits. */
void must(sepglow_status status);

/* Makes an OpenGL ES context current, and returns a `desc` for it. */
sepglow_desc open_offscreen(void);
void close_offscreen(void);

/* These make a sprite of a whole new texture. `format` is GL_ALPHA, or one of four bytes. */
sepglow_sprite upload_sprite(GLenum format, int width, int height, const void *pixels);
sepglow_sprite load_sprite(const char *path);

/* Binds a framebuffer of this format, cleared to opaque 0xRRGGBB, and returns a target for it. */
sepglow_target start_picture(GLenum format, int width, int height, uint32_t background);
void save_picture(const sepglow_target *target, const char *path);

#endif
