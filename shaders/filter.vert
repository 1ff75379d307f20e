// Places one rectangle of an off-screen pass.

uniform mat4 u_matrix;

attribute vec4 a_0; // xy: position; zw: the matching point of the previous image
varying vec2 v_at;

#if EXTRA
attribute vec4 a_1; // constant over the rectangle; the fragment shader says what it means
varying vec4 v_extra;
#endif

void main()
{
    gl_Position = u_matrix * vec4(a_0.xy, 0.0, 1.0);
    v_at = a_0.zw;
#if EXTRA
    v_extra = a_1;
#endif
}
