// The classic stroke: 1 where the centre or any of 12 taps on a ring reaches the cutoff.

uniform vec4 u_ring; // x: the width; y: the cutoff

vec4 mirrored(float x, float y)
{
    return max(tap(vec2(x, y) * u_ring.x), tap(vec2(-x, -y) * u_ring.x));
}

void main()
{
    const float C = 0.8660254; // cos 30 degrees
    vec4 most = max(tap(vec2(0.0)), max(mirrored(1.0, 0.0), mirrored(0.0, 1.0)));
    most = max(most, max(mirrored(C, 0.5), mirrored(C, -0.5)));
    most = max(most, max(mirrored(0.5, C), mirrored(0.5, -C)));
    COLOR = step(u_ring.y, most);
}
