// A round stroke under 2 pixels wide. Its discs are too small for the shortcut through squares,
// and few enough to visit them all.

// x: the scale of the stored radii; y: the share of the exact coverage; z: that of the squares'
uniform vec4 u_discs;

vec4 cover_at(vec2 way)
{
    vec4 stored = tap(way);
#if TAPS == 2
    return stored * u_discs.x - length(way);
#else
    vec4 radius = stored * u_discs.x - 0.5;
    vec4 inside = (radius - length(way)) * (u_discs.y + (radius + length(way)) * u_discs.z);
    return sign(stored) * (inside + 0.5);
#endif
}

void main()
{
    vec4 cover = vec4(0.0);
    for (int y = -TAPS; y <= TAPS; y++)
        for (int x = -TAPS; x <= TAPS; x++)
            if (x * x + y * y <= 10) // the next texels lie past the largest radius, 3.5
                cover = max(cover, cover_at(vec2(x, y)));
    COLOR = min(cover, 1.0); // as in carry.frag
}
