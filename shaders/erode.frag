// What is left of a shape, from its dilated complement and the complement itself.
void main()
{
    COLOR = 1.0 - max(texture2D(u_source0, v_at), texture2D(u_source1, v_second_at));
}
