// Stops at the outermost texel centres and fades from there, as if the frame had an empty border.
vec4 sprite()
{
    vec4 over = max(0.5 - v_edge, 0.0);
    vec2 shift = over.xy - over.zw;
#if SOLID
    return texel(v_uv + shift * u_texel.xy) * in_frame();
#else
    vec2 inside = max(1.0 - abs(shift), 0.0);
    return texel(v_uv + shift * u_texel.xy) * (inside.x * inside.y);
#endif
}
