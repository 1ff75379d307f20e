// Blurs a chisel's height by a Gaussian of radius 2, of which 3 x 3 texels count. Heights are in
// turns: only their fraction is stored, so neighbours are taken as differences.

uniform vec4 u_height; // x: the turns that a stored 1 stands for; y: the greatest height

vec4 height(int x, int y)
{
    return min(tap(vec2(x, y)) * u_height.x, u_height.y);
}

// These three have the variance of that Gaussian: sigma is 2/3, and its square is 2 x 0.22.
float weight(int i)
{
    return i == 0 ? 0.56 : 0.22;
}

void main()
{
    vec4 centre = height(0, 0);
    vec4 rise = vec4(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (x != 0 || y != 0)
                rise += (fract(height(x, y) - centre + 0.5) - 0.5) * (weight(x) * weight(y));
    COLOR = fract(centre + rise);
}
