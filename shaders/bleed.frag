// Gives a clear texel of a straight-alpha picture the colour of those around it, 2^TAPS away. A
// filter then mixes in that colour, and not black. A texel that is all 0 has no colour yet.
void main()
{
    vec2 apart = exp2(float(TAPS)) * u_texel.xy;
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 uv = clamp(v_at + vec2(x, y) * apart, v_limits.xy, v_limits.zw);
            vec4 other = texture2D(u_source0, uv);
            // The 1/64 gives a say to clear texels that an earlier pass has coloured.
            sum += vec4(other.rgb, 1.0) * (other == vec4(0.0) ? 0.0 : other.a + 1.0 / 64.0);
        }
    }
    vec4 own = texture2D(u_source0, v_at);
    if (own == vec4(0.0) && sum.a > 0.0)
        own.rgb = max(sum.rgb / sum.a, 1.0 / 255.0);
    COLOR = own;
}
