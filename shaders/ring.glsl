// The classic stroke is 1 where the centre or any of 12 taps on a ring reaches the cutoff. A hair's
// difference in a tap flips a pixel, so both methods must ask the GPU for the very same samples.

uniform vec4 u_ring; // xyz: the width times the cosines of 0, 30 and 60 degrees; w: the cutoff

// The centre of the texel at `uv`, without the noise of interpolation. A quarter of a 256th more
// gives one weight to every tap, whether the GPU rounds its place or cuts it short.
vec2 ring_centre(vec2 uv)
{
    return (floor(uv * u_texel.zw) + (0.5 + 1.0 / 1024.0)) * u_texel.xy;
}
