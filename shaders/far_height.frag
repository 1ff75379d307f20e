// A wide chisel's height, in turns: see soften.frag. Near the contour it is the second texture's,
// and further in it comes from the four nodes around each pixel. v_strip.x is the width of a
// strip, in nodes.

uniform vec4 u_spacing; // x: between the nodes, in pixels
// x: the pixels that the second texture's 1 stands for; y: the greatest height; z: turns a pixel
uniform vec4 u_height;
// Never set. It makes each strip wait for the one before, as in baseline.frag.
uniform vec4 u_zero;

// The nearest tangent keeps ridges sharp. Those of the same facet are mixed with it, since a change
// from one to the next would show as a grid.
float nearest(vec2 f, float strip)
{
    vec3 a = tangent(-f, strip, u_spacing.x);
    vec3 b = tangent(vec2(1.0, 0.0) - f, strip, u_spacing.x);
    vec3 c = tangent(vec2(0.0, 1.0) - f, strip, u_spacing.x);
    vec3 d = tangent(1.0 - f, strip, u_spacing.x);
    vec3 upper = a.z < b.z ? a : b, lower = c.z < d.z ? c : d;
    vec2 facet = upper.z < lower.z ? upper.xy : lower.xy;
    vec4 alike = facet.x * vec4(a.x, b.x, c.x, d.x) + facet.y * vec4(a.y, b.y, c.y, d.y);
    vec4 weights = vec2(1.0 - f.x, f.x).xyxy * vec2(1.0 - f.y, f.y).xxyy;
    // Full weight within 18 degrees of the nearest facet. Past 32, only enough to divide by.
    weights *= clamp(alike * 10.0 - 8.5, 1.0 / 1024.0, 1.0);
    Tangents around = Tangents(vec4(0.0), vec3(0.0));
    float apart = u_spacing.x * PIXEL;
    add_tangent(around, a, -f * apart, weights.x);
    add_tangent(around, b, (vec2(1.0, 0.0) - f) * apart, weights.y);
    add_tangent(around, c, (vec2(0.0, 1.0) - f) * apart, weights.z);
    add_tangent(around, d, (1.0 - f) * apart, weights.w);
    return mean_tangent(around).z;
}

void main()
{
    vec2 f = fract(v_at * u_texel.zw - 0.5);
    vec4 distant;
    distant.x = nearest(f, 0.0);
    distant.y = nearest(f + distant.x * u_zero.xy, v_strip.x);
    distant.z = nearest(f + distant.y * u_zero.xy, 2.0 * v_strip.x);
    distant.w = nearest(f + distant.z * u_zero.xy, 3.0 * v_strip.x);
    distant /= PIXEL;
    // The two differ a little, so one fades into the other too slowly to show as a ridge: from
    // 9 to 17 of the second texture's 18 pixels.
    vec4 close = texture2D(u_source1, v_second_at);
    vec4 height = mix(close * u_height.x, distant, smoothstep(0.5, 0.95, close));
    COLOR = fract(min(height, u_height.y) * u_height.z);
}
