// Halves the picture, and keeps the greatest of each four texels.
uniform vec4 u_invert; // x: 1 to take their complements first

vec4 value(float x, float y)
{
    return abs(u_invert.x - tap(vec2(x, y)));
}

void main()
{
    COLOR = max(max(value(-0.5, -0.5), value(0.5, -0.5)), max(value(-0.5, 0.5), value(0.5, 0.5)));
}
