#ifndef STEADY
#define STEADY 0
#endif

// Stops at the outermost texel centres and fades from there, as if the frame had an empty border.
vec4 sprite()
{
    vec4 over = max(0.5 - v_edge, 0.0);
    vec2 shift = over.xy - over.zw;
    vec2 uv = v_uv + shift * u_texel.xy;
#if STEADY
    // Far into a large texture, interpolation is noisier than settled() can hide.
    uv = floor(uv * (u_texel.zw * 256.0) + 0.5) * (u_texel.xy / 256.0);
#endif
#if SOLID
    return texel(uv) * in_frame();
#else
    vec2 inside = max(1.0 - abs(shift), 0.0);
    return texel(uv) * (inside.x * inside.y);
#endif
}
