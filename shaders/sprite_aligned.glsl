// Each texel lands on one pixel, so nothing needs filtering.
vec4 sprite()
{
    return within(v_frame, texel(v_uv));
}
