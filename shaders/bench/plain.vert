#version 100
// The benchmark's unit: the least that drawing a sprite can cost.

uniform vec2 u_scale; // from pixels to clip space
attribute vec4 a_0;
varying vec2 v_uv;

void main()
{
    gl_Position = vec4(a_0.xy * u_scale - 1.0, 0.0, 1.0);
    v_uv = a_0.zw;
}
