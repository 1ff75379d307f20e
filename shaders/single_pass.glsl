// The baseline: the classic fields, computed from the sprite at every pixel of every frame.
// It stands in for field.glsl.

uniform vec4 u_grid[5]; // the ten offsets, two in each, along the texture's axes
uniform vec4 u_ring;    // x: the width; y: the cutoff; z: 1 to snap grid taps to texel centres

float alpha(vec2 uv)
{
#if RED
    return texture2D(u_source0, uv).r;
#else
    return texture2D(u_source0, uv).a;
#endif
}

// For a tap `offset` texels away. xy: where to sample; zw: how much of it lies in the frame.
vec4 locate(vec2 offset)
{
    vec4 over = max(0.5 - v_edge + vec4(-offset, offset), 0.0);
    vec2 shift = over.xy - over.zw;
    return vec4(v_uv.xy + (offset + shift) * v_uv.zw, max(1.0 - abs(shift), 0.0));
}

// n / 255, as the two-pass method stores it.
float glow_field(float unused)
{
    // Rows and columns are located once each, not once for each of the hundred taps.
    vec4 line[10];
    for (int i = 0; i < 5; i++) {
        vec4 at = v_edge.xyxy + u_grid[i];
        vec4 offset = u_grid[i] + (0.5 - fract(at)) * u_ring.z;
        line[2 * i] = locate(offset.xy);
        line[2 * i + 1] = locate(offset.zw);
    }
    float n = 0.0;
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 10; x++)
            n += step(0.3, alpha(vec2(line[x].x, line[y].y)) * line[x].z * line[y].w);
    return n / 255.0;
}

float ring_tap(vec2 direction)
{
    vec4 at = locate(direction * u_ring.x);
    return alpha(at.xy) * at.z * at.w;
}

float stroke_field(float centre)
{
    float most = centre;
    for (int i = 0; i < 12; i++) {
        float angle = radians(30.0 * float(i));
        most = max(most, ring_tap(vec2(cos(angle), sin(angle))));
    }
    return step(u_ring.y, most);
}
