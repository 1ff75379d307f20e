// One axis of a Gaussian on a reduced image. Texels hold square roots, which gives a glow's
// faint tail the precision of 16 bits while four pixels still share a texel.

uniform vec4 u_axis;       // xy: one texel along the axis; z: the weight of the centre
uniform vec4 u_weights[4]; // of the texels 1 to 16 away

#if EXTRA
// The last pass unpacks the strip that v_extra selects.
#define VALUE float
float value(float texels)
{
    float root = dot(tap(u_axis.xy * texels), v_extra);
    return root * root;
}
#else
#define VALUE vec4
vec4 value(float texels)
{
    vec4 root = tap(u_axis.xy * texels);
    return root * root;
}
#endif

void main()
{
    VALUE sum = value(0.0) * u_axis.z;
    for (int i = 0; i < TAPS; i++)
        sum += (value(float(i + 1)) + value(-float(i + 1))) * u_weights[i / 4][i - i / 4 * 4];
#if EXTRA
    COLOR = sum * vec4(1.0, 4.0, 16.0, 64.0); // the gains that field.glsl reads
#else
    COLOR = sqrt(sum);
#endif
}
