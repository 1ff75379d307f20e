// One axis of the classic glow: counts which of ten texels have an alpha over 0.3, as the classic
// shader does. Counts are stored as whole 8-bit steps.

uniform vec4 u_distances[2]; // k x radius / 5 for k = 1 to 5, each a whole number or a tie

vec4 count(float offset)
{
#if VERTICAL
    return tap(vec2(0.0, offset));
#elif defined(v_columns)
    // No texel of the apron counts.
    vec4 beyond = abs(v_columns + offset) - (v_row.y - 0.5);
    return step(max(4.0 * beyond, 0.3), tap(vec2(offset, 0.0))) / 255.0;
#else
    return step(0.3, tap(vec2(offset, 0.0))) / 255.0;
#endif
}

void main()
{
    // Ties round up, so outwards on one side and inwards on the other.
    vec4 n = count(0.0) + count(-floor(u_distances[1].x));
    for (int i = 0; i < 4; i++)
        n += count(ceil(u_distances[0][i])) + count(-floor(u_distances[0][i]));
#ifdef v_row
    n *= step(abs(v_row.x), v_row.z - 0.5);
#endif
    COLOR = n;
}
