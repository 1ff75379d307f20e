// Each ramp in use has a row in this texture. An effect with none reads a white row.
uniform sampler2D u_source2;

// ramp.x: the row, negated if the ramp runs `across` the effect and not `along` the sprite;
// y: the shift plus 1, or 0 for no wrapping
vec4 read_ramp(vec2 ramp, float along, float across)
{
    float u = clamp(ramp.x < 0.0 ? across : along, 0.0, 1.0);
    if (ramp.y > 0.5)
        u = fract(u + ramp.y);
    return texture2D(u_source2, vec2((u * (RAMP_SIDE - 1.0) + 0.5) / RAMP_SIDE, abs(ramp.x)));
}
