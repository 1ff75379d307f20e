// Copies a picture, or with the linear filter halves it. Its edge texels run on for ever.
void main()
{
    COLOR = texture2D(u_source0, clamp(v_at, v_limits.xy, v_limits.zw));
}
