// One step of a square or diamond stroke: 1 where the centre or any tap reaches the cutoff.
// Taps come in opposite pairs.

uniform vec4 u_cutoff;
uniform vec4 u_offsets[4]; // xy

void main()
{
    vec4 most = tap(vec2(0.0));
    for (int i = 0; i < TAPS; i++)
        most = max(most, max(tap(u_offsets[i].xy), tap(-u_offsets[i].xy)));
    COLOR = step(u_cutoff.x, most);
}
