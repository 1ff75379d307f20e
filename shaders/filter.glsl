// For the off-screen passes: ways to read the previous picture around a texel.
vec4 tap(vec2 texels)
{
    return texture2D(u_source0, v_at + texels * u_texel.xy);
}

// For passes that work on one axis. One program serves both.
uniform vec4 u_along; // xy: 1, 0 across or 0, 1 down

vec4 along(float texels)
{
    return texture2D(u_source0, v_at + texels * (u_along.xy * u_texel.xy));
}

// Numbers travel four to a vector, since a GPU may hold only 16 vectors.
#define ELEMENT(vectors, i) vectors[(i) / 4][(i) - (i) / 4 * 4]
