/* Takes the place of the folders gl and bench in a build with no EGL. */
#include "cli/gl/gl.h"

#define MISSING "%s needs OpenGL ES through EGL, and this build of sepglow has none: %s"

static int missing(const char *command)
{
    return report(EXIT_FAILED, MISSING, command, "only `render` and `atlas` work without it");
}

bool gl_open(gl_renderer **gl, sepglow_error *error)
{
    *gl = NULL;
    return refuse(error, MISSING, "--gl or --single-pass", "leave the option out");
}

void gl_close(gl_renderer *gl)
{
    (void)gl;
}

bool gl_draw(gl_renderer *gl, const look *l, const sepglow_pixels *sprite, float breath,
             const sepglow_pixels *result, sepglow_error *error)
{
    (void)l, (void)sprite, (void)breath, (void)result;
    return gl_open(&gl, error);
}

int compare_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return missing("`sepglow compare`");
}

int check_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return missing("`sepglow check`");
}

int bench_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return missing("`sepglow bench`");
}

int info_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return missing("`sepglow info`");
}
