/*
 * `sepglow check` on a GL that miscompiles. Usage: faulty_check WORD STATEMENT [OPTION...]. Each
 * fragment shader that holds the word runs the statement last.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "cli/cli.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char *word, *statement;

static void plant_fault(GLuint shader, GLsizei count, const GLchar *const *strings,
                        const GLint *lengths)
{
    (void)lengths; /* the library gives none */
    char *text = NULL;
    size_t size = 0;
    FILE *joined = open_memstream(&text, &size);
    for (GLsizei i = 0; i < count; i++)
        fputs(strings[i], joined);
    fflush(joined);
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    if (type == GL_FRAGMENT_SHADER && strstr(text, word)) {
        for (char *at = text; (at = strstr(at, "void main("));)
            at[strlen("void ")] = 'M';
        fprintf(joined, "\nvoid main() { Main(); %s }\n", statement);
    }
    fclose(joined);
    glShaderSource(shader, 1, (const GLchar *[]){text}, NULL);
    free(text);
}

/* It stands in front of the real EGL's, for the library too. */
sepglow_proc eglGetProcAddress(const char *name)
{
    PFNEGLGETPROCADDRESSPROC real;
    *(void **)&real = dlsym(RTLD_NEXT, "eglGetProcAddress");
    return strcmp(name, "glShaderSource") == 0 ? (sepglow_proc)plant_fault : real(name);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_USAGE;
    word = argv[1];
    statement = argv[2];
    return check_command(argc - 3, argv + 3);
}
