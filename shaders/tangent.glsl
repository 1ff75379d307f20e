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

// A weighted mean of tangents. Their distances alone would be too long where the contour curves, so
// each is carried here along the mean of its own direction and of them all.
struct Tangents {
    vec4 sum;   // xy: directions; z: distances; w: weights
    vec3 turns; // xy: ways to the nodes; z: their parts along each node's own direction
};

// `way` is from here to the node.
void add_tangent(inout Tangents t, vec3 found, vec2 way, float weight)
{
    t.sum += vec4(found, 1.0) * weight;
    t.turns += vec3(way, dot(way, found.xy)) * weight;
}

vec3 mean_tangent(Tangents t)
{
    float share = 1.0 / max(t.sum.w, 1.0 / 4096.0);
    vec2 direction = direction_of(t.sum.xy * share);
    return vec3(direction,
                (t.sum.z + 0.5 * (dot(direction, t.turns.xy) - t.turns.z)) * share);
}
