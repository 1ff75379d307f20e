// The glow as games usually have it: a hundred filtered samples in a nested loop, at every pixel.
uniform vec2 u_step; // a fifth of the radius, in texture coordinates

void main()
{
    vec4 sprite = texture2D(u_source0, v_uv);
    float sum = 0.0;
    for (int y = -5; y < 5; y++)
        for (int x = -5; x < 5; x++)
            sum += texture2D(u_source0, v_uv + vec2(x, y) * u_step).a;
    gl_FragColor = sprite + vec4(0.0, 1.0, 0.0, 1.0) * min(sum / 80.0, 1.0) * (1.0 - sprite.a);
}
