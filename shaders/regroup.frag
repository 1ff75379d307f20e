// Turns the strip that v_strip selects into texels of four neighbouring pixels.
float pixel(float x)
{
    return dot(tap(vec2(x, 0.0)), v_strip);
}

void main()
{
    COLOR = vec4(pixel(-1.5), pixel(-0.5), pixel(0.5), pixel(1.5));
}
