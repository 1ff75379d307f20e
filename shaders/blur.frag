// One axis of a Gaussian on a reduced image. Texels hold square roots, which gives a glow's
// faint tail the precision of 16 bits while four pixels still share a texel.

uniform vec4 u_centre;     // x: the weight of the centre; y: 1 to divide by alpha, if DIVIDES
uniform vec4 u_weights[4]; // of the texels 1 to 16 away

#ifdef v_strip
// The last pass unpacks the strip that v_strip selects.
#define VALUE float
float value(float texels)
{
    float root = dot(along(texels), v_strip);
    return root * root;
}
#else
#define VALUE vec4
vec4 value(float texels)
{
    vec4 root = along(texels);
    return root * root;
}
#endif

void main()
{
    VALUE sum = value(0.0) * u_centre.x;
    for (int i = 0; i < TAPS; i++)
        sum += (value(float(i + 1)) + value(-float(i + 1))) * ELEMENT(u_weights, i);
#ifdef v_strip
    COLOR = to_gains(sum);
#elif DIVIDES
    COLOR = sqrt(sum / max(sum.a * u_centre.y + (1.0 - u_centre.y), 1.0 / 16384.0));
#else
    COLOR = sqrt(sum);
#endif
}
