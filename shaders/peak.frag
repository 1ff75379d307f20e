// The greatest alpha in the block of texels that starts at v_at. v_strip has the block's size, less
// half a texel, and then the least result.
void main()
{
    float most = v_strip.z;
    // GLSL ES 1.00 needs constant bounds. These are the root of the longest side.
    for (int y = 0; y < 128; y++) {
        if (float(y) > v_strip.y)
            break;
        for (int x = 0; x < 128; x++) {
            if (float(x) > v_strip.x)
                break;
            vec2 uv = clamp(v_at + vec2(x, y) * u_texel.xy, v_limits.xy, v_limits.zw);
            most = max(most, texture2D(u_source0, uv).CHANNELS.a);
        }
    }
    COLOR = vec4(most);
}
