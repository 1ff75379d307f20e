#include "gl/programs.h"

#include <stdlib.h>

const sg_program *sg_program_find(const sg_program *list, sg_variant variant)
{
    while (list && list->variant != variant)
        list = list->next;
    return list;
}

static sepglow_status attach(const struct gl *gl, unsigned program, unsigned stage,
                             sg_variant variant, sepglow_error *error)
{
    sg_source source;
    if (stage == GL_VERTEX_SHADER)
        sg_vertex_source(&source, variant, gl->dialect);
    else
        sg_fragment_source(&source, variant, gl->dialect, gl->highp);
    unsigned shader = gl->CreateShader(stage);
    if (!shader)
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not create a shader");

    int compiled = 0;
    char log[384] = "";
    gl->ShaderSource(shader, source.count, source.pieces, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl->AttachShader(program, shader);
    else
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->DeleteShader(shader); /* an attached one lives as long as its program */
    if (compiled)
        return SEPGLOW_OK;
    return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not compile the %s %s shader (0x%x): %s",
                sg_shader_name(sg_shader_of(variant)),
                stage == GL_VERTEX_SHADER ? "vertex" : "fragment", variant, log);
}

static sepglow_status build(sg_program *program, const struct gl *gl, sepglow_error *error)
{
    sg_shader shader = sg_shader_of(program->variant);
    program->name = gl->CreateProgram();
    if (!program->name)
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not create a program");
    TRY(attach(gl, program->name, GL_VERTEX_SHADER, program->variant, error));
    TRY(attach(gl, program->name, GL_FRAGMENT_SHADER, program->variant, error));
    for (unsigned i = 0; i < FEWEST_VECTORS; i++)
        gl->BindAttribLocation(program->name, i, (const char[]){'a', '_', (char)('0' + i), '\0'});

    int linked = 0;
    gl->LinkProgram(program->name);
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[384] = "";
        gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
        return FAIL(error, SEPGLOW_ERROR_GL, "the GL could not link the %s program (0x%x): %s",
                    sg_shader_name(shader), program->variant, log);
    }

    const sg_uniform *uniforms = sg_uniforms(shader);
    program->matrix = gl->GetUniformLocation(program->name, "u_matrix");
    for (int i = 0; i < SG_MAX_UNIFORMS; i++)
        program->uniforms[i] =
            uniforms[i].name ? gl->GetUniformLocation(program->name, uniforms[i].name) : -1;
    int second_source = gl->GetUniformLocation(program->name, "u_source1");
    if (second_source >= 0) {
        gl->UseProgram(program->name);
        gl->Uniform1i(second_source, 1);
    }
    return SEPGLOW_OK;
}

sepglow_status sg_program_require(sg_program **list, const struct gl *gl, sg_variant variant,
                                  sepglow_error *error)
{
    if (sg_program_find(*list, variant))
        return SEPGLOW_OK;
    sg_program *program = calloc(1, sizeof *program);
    if (!program)
        return NO_MEMORY(error);
    program->variant = variant;
    sepglow_status status = build(program, gl, error);
    if (status != SEPGLOW_OK) {
        sg_programs_free(program, gl);
        return status;
    }
    program->next = *list;
    *list = program;
    return SEPGLOW_OK;
}

void sg_programs_free(sg_program *list, const struct gl *gl)
{
    while (list) {
        sg_program *next = list->next;
        if (gl && list->name)
            gl->DeleteProgram(list->name);
        free(list);
        list = next;
    }
}
