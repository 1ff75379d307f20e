// The classic stroke, on four strips.

vec2 centre;

// The single-pass method stops at the frame's last texels and fades from there, which rounds in
// another way than a sample across the edge does. With an apron, this can do the same.
vec4 ring_tap(float x, float y)
{
    vec4 alpha = texture2D(u_source0, centre + vec2(x, y) * u_texel.xy);
#ifdef v_columns
    vec4 columns = floor(2.0 * v_columns + 0.5) / 2.0;
    float row = floor(2.0 * v_row.x + 0.5) / 2.0;
    vec2 limits = floor(2.0 * v_row.yz + 0.5) / 2.0;
    alpha *= clamp(limits.x - abs(columns + x), 0.0, 1.0) * clamp(limits.y - abs(row + y), 0.0, 1.0);
#endif
    return alpha;
}

vec4 mirrored(float x, float y)
{
    return max(ring_tap(x, y), ring_tap(-x, -y));
}

void main()
{
    centre = HIGHP == 1 ? ring_centre(v_at) : v_at;
    vec4 most = max(ring_tap(0.0, 0.0), max(mirrored(u_ring.x, 0.0), mirrored(0.0, u_ring.x)));
    most = max(most, max(mirrored(u_ring.y, u_ring.z), mirrored(u_ring.y, -u_ring.z)));
    most = max(most, max(mirrored(u_ring.z, u_ring.y), mirrored(u_ring.z, -u_ring.y)));
    COLOR = step(u_ring.w, most);
}
