// What a flattened picture is multiplied by: a tint, or what the sprite leaves open.
uniform vec4 u_tint, u_cut;

void main()
{
    COLOR = u_tint * (1.0 - u_cut.x * texture2D(u_source1, v_image0).a);
}
