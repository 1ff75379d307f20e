// Shrinks the image: by a box of TAPS x TAPS texels or, if LAST, to half by a [1 3 3 1] tent.

uniform vec4 u_map; // scale and bias of the LAST result

float weight(int i)
{
#if LAST
    return i == 0 || i == 3 ? 0.125 : 0.375;
#else
    return 1.0 / float(TAPS);
#endif
}

void main()
{
#if TAPS
    // Some GPUs filter in 8 bits and round down, which would dim a glow a little at every step.
    vec4 mean = vec4(0.0);
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++)
            mean += tap(vec2(x, y) - 0.5 * float(TAPS - 1)) * (weight(x) * weight(y));
#else
    // When this is the only step, and the image still large, four bilinear taps make the tent.
    const vec2 O = vec2(0.75, -0.75);
    vec4 mean = 0.25 * (tap(O.xx) + tap(O.xy) + tap(O.yx) + tap(O.yy));
#endif
#if LAST
    COLOR = sqrt(max(mean * u_map.x + u_map.y, 0.0)); // as blur.frag wants it
#else
    COLOR = mean;
#endif
}
