// RESULT = (SPRITE over STROKE over GLOW) * tint, premultiplied. See doc/effects.md.

uniform vec4 u_hides; // x: 1 if the sprite hides what is under it; y: the stroke colour's alpha

#if TINTED_PAINT
#define FOREGROUND v_foreground
#define GLOW_COLOR v_glow_color
#define STROKE_COLOR v_stroke_color
#define STRENGTH v_misc.xw
#else
uniform vec4 u_foreground; // 0 when the sprite is not shown
uniform vec4 u_glow_color, u_stroke_color, u_inner_color;
uniform vec4 u_strength; // x, y: the glow's, for light and for cover; z: the inner glow's
#define FOREGROUND u_foreground
#define GLOW_COLOR (u_glow_color * v_misc.x)
#define STROKE_COLOR u_stroke_color
#define STRENGTH u_strength.xy
#endif

vec3 paint(vec4 base, vec4 color, float amount)
{
    return base.rgb * (1.0 - color.a * amount) + color.rgb * (base.a * amount);
}

vec4 outer_effects(float alpha)
{
    vec4 under = vec4(0.0);
#if GLOW
    vec2 light_cover = min(glow_field(v_misc.y) * STRENGTH, 1.0);
    under = GLOW_COLOR * light_cover.xxxy;
#endif
#if STROKE
#if SINGLE_PASS
    float stroke = stroke_field(alpha);
#else
    float stroke = stroke_field(v_misc.z);
#endif
    under = STROKE_COLOR * stroke + under * (1.0 - u_hides.y * stroke);
#endif
    return under;
}

void main()
{
    vec4 source = sprite();
    vec4 result = source * FOREGROUND;
#if INNER
    result.rgb = paint(result, u_inner_color, min(inner_field() * u_strength.z, 1.0));
#endif
#if INSIDE
    result.rgb = paint(result, u_stroke_color, inside_field(v_misc.w));
#endif

    float through = 1.0 - source.a * u_hides.x;
#if SINGLE_PASS
    if (through > 1.0 / 1024.0) // the baseline's early way out, where the sprite is opaque
#endif
        result += outer_effects(source.a) * through;
#if !TINTED_PAINT
    result *= v_tint;
#endif

#if UNPREMULTIPLY
    // Straight alpha cannot hold added light, so alpha rises to carry it.
    float alpha = max(max(result.r, result.g), max(result.b, result.a));
    result = alpha < 0.5 / 255.0 ? vec4(0.0) : vec4(result.rgb / alpha, alpha);
#endif
    COLOR = result;
}
