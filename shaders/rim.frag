// Wide round stroke, last pass: coverage from the distance to the nearest of the points of the
// four nodes around each pixel. v_strip.x is the width of a strip, in nodes.

uniform vec4 u_spacing; // x: between the nodes, in pixels
uniform vec4 u_stroke;  // x: the width + 0.5

float squared(vec2 node, float strip)
{
    vec2 p = decode(tap(node + vec2(strip, 0.0))) + node * (u_spacing.x * PIXEL);
    return dot(p, p);
}

float nearest(vec2 f, float strip)
{
    return min(min(squared(-f, strip), squared(vec2(1.0, 0.0) - f, strip)),
               min(squared(vec2(0.0, 1.0) - f, strip), squared(1.0 - f, strip)));
}

void main()
{
    vec2 f = fract(v_at * u_texel.zw - 0.5);
    vec4 d = sqrt(vec4(nearest(f, 0.0), nearest(f, v_strip.x), nearest(f, 2.0 * v_strip.x),
                       nearest(f, 3.0 * v_strip.x)));
    COLOR = min(u_stroke.x - d / PIXEL, 1.0); // as in carry.frag
}
