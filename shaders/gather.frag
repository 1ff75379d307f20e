// Packs the sprite's alpha at four places into R, G, B and A, so that every later sample
// serves four pixels. Alpha is 0 outside the frame, whatever the atlas holds there.
// x: 1 for the complement; y: 1 if the second texture has the sprite's greatest alpha;
// z: 1 for an apron, a texel wide, in which the frame's edge runs on
uniform vec4 u_gather;

float alpha(vec2 uv)
{
#if HIGHP
    // A bilinear sample may average 2 x 2 texels; on an odd frame's edge, half lie outside.
    uv = clamp(uv, v_limits.xy, v_limits.zw);
#endif
    return texture2D(u_source0, uv).CHANNELS.a;
}

void main()
{
    vec4 a = vec4(alpha(v_uv01.xy), alpha(v_uv01.zw), alpha(v_uv23.xy), alpha(v_uv23.zw));
    vec4 inside = clamp(v_row.y + u_gather.z - abs(v_columns), 0.0, 1.0);
    a *= inside * clamp(v_row.z + u_gather.z - abs(v_row.x), 0.0, 1.0);
#ifdef v_second_at
    // Otherwise it has the silhouette, as earlier steps have grown it.
    vec4 other = texture2D(u_source1, v_second_at);
    a = u_gather.y > 0.0 ? min(a / other.a, 1.0) : max(a, other);
#endif
    COLOR = abs(u_gather.x - settled(a, 0.25));
}
