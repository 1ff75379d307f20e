// Each ramp in use has a row in this texture. A layer with none reads a white row.
uniform sampler2D u_source2;
const float RAMP_TEXELS = float(RAMP_SIDE);

// ramp.x: how the place follows `across`; y: the row; z: the shift, or 0 for no wrapping
vec4 read_ramp(vec3 ramp, float at, float across)
{
    float u = clamp(at + ramp.x * across, 0.0, 1.0);
    if (ramp.z > 0.5)
        u = fract(u + ramp.z);
    return texture2D(u_source2, vec2((u * (RAMP_TEXELS - 1.0) + 0.5) / RAMP_TEXELS, ramp.y));
}
