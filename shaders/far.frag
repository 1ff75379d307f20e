// The far field of a distance: 1 near the contour, and from some way off down to 0.
uniform vec4 u_range; // x: where it starts, in pixels; y: 1 / its length

void main()
{
    float pixels = length(decode(texture2D(u_source0, v_at))) / PIXEL;
    COLOR = to_parts(1.0 - (pixels - u_range.x) * u_range.y);
}
