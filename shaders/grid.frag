// One axis of the classic glow: the sum of ten texels. Counts are stored as whole 8-bit steps.

uniform vec4 u_offsets[3];

void main()
{
    vec4 count = vec4(0.0);
    for (int i = 0; i < 10; i++)
        count += along(ELEMENT(u_offsets, i));
    COLOR = count;
}
