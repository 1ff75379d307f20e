// The vertex shader of the off-screen passes, whose inputs the CPU works out.
void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    PASS_ON
#ifdef v_upper
    spread_taps(a_uv);
#endif
}
