uniform mat4 u_matrix;

attribute vec4 a_0, a_1, a_2, a_3, a_4;
varying vec4 v_uv01, v_uv23, v_x;
varying vec3 v_place;

#if HALVE
attribute vec4 a_5;
varying vec4 v_frame;
#endif
#if MERGE
varying vec2 v_at;
#endif

void main()
{
    gl_Position = u_matrix * vec4(a_0.xy, 0.0, 1.0);
    v_uv01 = a_1;
    v_uv23 = a_2;
    v_x = a_3;
    v_place = a_4.xyz;
#if HALVE
    v_frame = a_5;
#endif
#if MERGE
    v_at = a_0.zw;
#endif
}
