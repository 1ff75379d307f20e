// A wide chisel: evens out the nodes. Each has found a point that is a little out, which would
// show as a dent. So it takes the mean of the tangents of those around it that face the same way.

uniform vec4 u_spacing; // x: between the nodes, in pixels

void main()
{
    vec2 own = direction_of(decode(tap(vec2(0.0))));
    Tangents around = Tangents(vec4(0.0), vec3(0.0));
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec3 found = tangent(vec2(x, y), 0.0, u_spacing.x);
            // Full weight within 18 degrees of its own direction, and none past 32.
            float weight = clamp(dot(found.xy, own) * 10.0 - 8.5, 0.0, 1.0);
            add_tangent(around, found, vec2(x, y) * (u_spacing.x * PIXEL),
                        weight * (3.0 - abs(float(x))) * (3.0 - abs(float(y))));
        }
    }
    vec3 mean = mean_tangent(around);
    COLOR = encode(mean.xy * mean.z);
}
