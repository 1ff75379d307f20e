/* The C side of the module for WebGL. All else is the public API, which JavaScript calls. */
#include "gpu/gl/api.h"
#include "js/import.h"

#include <sepglow/style.h>
#include <string.h>

/* ---- The GL, which functions.ts implements on WebGL. */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are a type and a parameter list */
#define DECLARE(result, name, parameters) IMPORT("gl", #name) result webgl_##name parameters;
GL_FUNCTIONS(DECLARE)
GL_OPTIONAL_FUNCTIONS(DECLARE)

static sepglow_proc find_function(void *user, const char *name)
{
#define ENTRY(result, name, parameters) {"gl" #name, (sepglow_proc)webgl_##name},
    static const struct {
        const char *name;
        sepglow_proc function;
    } table[] = {GL_FUNCTIONS(ENTRY) GL_OPTIONAL_FUNCTIONS(ENTRY)};
    (void)user;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        size_t length = strlen(table[i].name);
        if (strncmp(name, table[i].name, length) != 0)
            continue;
        const char *vendor = name + length;
        if (!*vendor || strcmp(vendor, "OES") == 0 || strcmp(vendor, "ANGLE") == 0 ||
            strcmp(vendor, "WEBGL") == 0)
            return table[i].function;
    }
    return NULL;
}

sepglow_status js_create(uint32_t flags, sepglow_context **context, sepglow_error *error);
sepglow_status js_create(uint32_t flags, sepglow_context **context, sepglow_error *error)
{
    sepglow_desc desc;
    sepglow_desc_init(&desc, sizeof desc);
    desc.flags = flags;
    desc.get_proc_address = find_function;
    return sepglow_create(&desc, context, error);
}

/* ---- Drawings. JavaScript cannot make a function pointer, so it asks for this one. */

IMPORT("host", "draw") sepglow_status call_drawing(void *user, const sepglow_target *target);

sepglow_proc js_drawing_callback(void);
sepglow_proc js_drawing_callback(void)
{
    return (sepglow_proc)call_drawing;
}
