// For a wide chisel, a node stands for the contour's tangent at its point.

vec2 direction_of(vec2 vector)
{
    return vector / max(length(vector), PIXEL / 4.0);
}

// Of the node at this offset, plus `strip` to the right. xy: the direction to its point; z: the
// distance from here to the contour's tangent there.
vec3 tangent(vec2 node, float strip, float spacing)
{
    vec2 vector = decode(tap(node + vec2(strip, 0.0)));
    vec2 direction = direction_of(vector);
    return vec3(direction, dot(vector + node * (spacing * PIXEL), direction));
}
