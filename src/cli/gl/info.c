#include "cli/bench/host.h"

int info_command(int argc, char **argv)
{
    if (argc > 0)
        return report(EXIT_USAGE, "info takes no arguments, but got '%s'", argv[0]);
    host h;
    sepglow_error error;
    sepglow_context *context = NULL;
    if (!host_open(&h, &error) || sepglow_create(&h.desc, &context, &error) != SEPGLOW_OK) {
        host_close(&h);
        return report(EXIT_FAILED, "%s", error.message);
    }
    GLint texture_size = 0;
    sepglow_limits limits;
    h.gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture_size);
    sepglow_get_limits(context, &limits, sizeof limits);
    printf("sepglow:          %s\n", sepglow_version());
    printf("renderer:         %s\n", host_string(&h, GL_RENDERER));
    printf("vendor:           %s\n", host_string(&h, GL_VENDOR));
    printf("GL version:       %s\n", host_string(&h, GL_VERSION));
    printf("precision:        %s\n", limits.highp ? "highp" : "mediump");
    printf("largest texture:  %d a side\n", texture_size);
    printf("largest mask:     %d a side\n", limits.max_padded_size);
    printf("largest image:    %d a side, %d megapixels\n", SEPGLOW_MAX_IMAGE_SIDE,
           SEPGLOW_MAX_IMAGE_PIXELS / 1000000);
    printf("largest radius:   %d\n", SEPGLOW_MAX_RADIUS);
    printf("largest width:    %d\n", SEPGLOW_MAX_WIDTH);
    sepglow_destroy(context);
    host_close(&h);
    return EXIT_DONE;
}
