// Wide round stroke, first search: the disc in this row that reaches furthest towards the node.
// Writes its x where a node has x, and its seed where a node has the coarse part of y.

uniform vec4 u_search; // x: the nearest texel; y: the end; z: the discs' diameter

void main()
{
    vec4 search = u_search * SEARCH_UNITS;
    float step_x = u_texel.x;
    vec4 best = vec4(NONE);
    vec4 found = vec4(0.0);
    // GLSL ES 1.00 needs a constant bound. At 4 pixels a texel, this covers the longest search: see
    // add_nodes() in src/gpu/effect/round.c.
    for (int i = 0; i < 72; i++) {
        float texel = search.x + float(i);
        if (texel > search.y)
            break;
        // A texel and its mirror image are equally far away, so they are scored together.
        vec2 offset = vec2(texel * step_x, 0.0);
        vec4 seed = max(texture2D(u_source0, v_at + offset),
                        texture2D(u_source0, v_at - offset).abgr);
        vec4 dx = (4.0 * texel + vec4(-1.5, -0.5, 0.5, 1.5)) * PIXEL;
        // The second term is NONE for a seed of 0, and too high to matter for any disc.
        vec4 score = min(seed * (search.z / 0.375), seed * 8192.0 + NONE) - dx * dx;
        found = mix(found, vec4(texel), step(best, score));
        best = max(best, score);
    }

    // Each channel has searched every fourth pixel. Take the best of the four.
    vec3 winner = vec3(best.r, found.r, 0.0);
    if (best.g > winner.x)
        winner = vec3(best.g, found.g, 1.0);
    if (best.b > winner.x)
        winner = vec3(best.b, found.b, 2.0);
    if (best.a > winner.x)
        winner = vec3(best.a, found.a, 3.0);

    vec4 channel = vec4(equal(vec4(winner.z), vec4(0.0, 1.0, 2.0, 3.0)));
    float right = dot(tap(vec2(winner.y, 0.0)), channel);
    float left = dot(tap(vec2(-winner.y, 0.0)).abgr, channel);
    vec4 x = encode(vec2((4.0 * winner.y + winner.z - 1.5) * (left > right ? -PIXEL : PIXEL)));
    COLOR = winner.x > NONE ? vec4(x.x, max(left, right), x.z, 0.0) : vec4(0.0);
}
