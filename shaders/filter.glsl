// What the off-screen passes share: the previous image, and a way to read around a texel.

uniform sampler2D u_source0;
uniform vec4 u_texel; // xy: the size of a texel in texture coordinates; zw: 1 / xy

varying vec2 v_at;
#if EXTRA
varying vec4 v_extra;
#endif

vec4 tap(vec2 texels)
{
    return texture2D(u_source0, v_at + texels * u_texel.xy);
}

// For passes that work on one axis.
vec4 along(float texels)
{
#if VERTICAL
    return texture2D(u_source0, vec2(v_at.x, v_at.y + texels * u_texel.y));
#else
    return texture2D(u_source0, vec2(v_at.x + texels * u_texel.x, v_at.y));
#endif
}

// Numbers travel four to a vector, since a GPU may hold only 16 vectors.
#define ELEMENT(vectors, i) vectors[(i) / 4][(i) - (i) / 4 * 4]
