// One axis of a small Gaussian at full size. With highp, each bilinear tap weighs two texels.

uniform vec4 u_centre;  // x: the weight of the centre
uniform vec4 u_taps[5]; // an offset and a weight for each

void main()
{
    vec4 sum = along(0.0) * u_centre.x;
    for (int i = 0; i < TAPS; i++) {
        float offset = ELEMENT(u_taps, 2 * i);
        sum += (along(offset) + along(-offset)) * ELEMENT(u_taps, 2 * i + 1);
    }
    COLOR = sum;
}
