// The greater of two pictures.
uniform vec4 u_invert; // x: 1 for its complement

void main()
{
    COLOR = abs(u_invert.x - max(texture2D(u_source0, v_at), texture2D(u_source1, v_second_at)));
}
