// Reads the images of a kept mask. They are premultiplied and have a gutter, so a plain sample
// will do. Smaller levels are images too, so no zoom reaches a neighbour in the page.
#ifdef v_level_mix
vec4 read_kept(vec4 uv)
{
    return mix(texture2D(u_source1, uv.xy), texture2D(u_source1, uv.zw), v_level_mix);
}
#else
vec4 read_kept(vec2 uv)
{
    return texture2D(u_source1, uv);
}

vec4 read_snapped(vec2 uv)
{
    return read_kept(snapped(uv));
}
#endif

#ifdef v_box
#define clip(value) within(v_box, value)
#else
#define clip(value) (value)
#endif

vec4 sprite()
{
#if NEAREST
    vec4 color = read_snapped(v_image0);
#else
    vec4 color = read_kept(v_image0);
#endif
#if STRAIGHT
    color = light_from_kept(color);
#endif
#if SOLID
    return within(v_frame, color); // its image runs on past the frame
#else
    return clip(color);
#endif
}
