// RESULT = (SPRITE over STROKE over GLOW) * tint, premultiplied. See doc/effects.md.

uniform vec4 u_foreground; // 0 when the sprite is not shown
uniform vec4 u_glow_color, u_stroke_color, u_inner_color;
// x, y: the glow's strength for light and for cover; z: the inner glow's strength;
// w: 1 if the sprite hides what lies under it
uniform vec4 u_strength;

varying vec4 v_tint;
#if GLOW || STROKE || INSIDE
varying vec4 v_misc; // x: intensity; y, z, w: for the glow, stroke and inside fields
#endif

vec3 paint(vec4 base, vec4 color, float amount)
{
    return base.rgb * (1.0 - color.a * amount) + color.rgb * (base.a * amount);
}

vec4 outer_effects(float alpha)
{
    vec4 under = vec4(0.0);
#if GLOW
    vec2 light_cover = v_misc.x * min(glow_field(v_misc.y) * u_strength.xy, 1.0);
    under = u_glow_color * light_cover.xxxy;
#endif
#if STROKE
#if SINGLE_PASS
    vec4 stroke = u_stroke_color * stroke_field(alpha);
#else
    vec4 stroke = u_stroke_color * stroke_field(v_misc.z);
#endif
    under = stroke + under * (1.0 - stroke.a);
#endif
    return under;
}

void main()
{
    vec4 source = sprite();
    vec4 result = source * u_foreground;
#if INNER
    result.rgb = paint(result, u_inner_color, min(inner_field() * u_strength.z, 1.0));
#endif
#if INSIDE
    result.rgb = paint(result, u_stroke_color, inside_field(v_misc.w));
#endif

    float through = 1.0 - source.a * u_strength.w;
#if SINGLE_PASS
    if (through > 1.0 / 1024.0) // the baseline's early way out, where the sprite is opaque
#endif
        result += outer_effects(source.a) * through;
    result *= v_tint;

#if UNPREMULTIPLY
    // Straight alpha cannot hold added light, so alpha rises to carry it.
    float alpha = max(max(result.r, result.g), max(result.b, result.a));
    result = alpha < 0.5 / 255.0 ? vec4(0.0) : vec4(result.rgb / alpha, alpha);
#endif
    COLOR = result;
}
