// For the off-screen passes: ways to read the previous image around a texel.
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
