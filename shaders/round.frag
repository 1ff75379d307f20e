// One axis of a narrow round stroke. A pixel lies in a disc where radius^2 - dx^2 - dy^2 is
// positive, and the largest such value can be found one axis at a time.

// x: the scale of the stored squares; y: that of the result, which the last pass makes coverage
uniform vec4 u_scale;

void main()
{
    vec4 best = along(0.0);
    for (int i = 1; i <= TAPS; i++)
        best = max(best, max(along(float(i)), along(-float(i))) - float(i * i) * u_scale.x);
    COLOR = best * u_scale.y;
}
