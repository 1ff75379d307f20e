// Carries values along one axis, at a cost that grows with the way, and keeps the largest.

// x: the texels between taps; y: the cost of each tap of the way; z: that of the way's square;
// w: the scale of the result
uniform vec4 u_carry;

void main()
{
    vec4 best = along(0.0);
    for (int i = 1; i <= TAPS; i++) {
        float way = float(i);
        vec2 offset = way * (u_along.xy * u_texel.xy * u_carry.x);
        vec4 found = max(texture2D(u_source0, v_at + offset), texture2D(u_source0, v_at - offset));
        best = max(best, found - way * (u_carry.y + way * u_carry.z));
    }
    COLOR = min(best * u_carry.w, 1.0); // softpipe would blend onto the value unclamped
}
