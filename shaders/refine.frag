// Wide round stroke: doubles the density of the nodes. A new node takes the nearest of the
// points that the 4 x 4 old nodes around it found.

uniform vec4 u_spacing; // x: between the old nodes, in pixels

vec2 point(vec2 node)
{
    return decode(tap(node)) + node * (u_spacing.x * PIXEL);
}

void main()
{
    // New nodes lie at a quarter or three quarters of the way between old ones.
    vec2 f = 0.25 + 0.5 * step(0.5, fract(v_at * u_texel.zw - 0.5));

    // 16 is 512 pixels, which is further than any search goes.
    vec2 best = vec2(16.0);
    vec2 blend = vec2(0.0);
    vec2 low = vec2(16.0);
    vec2 high = vec2(-16.0);
    for (int y = -1; y <= 2; y++) {
        for (int x = -1; x <= 2; x++) {
            vec2 node = vec2(float(x), float(y)) - f;
            vec2 p = point(node);
            if (dot(p, p) < dot(best, best))
                best = p;
            if (x >= 0 && x <= 1 && y >= 0 && y <= 1) {
                blend += p * (1.0 - abs(node.x)) * (1.0 - abs(node.y));
                low = min(low, p);
                high = max(high, p);
            }
        }
    }

    // Where the four closest agree they sample one stretch of contour, and the point between
    // them is better than any of them: without it, straight edges would ripple. On a straight edge
    // they lie at most a diagonal apart, 1.41 spacings. 1.75 allows a quarter more for curves.
    if (distance(low, high) < 1.75 * PIXEL * u_spacing.x && dot(blend, blend) < dot(best, best))
        best = blend;
    COLOR = encode(best);
}
