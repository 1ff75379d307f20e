// Wide round stroke, second search: the best of the rows' discs, as a vector to its edge.

uniform vec4 u_search; // y: the end; z: the discs' diameter

void main()
{
    vec4 search = u_search * SEARCH_UNITS;
    float step_y = u_texel.y;
    vec4 best = vec4(-16.0, -16.0, 0.0, NONE); // xy: the disc's centre; z: its depth; w: its score
    // GLSL ES 1.00 needs a constant bound. At 2 rows each way, this covers the longest search: see
    // add_nodes() in src/gpu/effect/round.c.
    for (int i = 0; i < 140; i++) {
        float first = 2.0 * float(i) + 0.5;
        if (first > search.y)
            break;
        for (int j = 0; j < 4; j++) {
            float row = (first + float(j / 2)) * (j == j / 2 * 2 ? 1.0 : -1.0);
            vec4 texel = texture2D(u_source0, v_at + vec2(0.0, row * step_y));
            vec3 disc = vec3(decode(texel).x, row * PIXEL, DEPTH(texel.y));
#if EXACT
            float score = disc.z * PIXEL - length(disc.xy);
#else
            float score = disc.z * search.z - dot(disc.xy, disc.xy);
#endif
            if (score > best.w)
                best = vec4(disc, score);
        }
    }
    // A node lies between pixels, so the length is never 0.
    COLOR = encode(best.xy - normalize(best.xy) * best.z * PIXEL);
}
