// A bevel's last pass: the slope of the strip that v_strip selects, as ENCODING_SLOPES.
// With TAPS at 0 it takes central differences. Otherwise the picture is reduced and holds square
// roots, and differences over a square of that radius smooth away their 8-bit steps.

uniform vec4 u_slope; // x: from a slope for each texel to the result; y: 1 if heights wrap

float height(float x, float y)
{
    float stored = dot(tap(vec2(x, y)), v_strip);
    return TAPS == 0 ? stored : stored * stored;
}

// Binomial weights, and their central differences.
vec2 weights(int i)
{
    float side = sign(float(i));
#if TAPS == 1
    return i == 0 ? vec2(0.5, 0.0) : vec2(0.25, 0.5 * side);
#else
    vec2 falloff = i * i == 1 ? vec2(1.0) : vec2(0.25, 0.5);
    return i == 0 ? vec2(0.375, 0.0) : vec2(0.25, 0.25 * side) * falloff;
#endif
}

void main()
{
#if TAPS == 0
    vec2 rise = vec2(height(1.0, 0.0) - height(-1.0, 0.0), height(0.0, 1.0) - height(0.0, -1.0));
    vec2 slope = 0.5 * (rise - u_slope.y * floor(rise + 0.5));
#else
    vec2 slope = vec2(0.0);
    for (int y = -TAPS; y <= TAPS; y++)
        for (int x = -TAPS; x <= TAPS; x++)
            if (x != 0 || y != 0)
                slope += height(float(x), float(y)) * weights(x).yx * weights(y);
#endif
    COLOR = vec4(slope, -slope) * u_slope.x;
}
