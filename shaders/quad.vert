// The vertex shader of every program. The CPU works out the inputs, and PASS_ON copies them.
uniform mat4 u_matrix;
#ifdef v_upper
uniform vec4 u_spread; // a little under half a texel of the sprite: see sprite_taps.glsl
#endif

// The depth pass and the colour pass must place a quad alike.
invariant gl_Position;

// Each float holds two parts of a colour, at 12 bits.
vec4 unpacked(vec2 pairs)
{
    vec2 high = floor(pairs / 4096.0);
    return vec4(high, pairs - high * 4096.0) / 4095.0;
}

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    PASS_ON
#ifdef v_upper
    v_upper = a_uv.xyxy + u_spread.xyxy * vec4(-1.0, -1.0, 1.0, -1.0);
    v_lower = a_uv.xyxy + u_spread.xyxy * vec4(-1.0, 1.0, 1.0, 1.0);
#endif
}
