#version 100
// What starts the benchmark's fragment shaders. They take the same precision as the library's.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
precision highp sampler2D;
#else
precision mediump float;
#endif

uniform sampler2D u_source0;
varying vec2 v_uv;
