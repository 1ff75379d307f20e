// Distance, last step: the nearest of the crossings that the rows or columns around have found.
// Rows serve for steep edges and columns for flat ones, so this runs once for each. The first
// run takes its sign from alpha, and the second joins the first's result.
// x: pixels for a nearness of 0; y: what the second texture holds on the contour;
// z, w: the result on the contour, and its change for each pixel
uniform vec4 u_code;
uniform vec4 u_joins; // x: 1 in the second run
// Never set. It makes each four pairs of taps seem to need the last, since vc4 has too few
// registers to fetch them all first.
uniform vec4 u_zero;

vec4 gap(float line)
{
    return (1.0 - along(line)) * u_code.x;
}

// Close by, the gaps between crossings would show as bumps, so neighbours are joined.
vec4 to_segment(vec4 from, vec4 to, float line)
{
    vec4 slope = to - from;
    vec4 t = clamp(-(from * slope + line) / (slope * slope + 1.0), 0.0, 1.0);
    // A run serves slopes up to 1. Well past that, the two may lie on different edges: do not join.
    t *= step(abs(slope), vec4(1.5));
    vec4 across = from + t * slope;
    return across * across + (line + t) * (line + t);
}

void main()
{
    const int JOINED = 3;
    vec4 previous = gap(-float(JOINED));
    vec4 best = vec4(1024.0); // 32 pixels squared, which is past any range
    for (int i = -JOINED; i < JOINED; i++) {
        vec4 next = gap(float(i + 1));
        best = min(best, to_segment(previous, next, float(i)));
        previous = next;
    }
    best = min(best, previous * previous + float(JOINED * JOINED));
    float wait = 0.0;
    for (int i = JOINED + 1; i <= TAPS; i++) {
        if (i == i / 4 * 4)
            wait = dot(best, u_zero);
        float line = float(i) + wait;
        vec4 nearer = (1.0 - max(along(line), along(-line))) * u_code.x;
        best = min(best, nearer * nearer + float(i * i));
    }

    vec4 other = texture2D(u_source1, v_second_at);
    vec4 depth = sqrt(best) * u_code.w;
    if (u_joins.x > 0.0)
        depth = min(depth, abs(other - u_code.z));
    COLOR = u_code.z + depth * (2.0 * step(u_code.y, other) - 1.0);
}
