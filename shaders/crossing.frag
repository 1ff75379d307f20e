// Distance, first step: how near the contour crosses this row or column, within a pixel either
// way. Lengths are stored as 1 - length x scale, so that 0 is far away.
// x: the threshold; y: the same, between two 8-bit steps; z: the scale; w: 1 to place by area
uniform vec4 u_contour;

// From a towards b, with the texels before and after them.
vec4 nearness(vec4 before, vec4 a, vec4 b, vec4 after)
{
    vec4 inside = step(u_contour.y, a);
    vec4 crosses = abs(inside - step(u_contour.y, b));
    vec4 between = abs(a - u_contour.x) / max(abs(a - b), 1.0 / 1024.0);
    // On a sharp, anti-aliased edge, alpha is an area and does not fall in a straight line.
    // Adding up the areas keeps a nearly straight edge from rippling. The sum holds only if the
    // whole edge lies in a and b: the texels beyond them are full and empty, to within 3%.
    vec4 area = 0.5 + (a + b - 1.0) * (2.0 * inside - 1.0);
    vec4 sharp = step(0.97, abs(before - after)) * u_contour.w;
    return crosses * (1.0 - clamp(mix(between, area, sharp), 0.0, 1.0) * u_contour.z);
}

void main()
{
    vec4 a = along(0.0);
    vec4 back = along(-1.0);
    vec4 on = along(1.0);
    COLOR = max(nearness(back, a, on, along(2.0)), nearness(on, a, back, along(-2.0)));
}
