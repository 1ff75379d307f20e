// Halves the picture, and keeps the least of each four texels.
void main()
{
    const vec2 O = vec2(0.5, -0.5);
    COLOR = min(min(tap(O.xx), tap(O.xy)), min(tap(O.yx), tap(O.yy)));
}
