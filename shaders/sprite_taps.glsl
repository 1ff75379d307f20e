vec4 weighed(vec2 uv, float weight)
{
    vec4 t = texture2D(u_source0, uv).CHANNELS;
#if STRAIGHT
    return vec4(t.rgb, 1.0) * (t.a * weight);
#else
    return t * weight;
#endif
}

// Bilinear filtering by hand, so that each texel is premultiplied before it is mixed. In mediump
// a computed coordinate would miss its texel in a large atlas, so the taps come as varyings.
vec4 sprite()
{
#ifdef v_upper
    // The distance to the nearer edge is the more precise.
    vec2 f = fract((min(v_edge.xy, v_edge.zw) - 0.5) * (2.0 * step(v_edge.xy, v_edge.zw) - 1.0));
#else
    vec2 f = fract(v_edge.xy - 0.5);
#endif
    vec2 in_low = step(0.0, min(v_edge.xy - f, v_edge.zw + f));
    vec2 in_high = step(0.0, min(v_edge.xy - f + 1.0, v_edge.zw + f - 1.0));
#ifdef v_upper
    // Near a texel's centre, where f may wrap on the wrong side, all taps hit that texel.
    // They are 0.42 from the pixel, so that holds within 0.08 of the centre. Mixing starts at 0.14,
    // which leaves 0.06 of a texel for the error of mediump.
    f = clamp((f - 0.14) / 0.72, 0.0, 1.0);
#else
    vec4 v_upper = v_uv.xyxy + (vec4(0.0, 0.0, 1.0, 0.0) - f.xyxy) * u_texel.xyxy;
    vec4 v_lower = v_upper + vec4(0.0, u_texel.y, 0.0, u_texel.y);
#endif
    vec2 low = in_low * (1.0 - f);
    vec2 high = in_high * f;
#if SOLID
    vec2 share = in_frame() / max(low + high, 0.125);
    low *= share;
    high *= share;
#endif
    return weighed(v_upper.xy, low.x * low.y) + weighed(v_upper.zw, high.x * low.y) +
           weighed(v_lower.xy, low.x * high.y) + weighed(v_lower.zw, high.x * high.y);
}
