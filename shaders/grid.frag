// One axis of the classic glow: the sum of ten texels. Counts are stored as whole 8-bit steps.

uniform vec4 u_offsets[5]; // two taps each

void main()
{
    vec4 count = vec4(0.0);
    for (int i = 0; i < 5; i++)
        count += tap(u_offsets[i].xy) + tap(u_offsets[i].zw);
    COLOR = count;
}
