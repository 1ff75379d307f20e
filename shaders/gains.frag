// A reduced Gaussian's last pass: from the roots in the strip that v_strip selects to gains.
void main()
{
    float root = dot(texture2D(u_source0, v_at), v_strip);
    COLOR = to_gains(root * root);
}
