// RESULT = (SPRITE over STROKE over GLOW) * tint, premultiplied. See doc/effects.md.
// The fields come from fields.glsl or images.glsl. The names in capitals are set by
// src/gpu/program/composite.c.

#ifndef v_foreground
const vec4 v_foreground = vec4(1.0); // no item of the call is tinted
#endif

// Puts a colour over the paint so far.
void add_paint(inout vec4 paint, vec4 color, float amount)
{
    paint = color * amount + paint * (1.0 - color.a * amount);
}

// The colour of a blurred sprite, from the roots of its premultiplied parts.
vec3 hue_of(vec4 roots)
{
    vec3 ratio = min(roots.rgb / max(roots.a, 1.0 / 1024.0), 1.0);
    return ratio * ratio;
}

#if GLOW
// `alpha` is the sprite's, `hidden` how much it hides of what lies under it, and `open` how much
// of the pixel is left for the glow.
vec4 glow(float alpha, float hidden, float open)
{
    vec4 roots, color = v_glow_color;
    float field = glow_field(roots);
#if MIPMAPPED
    // A smaller level spreads the bright light under a sprite into pixels that it partly covers.
    field /= 1.0 + v_leak * hidden;
#endif
    vec2 amount = min(field * v_strengths, 1.0); // of light, and of cover
#if RICH
    // The faintest field shows nothing. Coming after the strength, this fade stays as soft at any.
    amount *= smoothstep(v_floor, 1.8 * v_floor + 0.0001, field);
#endif
#if HUE
    color.rgb *= hue_of(roots);
#endif
#if RAMPS
    color *= read_ramp(v_glow_ramp, v_glow_along, 1.0 - amount.x);
#endif
#if TINT_LAST
    amount *= v_intensity;
#endif
#if RICH
    // What is left once the sprite has hidden its share is 1 - min(1, alpha / knockout).
    amount *= clamp(1.0 - alpha * v_knockout / max(1.0 - alpha, 1.0 / 512.0), 0.0, 1.0);
    amount.x *= v_emission;
#endif
    amount *= open;
    return color * amount.xxxy;
}
#endif

// The fill, the inner glow and the bevel, over one another on a clear picture.
vec4 face_paint(float alpha)
{
    vec4 paint = vec4(0.0);
#if RAMPS
    paint = read_ramp(v_fill_ramp, v_fill_along, 0.0) * sign(v_fill_ramp.x);
#endif
#if INNER
    float amount = min(inner_field(alpha) * v_inner_strength, 1.0);
    vec4 color = v_inner_color;
#if RAMPS
    color *= read_ramp(v_inner_ramp, v_inner_along, 1.0 - amount);
#endif
    add_paint(paint, color, amount);
#endif
#if BEVEL
    float lit = dot(bevel_field(alpha), vec4(v_light, -v_light));
    add_paint(paint, lit > 0.0 ? v_light_color : v_shade_color, min(abs(lit), 1.0));
#endif
    return paint;
}

void main()
{
    vec4 source = read_source();

    // The foreground's alpha is the tint's. Its red is -1 for a knockout and -2 to hide.
    float opacity = v_foreground.a;
    float shown = opacity * step(-0.5, v_foreground.r);
    float hides = step(-1.5, v_foreground.r);
    vec4 result = source * vec4(max(v_foreground.r, 0.0), v_foreground.gb, shown);
#if RICH
    result *= 1.0 - v_overlay;
    opacity *= 1.0 - v_overlay;
#endif
#if LIVE
    Edges outside, inside;
    find_sides(stroke_field(), outside, inside);
#endif

    // SPRITE is painted by the fill, the inner glow, the bevel, the inside stroke and the flash.
#if PAINTED
    vec4 paint = face_paint(source.a);
#if INSIDE
    vec4 inside_color = v_inside_color;
#if LIVE
    float inside_amount = ribbon_on(inside, source.a), inside_across = inside.across;
#else
    float inside_amount = inside_field(source.a), inside_across = 0.0;
#endif
#if RAMPS
    inside_color *= read_ramp(v_stroke_ramp, v_stroke_along, inside_across);
#endif
    add_paint(paint, inside_color, inside_amount);
#endif
#if RICH
    add_paint(paint, v_flash, 1.0);
#endif
#if !TINT_LAST
    paint.rgb *= v_paint_tint;
#endif
    result = paint * (source.a * shown) + result * (1.0 - paint.a);
#endif

    // Then the stroke and the glow are added beneath it, as far as it leaves the pixel open.
    float open = opacity * (1.0 - source.a * hides);
#if STROKE
    vec4 stroke = v_stroke_color;
#if LIVE
    float amount = ribbon_beside(outside, source.a * hides) * opacity, across = outside.across;
#elif KEPT
    float amount = stroke_beside(hides) * opacity, across = 0.0;
#else
    float amount = stroke_field() * open, across = 0.0;
#endif
#if RAMPS
    stroke *= read_ramp(v_stroke_ramp, v_stroke_along, across);
#endif
    result += stroke * amount;
    open -= stroke.a * amount;
#endif
#if GLOW && !DEPTH_ONLY // light hides nothing
    result += glow(source.a, source.a * hides, open);
#endif

#if TINT_LAST
    result *= v_tint; // otherwise it is in every colour already
#endif
    COLOR = finished(result);
}
