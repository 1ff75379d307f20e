// A wide chisel: evens out the nodes. Each has found a point that is a little out, which would
// show as a dent. So it takes the mean of the tangents of those around it that face the same way.

uniform vec4 u_spacing; // x: between the nodes, in pixels

void main()
{
    vec2 own = direction_of(decode(tap(vec2(0.0))));
    vec4 sum = vec4(0.0); // xy: directions; z: distances from here; w: weights
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec3 found = tangent(vec2(x, y), 0.0, u_spacing.x);
            // Full weight within 11 degrees of its own direction, and none past 20.
            float weight = clamp(dot(found.xy, own) * 25.0 - 23.5, 0.0, 1.0);
            sum += vec4(found, 1.0) * (weight * (3.0 - abs(float(x))) * (3.0 - abs(float(y))));
        }
    }
    sum /= max(sum.w, 1.0 / 64.0);
    COLOR = encode(direction_of(sum.xy) * sum.z);
}
