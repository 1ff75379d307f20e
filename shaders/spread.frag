// Distance: carries the nearness of crossings further along their row or column.
uniform vec4 u_stride; // x: between taps; y: what that takes off the nearness

void main()
{
    vec4 best = along(0.0);
    for (int i = 1; i <= TAPS; i++) {
        float offset = float(i) * u_stride.x;
        best = max(best, max(along(offset), along(-offset)) - float(i) * u_stride.y);
    }
    COLOR = best;
}
