// A wide round stroke is searched only at nodes some pixels apart. Each node stores the vector
// to its nearest point of the contour. A texel of zeros is too far away to matter.

// Vectors are in units of 32 pixels, so that mediump can square them.
const float PIXEL = 1.0 / 32.0;

vec2 decode(vec4 texel)
{
    vec2 whole = texel.xy * 255.0;
#if !HIGHP
    whole = floor(whole + 0.5);
#endif
    return (whole - 128.0 + texel.zw) * (4.0 * PIXEL);
}

vec4 encode(vec2 vector)
{
    vec2 units = vector / (4.0 * PIXEL);
    vec2 whole = floor(units);
    return vec4((whole + 128.0) / 255.0, units - whole);
}

// The depth that seed.frag stored, in pixels. -1 to 1 is stored as 0.25 to 1, well clear of the 0
// that means no disc.
#define DEPTH(seed) (((seed) - 0.625) / 0.375)

// A disc scores its diameter x its depth, less its squared distance.
const vec4 SEARCH_UNITS = vec4(1.0, 1.0, PIXEL * PIXEL, 1.0);

// No disc scores this low.
const float NONE = -1024.0;
