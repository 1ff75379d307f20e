// Distance: unpacks a strip into parts. Some GPUs filter to 8 bits, in which an enlarged edge
// would show steps.
void main()
{
    COLOR = to_parts(dot(texture2D(u_source0, v_at), v_strip));
}
