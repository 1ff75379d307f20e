// One axis of a small Gaussian at full size. Each bilinear tap weighs two texels at once.

uniform vec4 u_centre;   // x: the weight of the centre
uniform vec4 u_pairs[5]; // x: offset; y: weight

void main()
{
    vec4 sum = along(0.0) * u_centre.x;
    for (int i = 0; i < TAPS; i++)
        sum += (along(u_pairs[i].x) + along(-u_pairs[i].x)) * u_pairs[i].y;
    COLOR = sum;
}
