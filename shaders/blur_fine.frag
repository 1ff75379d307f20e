// One axis of a small Gaussian at full size. Each bilinear tap weighs two texels at once.

uniform vec4 u_centre;   // x: the weight of the centre
uniform vec4 u_pairs[5]; // xy: offset; z: weight

void main()
{
    vec4 sum = tap(vec2(0.0)) * u_centre.x;
    for (int i = 0; i < TAPS; i++)
        sum += (tap(u_pairs[i].xy) + tap(-u_pairs[i].xy)) * u_pairs[i].z;
    COLOR = sum;
}
