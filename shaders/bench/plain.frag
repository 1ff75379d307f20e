// The benchmark's unit.
void main()
{
    gl_FragColor = texture2D(u_source0, v_uv);
}
