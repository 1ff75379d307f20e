// What starts every fragment shader. Inputs, v_*, are listed in src/gpu/program/inputs.h.
uniform sampler2D u_source0, u_source1;
// Of those two textures. xy: the size of a texel in texture coordinates; zw: 1 / xy
uniform vec4 u_texel, u_page;

// Pictures end where `across` leaves -1 to 1; beyond that lie their neighbours.
float within(float across, float value)
{
    return abs(across) <= 1.0 ? value : 0.0;
}

float within(vec2 across, float value)
{
    return within(max(abs(across.x), abs(across.y)), value);
}

vec4 within(vec2 across, vec4 value)
{
    return value * within(across, 1.0);
}

// The centre of the page's texel at uv.
vec2 snapped(vec2 uv)
{
    return (floor(uv * u_page.zw) + 0.5) * u_page.xy;
}

// A filtered value is a multiple of `grain` 8-bit steps, and so is often exactly between two. Noise
// in its coordinate would then decide how it rounds, and a mask would depend on its place in a
// texture. Half a grain more decides instead.
vec4 settled(vec4 value, float grain)
{
    return value + grain * 0.5 / 255.0;
}
