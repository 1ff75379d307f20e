/* A sepglow context on emscripten's current WebGL context. */
#include "playground/web.h"

#include <string.h>

void *emscripten_webgl_get_proc_address(const char *name);

sepglow_context *web_context;
sepglow_error web_failure;

static sepglow_proc load_gl(void *user, const char *name)
{
    (void)user;
    void *address = emscripten_webgl_get_proc_address(name);
    sepglow_proc proc;
    memcpy(&proc, &address, sizeof proc);
    return proc;
}

int web_start(uint32_t flags)
{
    sepglow_abandon(web_context);
    forget_masks();
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.flags = flags;
    desc.get_proc_address = load_gl;
    return sepglow_create(&desc, &web_context, &web_failure);
}

const char *web_error(void)
{
    return web_failure.message;
}

uint32_t web_draw_calls(void)
{
    sepglow_stats stats;
    sepglow_get_stats(web_context, &stats, sizeof stats);
    return (uint32_t)stats.draw_calls;
}
