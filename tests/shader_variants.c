/* Writes every shader variant that the planner can ask for into the current folder. */
#include "plan/composite.h"
#include "plan/passes.h"

#include <stdio.h>
#include <stdlib.h>

static struct {
    sg_variant variant;
    bool highp;
} written[8192];
static size_t written_count;

static void write_source(const sg_source *source, sg_variant variant, bool highp, const char *stage)
{
    char name[64];
    snprintf(name, sizeof name, "%s-%08x-%s.%s", sg_shader_name(sg_shader_of(variant)), variant,
             highp ? "highp" : "mediump", stage);
    FILE *file = fopen(name, "w");
    for (int i = 0; file && i < source->count; i++)
        fputs(source->pieces[i], file);
    if (!file || fclose(file) != 0)
        exit(EXIT_FAILURE);
}

static void write_variant(sg_variant variant, bool highp)
{
    for (size_t i = 0; i < written_count; i++)
        if (written[i].variant == variant && written[i].highp == highp)
            return;
    if (written_count == COUNT_OF(written))
        exit(EXIT_FAILURE);
    written[written_count].variant = variant;
    written[written_count++].highp = highp;
    sg_source source;
    sg_vertex_source(&source, variant, GLSL_ES_100);
    write_source(&source, variant, highp, "vert");
    sg_fragment_source(&source, variant, GLSL_ES_100, highp);
    write_source(&source, variant, highp, "frag");
}

/* Takes the next choice out of a number that counts through all combinations. */
static uint32_t choose(uint32_t *number, uint32_t choices)
{
    uint32_t choice = *number % choices;
    *number /= choices;
    return choice;
}

static void write_passes(bool highp)
{
    static sg_chains chains;
    for (uint32_t combination = 0; combination < 2 * 2 * 4 * 2 * 1024; combination++) {
        uint32_t n = combination;
        sepglow_sprite sprite = {.channels = choose(&n, 2) ? SEPGLOW_CHANNELS_RED : 0};
        sepglow_recipe r = {.resolution = 1, .threshold = 0.5f, .glow = 1, .stroke = 1};
        r.glow_kernel = choose(&n, 2);
        r.stroke_shape = choose(&n, 4);
        r.glow_spread = (float)(choose(&n, 2) && r.glow_kernel == SEPGLOW_KERNEL_GAUSSIAN);
        r.glow_radius = (float)n / 2;
        r.stroke_width = (float)n / 4;
        sg_make_chains(&chains, &r, highp);
        for (int c = 0; c < chains.count; c++)
            for (int i = 0; i < chains.chains[c].count; i++)
                write_variant(sg_step_variant(&chains.chains[c].steps[i], &sprite, 1), highp);
    }
}

static void write_composites(bool highp)
{
    static const uint32_t glows[] = {0, SG_GLOW, SG_GLOW | SG_GLOW_GAINS};
    static const uint32_t strokes[] = {0, SG_STROKE, SG_INSIDE, SG_STROKE | SG_INSIDE};
    static const uint32_t others[] = {0, SG_INNER, SG_INNER | SG_INNER_GAINS, SG_SINGLE_PASS};
    for (uint32_t combination = 0;; combination++) {
        uint32_t n = combination, effects = glows[choose(&n, 3)];
        effects |= strokes[choose(&n, 4)];
        effects |= others[choose(&n, 4)];
        sepglow_sprite sprite = {.channels = choose(&n, 4)};
        sprite.premultiplied = choose(&n, 2);
        sprite.filter = choose(&n, 3);
        sg_manner manner = {choose(&n, 3), highp, false};
        manner.aligned = choose(&n, 2);
        sepglow_recipe r = {.resolution = (float)(1 + choose(&n, 2)),
                            .stroke = !!(effects & SG_STROKE)};
        if (n > 0)
            return;
        if (!(effects & SG_SINGLE_PASS) ||
            (effects != SG_SINGLE_PASS && !(effects & (SG_GLOW_GAINS | SG_INSIDE))))
            write_variant(sg_composite_variant(&sprite, effects, &r, manner), highp);
    }
}

int main(void)
{
    for (int highp = 0; highp < 2; highp++) {
        write_passes(highp);
        write_composites(highp);
    }
    printf("%zu variants\n", written_count);
    return EXIT_SUCCESS;
}
