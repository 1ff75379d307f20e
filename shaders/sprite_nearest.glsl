vec4 sprite()
{
    // The margin keeps rounding from reaching a neighbour when a pixel lies on the frame's edge.
    vec2 inside = step(1.0 / 256.0, min(v_edge.xy, v_edge.zw));
    return texel(v_uv) * (inside.x * inside.y);
}
