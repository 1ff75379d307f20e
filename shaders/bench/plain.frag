#version 100
// The benchmark's unit. It takes the same precision as the library's shaders.

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
precision highp sampler2D;
#else
precision mediump float;
#endif

uniform sampler2D u_source0;
varying vec2 v_uv;

void main()
{
    gl_FragColor = texture2D(u_source0, v_uv);
}
