// One axis of a Gaussian on a reduced image. Texels hold square roots, which gives a glow's
// faint tail the precision of 16 bits while four pixels still share a texel.

uniform vec4 u_centre;     // x: the weight of the centre
uniform vec4 u_weights[4]; // of the texels 1 to 16 away

#if EXTRA
// The last pass unpacks the strip that v_extra selects.
#define VALUE float
float value(float texels)
{
    float root = dot(along(texels), v_extra);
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
#if EXTRA
    COLOR = sum * vec4(1.0, 4.0, 16.0, 64.0); // the gains that field.glsl reads
#else
    COLOR = sqrt(sum);
#endif
}
