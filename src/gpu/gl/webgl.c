#include "gpu/gl/webgl.h"

/* The npm package has a binding of its own, which names all objects and enables extensions. */
#if defined(__EMSCRIPTEN__) && !defined(SEPGLOW_NO_EMSCRIPTEN_GL)

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>

/*
 * Emscripten keeps a table of the objects that C made, and reports any other object as 0. Binding
 * that 0 again would unbind an engine's object. So this enters the object in the table, by a weak
 * reference that lets the engine free it. `attribute` is -1 for a binding of the context.
 */
/* clang-format off */
EM_JS(int, sepglow_name_bound_object, (unsigned binding, int attribute), {
    var object = attribute < 0 ? GLctx.getParameter(binding)
                               : GLctx.getVertexAttrib(attribute, binding);
    if (!object)
        return 0;
    var table = object instanceof WebGLBuffer ? GL.buffers
              : object instanceof WebGLTexture ? GL.textures
              : object instanceof WebGLProgram ? GL.programs
              : object instanceof WebGLFramebuffer ? GL.framebuffers
              : binding == GLctx.SAMPLER_BINDING ? GL.samplers
              : GL.vaos;
    if (table[object.name] === object)
        return object.name;
    var names = GL.sepglowNames || (GL.sepglowNames = new WeakMap());
    if (!names.has(object)) {
        var weak = new WeakRef(object);
        names.set(object, GL.getNewId(table));
        Object.defineProperty(table, names.get(object), {get: weak.deref.bind(weak)});
    }
    return names.get(object);
})
/* clang-format on */

/* With no context current, the host's get_proc_address does not lead to Emscripten's GL. */
static bool through_emscripten(void)
{
    return emscripten_webgl_get_current_context() != 0;
}

#define EMSCRIPTEN_GL
#endif

int bound_object(const struct gl *gl, unsigned binding)
{
#ifdef EMSCRIPTEN_GL
    if (through_emscripten())
        return sepglow_name_bound_object(binding, -1);
#endif
    int name = 0;
    gl->GetIntegerv(binding, &name);
    return name;
}

int attribute_buffer(const struct gl *gl, unsigned attribute)
{
#ifdef EMSCRIPTEN_GL
    if (through_emscripten())
        return sepglow_name_bound_object(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, (int)attribute);
#endif
    int name = 0;
    gl->GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &name);
    return name;
}

/* Emscripten lists every extension that the browser has, enabled or not. */
bool enable_extension(const char *name)
{
#ifdef EMSCRIPTEN_GL
    if (through_emscripten())
        return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
#endif
    (void)name;
    return true;
}
