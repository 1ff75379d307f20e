#include "gpu/gl/programs.h"

#include <stdio.h>
#include <stdlib.h>

void start_programs(struct programs *programs, const struct gl *gl)
{
    int attributes = MIN(gl->attribute_count, MAX_ATTRIBUTES);
    *programs = (struct programs){
        .gl = gl,
        .gpu = {.dialect = gl->dialect,
                /* In mediump, the difference of two positions is mostly rounding. */
                .derivatives = gl->highp ? gl->derivatives : DERIVATIVES_NONE,
                .highp = gl->highp,
                /* The corners take an attribute of their own. */
                .instancing = gl->DrawArraysInstanced && attributes > FEWEST_VECTORS,
                .attributes = attributes,
                .varyings = CLAMP(gl->varying_count, FEWEST_VECTORS, MAX_VARYINGS)}};
}

static sepglow_status attach_shader(const struct programs *programs, const struct program *program,
                                    unsigned type, sepglow_error *error)
{
    const struct gl *gl = programs->gl;
    struct source source;
    if (type == GL_VERTEX_SHADER)
        vertex_source(&source, &program->key, &program->layout, &programs->gpu);
    else
        fragment_source(&source, &program->key, &program->layout, &programs->gpu);
    unsigned shader = gl->CreateShader(type);
    if (!shader)
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not create a shader");

    int compiled = 0;
    char log[384] = "";
    gl->ShaderSource(shader, source.count, source.strings, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl->AttachShader(program->name, shader);
    else
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->DeleteShader(shader); /* an attached one lives as long as its program */
    if (compiled)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not compile the %s %s shader: %s",
                program->key.shader->name, type == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
}

static void locate_uniforms(struct program *program, const struct gl *gl)
{
    program->matrix = gl->GetUniformLocation(program->name, "u_matrix");
    program->texel = gl->GetUniformLocation(program->name, "u_texel");
    program->page = gl->GetUniformLocation(program->name, "u_page");
    program->view = gl->GetUniformLocation(program->name, "u_view");
    program->sizes = gl->GetUniformLocation(program->name, "u_sizes");
    const char *const *names = program->key.shader->uniforms;
    for (int i = 0; i < MAX_UNIFORMS && names[i]; i++)
        program->uniforms[i] = gl->GetUniformLocation(program->name, names[i]);
    for (int unit = 1; unit <= 2; unit++) {
        int sampler = gl->GetUniformLocation(program->name, unit == 1 ? "u_source1" : "u_source2");
        if (sampler >= 0) {
            gl->UseProgram(program->name);
            gl->Uniform1i(sampler, unit);
        }
    }
}

sepglow_status refuse_inputs(const struct gpu *gpu, sepglow_error *error)
{
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "these effects and ramps together need more than this GPU's %d varyings",
                gpu->varyings);
}

static sepglow_status build_program(const struct programs *programs, struct program *program,
                                    sepglow_error *error)
{
    const struct gl *gl = programs->gl;
    if (!lay_out_inputs(&program->layout, &program->key, &programs->gpu))
        return refuse_inputs(&programs->gpu, error);
    program->name = gl->CreateProgram();
    if (!program->name)
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not create a program");
    TRY(attach_shader(programs, program, GL_VERTEX_SHADER, error));
    TRY(attach_shader(programs, program, GL_FRAGMENT_SHADER, error));
    /* Some GLs want their first attribute to change from vertex to vertex. */
    const struct input_layout *layout = &program->layout;
    if (layout->instanced)
        gl->BindAttribLocation(program->name, 0, "a_corner");
    for (int i = 0; i < layout->attributes + layout->short_attributes; i++) {
        char name[24];
        snprintf(name, sizeof name, "attribute%d", i);
        gl->BindAttribLocation(program->name, (unsigned)(i + layout->instanced), name);
    }

    int linked = 0;
    gl->LinkProgram(program->name);
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[384] = "";
        gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not link the %s program: %s",
                    program->key.shader->name, log);
    }
    locate_uniforms(program, gl);
    return SEPGLOW_OK;
}

static void free_program(struct program *program, const struct gl *gl)
{
    if (gl && program->name)
        gl->DeleteProgram(program->name);
    free(program);
}

/* What is found goes to the front of the list, where the next draw will look first. */
static struct program *find_program(struct programs *programs, const struct program_key *key)
{
    struct program **link = &programs->list;
    while (*link && !same_key(&(*link)->key, key))
        link = &(*link)->next;
    struct program *found = *link;
    if (found && link != &programs->list) {
        *link = found->next;
        found->next = programs->list;
        programs->list = found;
    }
    return found;
}

sepglow_status require_program(struct programs *programs, const struct program_key *key,
                               const struct program **program, sepglow_error *error)
{
    struct program *found = find_program(programs, key);
    if (!found) {
        found = calloc(1, sizeof *found);
        if (!found)
            return NO_MEMORY(error);
        found->key = *key;
        found->held = &found->holding;
        sepglow_status status = build_program(programs, found, error);
        if (status != SEPGLOW_OK) {
            free_program(found, programs->gl);
            return status;
        }
        found->next = programs->list;
        programs->list = found;
    }
    if (program)
        *program = found;
    return SEPGLOW_OK;
}

void free_programs(struct programs *programs, bool in_gl)
{
    for (struct program *program = programs->list, *next; program; program = next) {
        next = program->next;
        free_program(program, in_gl ? programs->gl : NULL);
    }
    for (struct variants *variants = programs->variants, *next; variants; variants = next) {
        next = variants->next;
        free(variants);
    }
    programs->list = NULL;
    programs->variants = NULL;
}
