// Wide round stroke, second search: the best of the rows' discs, as a vector to its edge.

uniform vec4 u_search; // x: the first row; y: how many; z: the score of one pixel of depth

void main()
{
    float best = NONE;
    vec3 disc = vec3(-256.0, -256.0, 0.0) * (2.0 * PIXEL);
    for (int i = 0; i < 560; i++) {
        if (float(i) >= u_search.y)
            break;
        float row = u_search.x + float(i);
        vec4 texel = tap(vec2(0.0, row));
        vec3 candidate = vec3(decode(texel).x, row * PIXEL, DEPTH(texel.y));
        float score = candidate.z * u_search.z - dot(candidate.xy, candidate.xy);
        if (score > best) {
            best = score;
            disc = candidate;
        }
    }
    // A node lies between pixels, so the length is never 0.
    COLOR = encode(disc.xy - normalize(disc.xy) * disc.z * PIXEL);
}
