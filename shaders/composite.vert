// Places one item. What differs between items travels per vertex, so that they share a draw
// call. The attributes of effects that are off are left out of the vertex.

uniform mat4 u_matrix;
uniform vec4 u_texel; // xy: the size of a sprite texel in texture coordinates

attribute vec4 a_0; // xy: position; zw: texture coordinates
attribute vec4 a_1; // v_edge
attribute vec4 a_2; // tint
#if GLOW || STROKE || INSIDE
attribute vec4 a_3; // x: intensity; y, z, w: for the glow, stroke and inside fields
#endif
#if GLOW && !SINGLE_PASS
attribute vec4 a_4;
#endif
#if (STROKE || INSIDE) && !SINGLE_PASS
attribute vec4 a_5;
#endif
#if INNER
attribute vec4 a_6;
#endif

#if TINTED_PAINT
uniform vec4 u_foreground, u_glow_color, u_stroke_color, u_strength;
#endif

void main()
{
    gl_Position = u_matrix * vec4(a_0.xy, 0.0, 1.0);
#if ALIGNED
    v_uv = vec4(a_0.zw, (a_1.xy - a_1.zw) / (a_1.xy + a_1.zw));
#elif UNTOUCHED
    v_edge = a_1;
    vec4 spread = u_texel.xyxy * 0.42; // a little under half a texel: see sprite.glsl
    v_upper = a_0.zwzw + spread * vec4(-1.0, -1.0, 1.0, -1.0);
    v_lower = a_0.zwzw + spread * vec4(-1.0, 1.0, 1.0, 1.0);
#else
    v_edge = a_1;
    v_uv = vec4(a_0.zw, u_texel.xy);
#endif

#if TINTED_PAINT
    v_foreground = u_foreground * a_2;
#if GLOW
    v_glow_color = u_glow_color * a_2 * a_3.x;
#endif
#if STROKE
    v_stroke_color = u_stroke_color * a_2;
#endif
#if GLOW || STROKE
    v_misc = vec4(u_strength.x, a_3.yz, u_strength.y);
#endif
#else
    v_tint = a_2;
#if GLOW || STROKE || INSIDE
    v_misc = a_3;
#endif
#endif

#if GLOW && !SINGLE_PASS
    v_glow = a_4;
#endif
#if (STROKE || INSIDE) && !SINGLE_PASS
    v_stroke = a_5;
#endif
#if INNER
    v_inner = a_6;
#endif
}
