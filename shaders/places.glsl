// Where a point lies in the sprite's texture and in the mask's page, for item.vert.

// The lowest digit of `number`, in a base that is a power of two. It leaves the higher ones.
float take_digit(inout float number, float base)
{
    float rest = floor((number + 0.5) / base);
    float digit = number - rest * base;
    number = rest;
    return digit;
}

#if SPRITE
// `at` is in texels of the upright sprite. The digits of `turned` say whether the texture swaps its
// axes, and then mirrors x and y.
void place_sprite(vec2 at, float turned)
{
    bool swapped = take_digit(turned, 2.0) > 0.5;
    vec2 size = swapped ? a_frame_box.wz : a_frame_box.zw;
    vec2 stored = swapped ? at.yx : at;
    vec2 mirrored = size - stored;
    stored.x = take_digit(turned, 2.0) > 0.5 ? mirrored.x : stored.x;
    stored.y = turned > 0.5 ? mirrored.y : stored.y;
    vec2 uv = (a_frame_box.xy + stored) * u_sizes.xy;
#ifdef v_upper
    spread_taps(uv);
#else
    v_uv = uv;
#endif
#ifdef v_edge
    v_edge = vec4(stored, size - stored);
#else
    v_frame = stored * 2.0 / size - 1.0;
#endif
}
#endif

#if KEPT
// The images of a kept mask: see src/gpu/pack/kept.h.
struct Images {
    vec2 size; // of the first level, as if they were stored upright
    float count, levels;
    bool sideways, thin;
};

Images unpack_images()
{
    float code = a_images.w;
    float count = take_digit(code, 8.0), levels = 1.0 + take_digit(code, 8.0);
    bool sideways = take_digit(code, 2.0) > 0.5;
    return Images(sideways ? a_images.yx : a_images.xy, count, levels, sideways, code > 0.5);
}

// How many pixels of the first level a texel of this one spans. exp2() need not be exact.
float pitch_of(float level)
{
    return floor(exp2(level) + 0.5);
}

vec2 level_size(Images images, float level)
{
    float pair = 2.0 * pitch_of(level);
    vec2 reduced = 2.0 * floor((images.size + pair - 0.5) / pair);
    return level > 0.5 ? reduced : images.size;
}

// Where a level's images lie in the page, in its texels. As kept_box() in src/gpu/pack/kept.c.
struct Level {
    vec2 corner;     // of the first
    vec2 next, skip; // from there to the second, and to the third
    float scale;
};

Level find_level(Images images, float level)
{
    const float spacing = KEPT_SOLID == 1 ? 2.0 * GUTTER : GUTTER;
    vec2 own = level_size(images, level) + spacing;
    vec2 corner = vec2(0.0), next = vec2(own.x, 0.0), skip = 2.0 * next;
#if MIPMAPPED
    vec2 halved = level_size(images, 1.0) + spacing, quarter = level_size(images, 2.0) + spacing;
    float even = step(fract(images.count / 2.0), 0.25), odd = 1.0 - even;
    vec3 past = step(vec3(0.5, 1.5, 2.5), vec3(level));
    float stack = quarter.y - spacing - level_size(images, level - 1.0).y +
                  (level - 3.0) * (spacing + 2.0);
    corner.x = past.x * images.count * (images.size.x + spacing);
    corner += past.y * vec2(even * images.count / 2.0 * halved.x, odd * halved.y);
    corner += past.z * vec2(odd * images.count * quarter.x, even * 2.0 * quarter.y + stack);
    bool paired = even * (past.x - past.z) > 0.5;
    skip = paired ? next : skip;
    next = paired ? vec2(0.0, own.y) : next;
#endif
    bool turned = images.sideways;
    return Level(a_frame_box.xy + (turned ? corner.yx : corner), turned ? next.yx : next,
                 turned ? skip.yx : skip, 1.0 / pitch_of(level));
}

vec2 place_in_level(Level level, int image, vec2 pixel)
{
    int pair = image / 2;
    vec2 corner = level.corner + float(pair) * level.skip + float(image - 2 * pair) * level.next;
    return (corner + pixel * level.scale) * u_sizes.zw;
}

#if LEVELS == 2
// GLSL ES 1.00 cannot continue a line, hence the short names.
#define place_in_image(i, at) vec4(place_in_level(larger, i, at), place_in_level(smaller, i, at))
#else
#define place_in_image(image, pixel) place_in_level(larger, image, pixel)
#endif

#else
// A place in a baked field, as encoding.glsl reads it, and how far down the field that is. `pixel`
// is counted from the corner of a source of this size. See describe_field() in src/gpu/pack/fields.h.
vec4 place_in_field(vec4 field, vec2 pixel, vec2 source, out float down)
{
    float unit = field.w;
    bool strips = take_digit(unit, 2.0) > 0.5;
    float pitch = strips ? 1.0 : unit;
    vec2 across = (pixel * 2.0 - source) * 2.0 / (source + 2.0 * field.z - pitch);
    down = across.y;
    vec2 in_strip = vec2((pixel.x + field.z - 2.0 * unit) / unit, unit * u_sizes.z);
    vec2 back = vec2(strips ? 2.0 * unit : 0.0, 0.0);
    return vec4((field.xy + pixel / pitch - back) * u_sizes.zw,
                strips ? in_strip : vec2(across.x, 0.0));
}
#endif
