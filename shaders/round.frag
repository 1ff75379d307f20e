// One axis of a narrow round stroke. A pixel lies in a disc where radius^2 - dx^2 - dy^2 is
// positive, and the largest such value can be found one axis at a time.

uniform vec4 u_axis; // xy: one texel along the axis; z: the scale of the stored squares
uniform vec4 u_map;  // scale and bias of the result; the last pass turns it into coverage

void main()
{
    vec4 best = tap(vec2(0.0));
    for (int i = 1; i <= TAPS; i++) {
        vec2 offset = u_axis.xy * float(i);
        best = max(best, max(tap(offset), tap(-offset)) - float(i * i) * u_axis.z);
    }
    COLOR = best * u_map.x + u_map.y;
}
