// Wide round stroke, first search: the disc in this row that reaches furthest towards the node.
// Writes its x where a node has x, and its seed where a node has the coarse part of y.

uniform vec4 u_search; // x: the first texel; y: how many; z: the score of one pixel of depth

void main()
{
    vec4 best = vec4(NONE);
    vec4 found = vec4(0.0);
    for (int i = 0; i < 144; i++) {
        if (float(i) >= u_search.y)
            break;
        float texel = u_search.x + float(i);
        vec4 seed = tap(vec2(texel, 0.0));
        vec4 dx = (4.0 * texel + vec4(-1.5, -0.5, 0.5, 1.5)) * PIXEL;
        vec4 score = seed * (u_search.z / 0.375) - dx * dx + step(seed, vec4(0.0)) * (2.0 * NONE);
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
    float seed = dot(tap(vec2(winner.y, 0.0)), channel);
    vec4 x = encode(vec2((4.0 * winner.y + winner.z - 1.5) * PIXEL));
    COLOR = winner.x > NONE ? vec4(x.x, seed, x.z, 0.0) : vec4(0.0);
}
