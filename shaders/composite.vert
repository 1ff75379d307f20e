// Places one item. What differs between items travels per vertex, so that they share a draw
// call. The attributes of effects that are off are left out of the vertex.

uniform mat4 u_matrix;

attribute vec4 a_0, a_1, a_2;
varying vec4 v_edge, v_tint;

#if UNTOUCHED
uniform vec4 u_spread; // xy: a little under half a texel
varying vec4 v_upper, v_lower;
#else
varying vec2 v_uv;
#endif

#if GLOW || STROKE || INSIDE
attribute vec4 a_3;
varying vec4 v_misc;
#endif
#if GLOW && !SINGLE_PASS
attribute vec4 a_4;
varying vec4 v_glow;
#endif
#if (STROKE || INSIDE) && !SINGLE_PASS
attribute vec4 a_5;
varying vec4 v_stroke;
#endif
#if INNER
attribute vec4 a_6;
varying vec4 v_inner;
#endif

void main()
{
    gl_Position = u_matrix * vec4(a_0.xy, 0.0, 1.0);
    v_edge = a_1;
    v_tint = a_2;
#if UNTOUCHED
    v_upper = a_0.zwzw + u_spread.xyxy * vec4(-1.0, -1.0, 1.0, -1.0);
    v_lower = a_0.zwzw + u_spread.xyxy * vec4(-1.0, 1.0, 1.0, 1.0);
#else
    v_uv = a_0.zw;
#endif
#if GLOW || STROKE || INSIDE
    v_misc = a_3;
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
