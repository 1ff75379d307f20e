#include "program/composite.h"

#include "shader_text.h"

static bool reads_kept(const struct program_key *key)
{
    return key->sprite.sampling == SAMPLE_KEPT;
}

static bool has_hue(const struct layer_key *layer)
{
    return layer->hue_image || layer->encoding == ENCODING_ROOTS || layer->second == ENCODING_ROOTS;
}

/* A kept mask stores paint times the sprite's alpha, so that the two shrink together. */
static bool is_weighted(const struct layer_key *layer)
{
    return layer->painted && layer->coverage != COVERAGE_EDGES;
}

/* A layer that is not filtered, in a page that is. */
static bool snaps(const struct program_key *key, const struct layer_key *layer)
{
    return key->sprite.nearest && (layer->blocky || (reads_kept(key) && is_weighted(layer)));
}

/* Paint shows only on the sprite, where its field always is. Other reads may leave theirs. */
static bool may_leave_field(const struct program_key *key, const struct layer_key *layer)
{
    return !layer->painted || key->output >= OUTPUT_KEPT;
}

/* Writing an image of a kept mask takes only the layers that it holds. */
static bool takes_part(const struct program_key *key, const struct layer_key *layer)
{
    int image = key->output - OUTPUT_KEPT;
    return layer->coverage != COVERAGE_NONE &&
           (image < 0 || (image > 0 && (layer->image == image || layer->hue_image == image)));
}

/* A bit for each image of a kept mask that the layers read where the sprite is read. */
static unsigned unmoved_images(const struct program_key *key)
{
    unsigned images = 1;
    for (int i = 0; i < MAX_LAYERS; i++)
        if (!key->layers[i].moved)
            images |= 1u << key->layers[i].image | 1u << key->layers[i].hue_image;
    return images;
}

int composite_samples(const struct program_key *key)
{
    int reads = sprite_samples(key->sprite), ramps = 0;
    unsigned shared = 0;
    for (const struct layer_key *l = key->layers; l < key->layers + MAX_LAYERS; l++) {
        if (!takes_part(key, l))
            continue;
        ramps += l->ramp;
        if (!reads_kept(key))
            reads += 1 + !!l->second;
        else if (l->moved || snaps(key, l))
            reads += 1 + !!l->hue_image;
        else
            shared |= 1u << l->image | 1u << l->hue_image;
    }
    for (int image = 1; image < MAX_IMAGES; image++)
        reads += (int)(shared >> image & 1);
    return reads * levels_read(key) + ramps;
}

/* ---- Inputs ---- */

static void declare_field(struct input_layout *layout, const struct program_key *key, int i,
                          enum route paint)
{
    const struct layer_key *layer = &key->layers[i];
    int both_levels = 2 * levels_read(key);
    if (reads_kept(key)) {
        if (layer->moved) {
            declare_input(layout, INPUT_PLACE, i, both_levels, ROUTE_VARYING);
            declare_input(layout, INPUT_MOVED_BOX, i, 0, ROUTE_VARYING);
        }
        if (layer->moved && layer->hue_image)
            declare_input(layout, INPUT_SECOND, i, both_levels, ROUTE_VARYING);
        return;
    }
    declare_input(layout, layer->beside ? INPUT_BESIDE : INPUT_PLACE, i, 0, ROUTE_VARYING);
    if (layer->encoding == ENCODING_STRIPS && may_leave_field(key, layer))
        declare_input(layout, INPUT_DOWN, i, 0, ROUTE_VARYING);
    if (layer->second)
        declare_input(layout, INPUT_SECOND, i, 0, ROUTE_VARYING);
    if (layer->second == ENCODING_PARTS)
        declare_input(layout, INPUT_TIERS, i, 0, paint);
}

static void declare_paint(struct input_layout *layout, const struct program_key *key, int i,
                          enum route paint)
{
    const struct layer_key *layer = &key->layers[i];
    declare_input(layout, INPUT_COLOR, i, 0, paint == ROUTE_VARYING ? ROUTE_COLOR : paint);
    if (layer->coverage == COVERAGE_STRENGTH || layer->coverage == COVERAGE_LIGHT)
        declare_input(layout, INPUT_STRENGTH, i, layer->coverage == COVERAGE_LIGHT ? 2 : 1, paint);
    if (layer->coverage == COVERAGE_LIGHT && paint == ROUTE_UNIFORM)
        declare_input(layout, INPUT_INTENSITY, i, 0, ROUTE_VARYING);
    if (layer->floored)
        declare_input(layout, INPUT_FLOOR, i, 0, paint);
    if (layer->coverage == COVERAGE_EDGES)
        declare_input(layout, INPUT_EDGES, i, 0, paint);
    if (layer->hollow)
        declare_input(layout, INPUT_HOLLOW, i, 0, paint);
    if (layer->coverage == COVERAGE_EDGES && key->levels)
        declare_input(layout, INPUT_SHRUNK, i, 0, paint);
    if (layer->coverage == COVERAGE_LIGHT && key->levels)
        declare_input(layout, INPUT_LEAK, i, 0, ROUTE_VARYING);
    if (layer->ramp) {
        declare_input(layout, INPUT_RAMP, i, 0, paint);
        declare_input(layout, INPUT_RAMP_AT, i, 0, ROUTE_VARYING);
    }
}

static void declare_kept(struct input_layout *layout, const struct program_key *key)
{
    unsigned images = unmoved_images(key);
    for (int image = 0; image < MAX_IMAGES; image++)
        if (images >> image & 1)
            declare_input(layout, INPUT_IMAGE, image, 2 * levels_read(key), ROUTE_VARYING);
    if (key->levels == 2)
        declare_input(layout, INPUT_LEVEL_MIX, 0, 0, ROUTE_VARYING);
    if (key->clipped)
        declare_input(layout, INPUT_BOX, 0, 0, ROUTE_VARYING);
    if (key->sprite.solid)
        declare_input(layout, INPUT_FRAME, 0, 0, ROUTE_VARYING);
}

/* A paint that travels with the vertices has the item's tint and intensity in it already. */
static void declare_composite(struct input_layout *layout, const struct program_key *key,
                              enum route paint)
{
    bool shown = key->output < OUTPUT_KEPT;
    if (reads_kept(key))
        declare_kept(layout, key);
    if (shown && !(key->options & COMPOSITE_UNTINTED))
        declare_input(layout, INPUT_FOREGROUND, 0, 0, paint);
    if (shown && paint == ROUTE_UNIFORM)
        declare_input(layout, INPUT_TINT, 0, 0, ROUTE_VARYING);
    if (key->flash)
        declare_input(layout, INPUT_FLASH, 0, 0, paint == ROUTE_VARYING ? ROUTE_COLOR : paint);
    for (int i = 0; i < MAX_LAYERS; i++) {
        if (key->layers[i].coverage != COVERAGE_NONE)
            declare_field(layout, key, i, paint);
        if (key->layers[i].coverage != COVERAGE_NONE && shown)
            declare_paint(layout, key, i, paint);
    }
}

/* ---- Statements. Each layer has a block of its own, in which @ stands for its number. ---- */

static void say(struct source *source, const char *statement, int layer)
{
    write_text(source, " ");
    for (const char *c = statement; *c; c++)
        write_text(source, "%c", *c == '@' ? '0' + layer : *c);
}

/* Sets `field`, and `roots` if the layer has a hue. */
static void say_baked_field(struct source *source, const struct program_key *key, int i)
{
    static const char *const readers[] = {
        [ENCODING_STRIPS] = "float field = read_strips(place, snap);",
        [ENCODING_GAINS] = "float field = from_gains(read_page(place));",
        [ENCODING_PARTS] = "float field = from_parts(read_page(place));",
        [ENCODING_ROOTS] = "vec4 roots = read_page(place); float field = roots.a * roots.a;"};
    static const char *const seconds[] = {[ENCODING_NONE] = "",
                                          [ENCODING_ROOTS] = "vec4 roots = read_page(v_second@);",
                                          [ENCODING_PARTS] =
                                              ("field = join_tiers(field, within(v_second@.zw, "
                                               "from_parts(read_page(v_second@))), v_tiers@);")};
    const struct layer_key *layer = &key->layers[i];
    add_file(source, encoding_glsl);
    if (layer->beside)
        write_text(source, " vec4 place = v_place%d + vec4(v_beside%d, 0.0, 0.0, 0.0);",
                   layer->beside - 1, i);
    else
        say(source, "vec4 place = v_place@;", i);
    write_text(source, " const bool snap = %s;", snaps(key, layer) ? "true" : "false");
    say(source, readers[layer->encoding], i);
    if (may_leave_field(key, layer))
        say(source,
            layer->encoding == ENCODING_STRIPS ? "field = within(v_down@, field);"
                                               : "field = within(place.zw, field);",
            i);
    say(source, seconds[layer->second], i);
}

static const struct {
    const char *pack, *unpack;
} packings[] = {
    [PACKING_FINE] = {"to_fine(field)", "float field = from_fine(stored);"},
    [PACKING_HALVES] = {"to_halves(field)", "float field = from_halves(stored);"},
    [PACKING_PARTS] = {"to_parts(field)", "float field = dot(stored, vec4(0.25));"},
    [PACKING_SPLIT] = {"to_split(field, source.a)", "float field = from_split(stored, hides);"},
};

static int packed_channels(const struct layer_key *layer)
{
    return layer->packing == PACKING_PARTS ? 4 : 2;
}

static void say_kept_field(struct source *source, const struct program_key *key, int i)
{
    const struct layer_key *layer = &key->layers[i];
    add_file(source, packing_glsl);
    write_text(source, " vec%d stored = ", packed_channels(layer));
    if (layer->moved)
        say(source, "within(v_moved_box@, read_kept(v_place@))", i);
    else
        say(source, snaps(key, layer) ? "clip(read_snapped(v_image@))" : "image@", layer->image);
    write_text(source, ".%.*s;", packed_channels(layer), &"rgba"[layer->channel]);
    say(source, packings[layer->packing].unpack, i);
    if (is_weighted(layer))
        say(source, "field = unweighted(field, source.a);", i);
    if (layer->hue_image && layer->moved)
        say(source, "vec4 roots = read_kept(v_second@);", i);
    else if (layer->hue_image)
        say(source, "vec4 roots = image@;", layer->hue_image);
}

/* Sets `amount`: the coverage for light and for cover. `across` is what a ramp follows. */
static void say_coverage(struct source *source, const struct layer_key *layer, int i)
{
    static const char *const statements[] = {
        [COVERAGE_AS_IS] = "vec2 amount = vec2(field); float across = field;",
        [COVERAGE_STRENGTH] =
            "vec2 amount = vec2(min(field * v_strength@, 1.0)); float across = amount.x;",
        [COVERAGE_LIGHT] = "vec2 amount = min(field * v_strength@, 1.0); float across = amount.x;",
        [COVERAGE_EDGES] = ("vec2 edges = edges_of(field, v_edges@); "
                            "vec2 amount = vec2(band(edges)); float across = field;")};
    if (layer->floored)
        say(source, "field = floored(field, v_floor@);", i);
    say(source, statements[layer->coverage], i);
    if (layer->hollow)
        say(source, "edges *= hollow_of(field, v_hollow@); amount = vec2(band(edges));", i);
}

static void say_color(struct source *source, const struct input_layout *layout,
                      const struct layer_key *layer, int i)
{
    say(source, "vec4 color = v_color@;", i);
    if (has_input(layout, INPUT_INTENSITY, i))
        say(source, "color *= v_intensity@;", i);
    if (has_hue(layer))
        say(source, "color.rgb *= hue_of(roots);", i);
    if (layer->ramp) {
        add_file(source, ramp_glsl);
        say(source, "color *= read_ramp(v_ramp@, v_ramp_at@, across);", i);
    }
}

static void say_place(struct source *source, const struct input_layout *layout,
                      const struct layer_key *layer, int i)
{
    bool shrunk = has_input(layout, INPUT_SHRUNK, i);
    if (layer->painted) {
        if (shrunk)
            say(source, "amount.x = shrunk_on(edges, source.a, v_shrunk@);", i);
        say(source, "paint(result, color, amount.x);", i);
        return;
    }
    /* These two give what shows beside the sprite; the others are still to be hidden by it. */
    if (shrunk)
        say(source, "amount = vec2(shrunk_under(edges, source.a * hides, v_shrunk@));", i);
    say(source,
        shrunk || layer->packing == PACKING_SPLIT
            ? "lay_under(result, open, color, amount * opacity);"
            : "lay_under(result, open, color, amount * open);",
        i);
}

static void say_layers(struct source *source, const struct program_key *key,
                       const struct input_layout *layout, bool painted)
{
    write_text(source, "#define %s_LAYERS", painted ? "PAINTED" : "UNDER");
    /* Paint goes on from the bottom up; what lies under the sprite is added from the top down. */
    for (int n = 0; n < MAX_LAYERS; n++) {
        int i = painted ? n : MAX_LAYERS - 1 - n;
        const struct layer_key *layer = &key->layers[i];
        if (!takes_part(key, layer) || layer->painted != painted)
            continue;
        say(source, "{", i);
        (reads_kept(key) ? say_kept_field : say_baked_field)(source, key, i);
        if (has_input(layout, INPUT_LEAK, i))
            say(source, "field = unleaked(field, source.a * hides, v_leak@);", i);
        say_coverage(source, layer, i);
        say_color(source, layout, layer, i);
        say_place(source, layout, layer, i);
        say(source, "}", i);
    }
    write_text(source, "\n");
}

static void say_keeping(struct source *source, const struct program_key *key)
{
    int image = key->output - OUTPUT_KEPT;
    write_text(source, "#define PACK_LAYERS");
    for (int i = 0; i < MAX_LAYERS; i++) {
        const struct layer_key *layer = &key->layers[i];
        if (!takes_part(key, layer))
            continue;
        say(source, "{", i);
        say_baked_field(source, key, i);
        if (is_weighted(layer))
            say(source, "field *= source.a;", i);
        if (layer->hue_image == image)
            say(source, "kept = field > 0.0 ? roots : vec4(0.0);", i);
        else
            write_text(source, " kept.%.*s = %s;", packed_channels(layer), &"rgba"[layer->channel],
                       packings[layer->packing].pack);
        say(source, "}", i);
    }
    write_text(source, "\n");
    add_file(source, packing_glsl);
    add_file(source, keep_frag);
}

static void assemble_composite(struct source *source, const struct program_key *key,
                               const struct input_layout *layout)
{
    if (key->output >= OUTPUT_KEPT) {
        say_keeping(source, key);
        return;
    }
    write_text(source, "#define RAMP_SIDE %d\n#define READ_IMAGES", RAMP_SIDE);
    for (int image = 1; image < MAX_IMAGES; image++)
        if (has_input(layout, INPUT_IMAGE, image))
            say(source, "vec4 image@ = clip(read_kept(v_image@));", image);
    write_text(source, "\n");
    say_layers(source, key, layout, true);
    say_layers(source, key, layout, false);
    add_file(source, layer_glsl);
    add_file(source, composite_frag);
}

const struct shader *composite_shader(void)
{
    static const struct shader composite = {.name = "composite",
                                            .uniforms = {"u_paint"},
                                            .options = {"UNTINTED"},
                                            .declare = declare_composite,
                                            .assemble = assemble_composite};
    return &composite;
}
