// Halves the picture with a [1 3 3 1] tent. A box would alias on thin lines and shift them.

uniform vec4 u_last; // x: 1 to leave roots, as blur.frag wants them; y: 1 for their complement

float weight(int i)
{
    return i == 0 || i == 3 ? 0.125 : 0.375;
}

void main()
{
#if TAPS == 16
    // Some GPUs filter in 8 bits and round down, which would dim a glow a little at every step.
    vec4 mean = vec4(0.0);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            mean += tap(vec2(x, y) - 1.5) * (weight(x) * weight(y));
#else
    // While the picture is still at full size, four bilinear taps make the tent.
    const vec2 O = vec2(0.75, -0.75);
    vec4 mean = 0.25 * (tap(O.xx) + tap(O.xy) + tap(O.yx) + tap(O.yy));
#endif
    COLOR = u_last.x > 0.0 ? sqrt(abs(u_last.y - mean)) : settled(mean, 1.0 / 64.0);
}
