// A round stroke under 1.5 pixels wide. Its discs are too small for the shortcut
// through squares, and few enough to visit them all.

uniform vec4 u_scale; // x: of the stored radii

void main()
{
    vec4 cover = vec4(0.0);
    for (int y = -TAPS; y <= TAPS; y++)
        for (int x = -TAPS; x <= TAPS; x++)
            if (x * x + y * y <= 5)
                cover = max(cover, tap(vec2(x, y)) * u_scale.x - length(vec2(x, y)));
    COLOR = cover;
}
