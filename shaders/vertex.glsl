// What starts every vertex shader. Inputs, a_*, and outputs, v_*, are listed in
// src/gpu/program/inputs.h. PASS_ON copies the inputs that are outputs too.
uniform mat4 u_matrix;
uniform vec4 u_sizes; // of a texel, in texture coordinates. xy: the sprite's; zw: the page's

// The depth pass and the colour pass must place a quad alike.
invariant gl_Position;

#ifdef v_upper
// For sprite_taps.glsl: four taps, each a little under half a texel from the pixel. That file's
// 0.14 depends on the 0.42.
void spread_taps(vec2 uv)
{
    vec4 spread = 0.42 * u_sizes.xyxy;
    v_upper = uv.xyxy + spread * vec4(-1.0, -1.0, 1.0, -1.0);
    v_lower = uv.xyxy + spread * vec4(-1.0, 1.0, 1.0, 1.0);
}
#endif
