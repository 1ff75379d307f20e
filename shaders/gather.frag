// Packs the sprite's alpha at four places into R, G, B and A, so that every later sample
// serves four pixels. Alpha is 0 outside the frame, whatever the atlas holds there.

uniform sampler2D u_source0;
uniform vec4 u_invert; // x: 1 for the complement

varying vec4 v_uv01, v_uv23; // the four places in the texture
varying vec4 v_x;            // their x, in texels from the frame's centre
varying vec3 v_place;        // x: their y; yz: half the frame's size, plus half a texel

#if HALVE
varying vec4 v_frame; // the centres of the frame's first and last texels
#endif
#if MERGE
uniform sampler2D u_source1; // the spread silhouette
varying vec2 v_at;
#endif

float alpha(vec2 uv)
{
#if HALVE
    // One bilinear sample averages 2 x 2 texels; on an odd frame's edge, half lie outside.
    uv = clamp(uv, v_frame.xy, v_frame.zw);
#endif
#if RED
    return texture2D(u_source0, uv).r;
#else
    return texture2D(u_source0, uv).a;
#endif
}

void main()
{
    vec4 a = vec4(alpha(v_uv01.xy), alpha(v_uv01.zw), alpha(v_uv23.xy), alpha(v_uv23.zw));
    vec4 inside = clamp(v_place.y - abs(v_x), 0.0, 1.0);
    a *= inside * clamp(v_place.z - abs(v_place.x), 0.0, 1.0);
#if MERGE
    a = max(a, texture2D(u_source1, v_at));
#endif
    COLOR = abs(u_invert.x - a);
}
