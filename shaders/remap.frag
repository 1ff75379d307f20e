// Gives each pixel a new value from its old one. See src/gpu/effect/remap.h.
uniform vec4 u_lines, u_stairs; // each a scale and a bias, twice

#ifdef v_columns
// The survey's strips are not as wide as these. v_columns counts them from the third one's left
// edge. v_row has the row, then where a strip starts and how wide it is.
float recalled(float column)
{
    float strip = floor(column);
    vec2 uv = vec2(v_row.y + (column - strip) * v_row.z, clamp(v_row.x, v_limits.y, v_limits.w));
    return dot(texture2D(u_source0, uv), vec4(equal(vec4(strip), vec4(-2.0, -1.0, 0.0, 1.0))));
}
#endif

void main()
{
#ifdef v_columns
    vec4 value = vec4(recalled(v_columns.x), recalled(v_columns.y), recalled(v_columns.z),
                      recalled(v_columns.w));
#else
    vec4 value = texture2D(u_source0, v_at);
#endif
    value = clamp(value * u_lines.x + u_lines.y, 0.0, 1.0) *
            clamp(value * u_lines.z + u_lines.w, 0.0, 1.0);
    COLOR = u_stairs.x > 0.0 ? floor(value * u_stairs.x + u_stairs.y) * u_stairs.z + u_stairs.w
                             : value;
}
