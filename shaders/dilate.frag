// 1 where the centre or any tap reaches the cutoff. Taps come in opposite pairs: on a ring
// for ring12, and along lines for square and diamond.

uniform vec4 u_cutoff;
uniform vec4 u_offsets[6]; // xy

void main()
{
    vec4 most = tap(vec2(0.0));
    for (int i = 0; i < TAPS; i++)
        most = max(most, max(tap(u_offsets[i].xy), tap(-u_offsets[i].xy)));
    COLOR = step(u_cutoff.x, most);
}
