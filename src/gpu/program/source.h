/* From a key to a program's inputs and text. */
#ifndef SEPGLOW_PROGRAM_SOURCE_H
#define SEPGLOW_PROGRAM_SOURCE_H

#include "gpu/program/inputs.h"

enum { MAX_UNIFORMS = 4, MAX_OPTIONS = 4, MAX_STRINGS = 16 };

/* The text of one shader: what was written for this key, then whole files. */
struct source {
    char preamble[8192];
    size_t length;
    const char *strings[MAX_STRINGS];
    int count;
};

struct shader {
    const char *name;
    const char *files[4];               /* of the fragment shader */
    uint32_t inputs;                    /* INPUT_BIT()s, besides those of the key's sprite */
    const char *uniforms[MAX_UNIFORMS]; /* vec4s or arrays of them, besides common.glsl's */
    const char *options[MAX_OPTIONS];   /* each is defined as 0 or 1 */
    /* For a shader that reads masks. The first replaces `inputs`. The second adds definitions and
     * files to a source, and for the vertex shader replaces quad.vert if it adds any file. */
    bool (*lay_out)(struct input_layout *layout, const struct program_key *key,
                    const struct gpu *gpu);
    void (*extend)(struct source *source, const struct program_key *key,
                   const struct input_layout *layout, bool fragment);
};

/* False if the GPU has no room for the inputs. */
INTERNAL bool lay_out_inputs(struct input_layout *layout, const struct program_key *key,
                             const struct gpu *gpu);

/* Declares a pass's position, sprite and `inputs`. */
INTERNAL void declare_pass(struct input_layout *layout, const struct program_key *key);

INTERNAL void vertex_source(struct source *source, const struct program_key *key,
                            const struct input_layout *layout, const struct gpu *gpu);
INTERNAL void fragment_source(struct source *source, const struct program_key *key,
                              const struct input_layout *layout, const struct gpu *gpu);

INTERNAL PRINTF_LIKE(2) void write_text(struct source *source, const char *format, ...);

/* Adds a file, unless the source has it already. */
INTERNAL void add_file(struct source *source, const char *text);

#endif
