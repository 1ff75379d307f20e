// Samples the sprite: premultiplied, and empty outside its frame. In mediump, a computed
// coordinate would miss its texel in a large atlas, so only untouched varyings are sampled.

uniform sampler2D u_source0;

vec4 texel(vec2 uv)
{
    vec4 t = texture2D(u_source0, uv);
#if RED
    return t.rrrr;
#elif ALPHA
    return t.aaaa;
#else
#if BGRA
    t = t.bgra;
#endif
#if STRAIGHT
    t.rgb *= t.a;
#endif
    return t;
#endif
}

#if ALIGNED

vec4 sprite()
{
    return texel(v_uv.xy) * step(max(abs(v_uv.z), abs(v_uv.w)), 1.0);
}

#elif FOUR_TAPS

// Bilinear filtering by hand, so that each texel is premultiplied before it is mixed.
vec4 sprite()
{
#if UNTOUCHED
    // The distance to the nearer edge is the more precise.
    vec2 f = fract((min(v_edge.xy, v_edge.zw) - 0.5) * (2.0 * step(v_edge.xy, v_edge.zw) - 1.0));
#else
    vec2 f = fract(v_edge.xy - 0.5);
#endif
    vec2 in_low = step(0.0, min(v_edge.xy - f, v_edge.zw + f));
    vec2 in_high = step(0.0, min(v_edge.xy - f + 1.0, v_edge.zw + f - 1.0));
#if UNTOUCHED
    // Near a texel's centre, where f may wrap on the wrong side, all taps hit that texel.
    f = clamp((f - 0.14) / 0.72, 0.0, 1.0);
#else
    vec4 v_upper = v_uv.xyxy + (vec4(0.0, 0.0, 1.0, 0.0) - f.xyxy) * v_uv.zwzw;
    vec4 v_lower = v_upper + vec4(0.0, v_uv.w, 0.0, v_uv.w);
#endif
    vec2 low = in_low * (1.0 - f);
    vec2 high = in_high * f;
    return (texel(v_upper.xy) * low.x + texel(v_upper.zw) * high.x) * low.y +
           (texel(v_lower.xy) * low.x + texel(v_lower.zw) * high.x) * high.y;
}

#elif NEAREST

vec4 sprite()
{
#if SINGLE_PASS
    // The texture may be filtered, for the ring's sake, so sample the texel's very centre.
    vec2 snap = 0.5 - fract(v_edge.xy);
    vec2 inside = step(0.0, min(v_edge.xy + snap, v_edge.zw - snap));
    return texel(v_uv.xy + snap * v_uv.zw) * (inside.x * inside.y);
#else
    // The margin keeps rounding from reaching a neighbour when a pixel lies on the frame's edge.
    vec2 inside = step(1.0 / 256.0, min(v_edge.xy, v_edge.zw));
    return texel(v_uv.xy) * (inside.x * inside.y);
#endif
}

#else

// Stops at the outermost texel centres and fades from there, as if the frame had an empty border.
vec4 sprite()
{
    vec4 over = max(0.5 - v_edge, 0.0);
    vec2 shift = over.xy - over.zw;
    vec2 inside = max(1.0 - abs(shift), 0.0);
    return texel(v_uv.xy + shift * v_uv.zw) * (inside.x * inside.y);
}

#endif
