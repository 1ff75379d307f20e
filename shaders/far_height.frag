// A wide chisel's height, in turns: see soften.frag. Near the contour it is the second texture's,
// and further in it comes from the four nodes around each pixel. v_strip.x is the width of a
// strip, in nodes.

uniform vec4 u_spacing; // x: between the nodes, in pixels
// x: the pixels that the second texture's 1 stands for; y: the greatest height; z: turns a pixel
uniform vec4 u_height;

// To the contour's tangent at a node's point. Points alone would leave flutes between them.
float to_tangent(vec2 node, float strip)
{
    vec2 vector = decode(tap(node + vec2(strip, 0.0)));
    return dot(vector + node * (u_spacing.x * PIXEL), vector) / max(length(vector), PIXEL / 8.0);
}

float nearest(vec2 f, float strip)
{
    return min(min(to_tangent(-f, strip), to_tangent(vec2(1.0, 0.0) - f, strip)),
               min(to_tangent(vec2(0.0, 1.0) - f, strip), to_tangent(1.0 - f, strip)));
}

void main()
{
    vec2 f = fract(v_at * u_texel.zw - 0.5);
    vec4 distant = vec4(nearest(f, 0.0), nearest(f, v_strip.x), nearest(f, 2.0 * v_strip.x),
                        nearest(f, 3.0 * v_strip.x)) / PIXEL;
    // The two differ a little, so one fades into the other too slowly to show as a ridge.
    vec4 close = texture2D(u_source1, v_second_at);
    vec4 height = mix(close * u_height.x, distant, smoothstep(0.4, 0.9, close));
    COLOR = fract(min(height, u_height.y) * u_height.z);
}
