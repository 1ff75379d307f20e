// Reads the host's texture, premultiplied. Each sprite_*.glsl builds sprite() on this, which is
// empty outside the frame.
vec4 texel(vec2 uv)
{
    vec4 t = texture2D(u_source0, uv).CHANNELS;
#if STRAIGHT
    t.rgb *= t.a;
#endif
    return t;
}

#if SOLID
// The slack gives a pixel on the join of two tiles to at least one of them.
float in_frame()
{
    vec2 inside = step(-1.0 / 64.0, min(v_edge.xy, v_edge.zw));
    return inside.x * inside.y;
}
#endif
