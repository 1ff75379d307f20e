// Adds one paint to those on a sprite's face, in its blend mode. See src/gpu/stack/face.c.
// The paints so far lie on a clear picture, in u_source0. The last pass puts the sprite under them.
uniform vec4 u_face[10];
#define WEIGHTS u_face[0]    // of the field's channels
#define SHAPE u_face[1]      // see find_amount()
#define RANGE u_face[2]      // of a live stroke's field: outside, inside and margin
#define COLORS(i) u_face[3 + i] // for an amount above 0, and for one below, as of a bevel's shade
#define MODES(i) u_face[5 + i]  // for each: 1 for multiply, screen, overlay or add
#define FLASH u_face[7]
#define BASE u_face[8]       // the foreground, and the sprite's opacity
#define RAMP u_face[9].xy
#define IS_FIRST (u_face[9].z > 0.5)
#define SPRITE_SHARE u_face[9].w // 1 to show the sprite, 0 not to, and -1 before the last pass

const float NEAR_ZERO = 1.0 / 1024.0;

#if LINEAR
#define stored(color) kept_from_light(color)
#define restored(color) light_from_kept(color)
#else
#define stored(color) (color)
#define restored(color) (color)
#endif

// x: how much of the paint shows; y: the place in a ramp that runs across it
vec2 find_amount(float field, float alpha)
{
#if LIVE
    // SHAPE is the softness, gap and width, and the size of a pixel.
    float total = RANGE.x + RANGE.y, depth = field * total - RANGE.x;
    Ribbon ribbon = fit_ribbon(SHAPE.xyz, RANGE.y, RANGE.z, total, SHAPE.w);
    vec2 ends = vec2(ribbon.gap + ribbon.width, ribbon.gap);
    vec2 within = clamp((ends - depth) / ribbon.fade + 0.5, 0.0, 1.0);
    return vec2(within.x - (ribbon.gap > 0.0 ? within.y : 0.0),
                (depth - ribbon.gap) / max(ribbon.width, 1.0 / 64.0));
#else
    // SHAPE is a scale and a bias. The field is stored times the sprite's alpha.
    float amount = clamp(min(field / max(alpha, 1.0 / 255.0), 8.0) * SHAPE.x + SHAPE.y, -1.0, 1.0);
    return vec2(amount, 1.0 - amount);
#endif
}

vec3 blended(vec3 b, vec3 c, vec4 mode)
{
    vec3 product = b * c, screen = b + c - product;
    vec3 overlay = mix(2.0 * screen - 1.0, 2.0 * product, step(b, vec3(0.5)));
    return c + mode.x * (product - c) + mode.y * (screen - c) + mode.z * (overlay - c) +
           mode.w * (min(b + c, 1.0) - c);
}

vec3 straight(vec4 color)
{
    return min(color.rgb / max(color.a, NEAR_ZERO), 1.0);
}

void main()
{
    vec4 source = restored(texture2D(u_source1, v_image0));
    vec4 earlier = restored(texture2D(u_source0, v_at));
    vec4 paint = IS_FIRST ? vec4(0.0) : earlier;
    vec2 amount = find_amount(dot(texture2D(u_source1, v_image1), WEIGHTS), source.a);
    vec4 color = (amount.x < 0.0 ? COLORS(1) : COLORS(0)) * read_ramp(RAMP, v_fill_along, amount.y);

    vec4 face = paint + vec4(straight(source) * BASE.rgb, 1.0) * (BASE.a * (1.0 - paint.a));
    vec3 c = straight(color);
    c = mix(c, blended(straight(face), c, amount.x < 0.0 ? MODES(1) : MODES(0)), face.a);
    paint = mix(paint, vec4(c, 1.0), color.a * abs(amount.x));
    paint = FLASH + paint * (1.0 - FLASH.a);

    vec4 sprite = source * vec4(BASE.rgb, 1.0) * (BASE.a * SPRITE_SHARE);
    COLOR = SPRITE_SHARE < 0.0 ? stored(paint) : paint * source.a + sprite * (1.0 - paint.a);
}
