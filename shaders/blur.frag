// One axis of a Gaussian. A reduced picture holds square roots, which gives a glow's faint tail the
// precision of 16 bits while four pixels still share a texel.

uniform vec4 u_centre;             // x: the weight of the centre; y: 1 to divide roots by alpha
uniform vec4 u_taps[TAPS / 2 + 1]; // an offset and a weight for each pair

vec4 value(float texels)
{
    vec4 stored = along(texels);
    return ROOTS == 1 ? stored * stored : stored;
}

void main()
{
    vec4 sum = value(0.0) * u_centre.x;
    for (int i = 0; i < TAPS; i++) {
        float offset = ELEMENT(u_taps, 2 * i);
        sum += (value(offset) + value(-offset)) * ELEMENT(u_taps, 2 * i + 1);
    }
#ifdef v_strip
    COLOR = to_gains(dot(sum, v_strip)); // the last pass unpacks the strip that this selects
#elif ROOTS
    COLOR = sqrt(sum / max(sum.a * u_centre.y + (1.0 - u_centre.y), 1.0 / 16384.0));
#else
    COLOR = sum;
#endif
}
