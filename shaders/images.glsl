// Reads the images of a kept mask. They are premultiplied and have a gutter, so a plain sample
// will do. Smaller levels are images too, so no zoom reaches a neighbour in the page.
#if LEVELS == 2
vec4 read_kept(vec4 uv)
{
    return mix(texture2D(u_source1, uv.xy), texture2D(u_source1, uv.zw), v_level_mix);
}
#else
vec4 read_kept(vec2 uv)
{
    return texture2D(u_source1, uv);
}
#endif

// A quad passes the images' edges if its glow is moved, or if it is a bare sprite's.
#ifdef v_box
#define clipped(value) within(v_box, value)
#else
#define clipped(value) (value)
#endif

// Those that are filtered are read once, for all the fields in them.
vec4 images[6];

// Strokes and what is painted are blocky if the sprite is, though the page is filtered.
#if KEPT_NEAREST
vec4 read_blocky(vec2 uv)
{
    return read_kept(snapped(uv + TIE_BREAK * u_page.xy));
}

#define like_sprite(image, place) clipped(read_blocky(place))
#else
#define like_sprite(image, place) images[image]
#endif

vec4 read_source()
{
#if FILTERED_IMAGES & 2
    images[1] = clipped(read_kept(v_image1));
#endif
#if FILTERED_IMAGES & 4
    images[2] = clipped(read_kept(v_image2));
#endif
#if FILTERED_IMAGES & 8
    images[3] = clipped(read_kept(v_image3));
#endif
#if FILTERED_IMAGES & 16
    images[4] = clipped(read_kept(v_image4));
#endif
#if FILTERED_IMAGES & 32
    images[5] = clipped(read_kept(v_image5));
#endif

#if KEPT_NEAREST
    vec4 source = read_blocky(v_image0);
#else
    vec4 source = read_kept(v_image0);
#endif
#ifdef v_linear
    if (v_linear > 0.5)
        source = light_from_kept(source);
#endif
#if KEPT_SOLID
    source = within(v_solid_box, source); // its image runs on past the frame
#else
    source = clipped(source);
#endif
#if SPRITE
    source += sprite();
#endif
    return source;
}

#if GLOW
// If the glow has the sprite's colours, `roots` is set to them.
float glow_field(out vec4 roots)
{
    roots = vec4(1.0);
#ifdef v_glow_box
#if HUE
    roots = read_kept(v_hue_place);
#endif
    return from_fine(within(v_glow_box, read_kept(v_glow_place)).GLOW_CHANNELS);
#else
#if HUE
    roots = images[HUE_IMAGE];
#endif
    return from_fine(images[GLOW_IMAGE].GLOW_CHANNELS);
#endif
}
#endif

#if LIVE
float stroke_field()
{
    return from_shares(images[STROKE_IMAGE].STROKE_CHANNELS);
}
#elif STROKE
// What shows of the stroke, if the sprite hides so much of what lies under it.
float stroke_beside(float hides)
{
    return from_split(like_sprite(STROKE_IMAGE, STROKE_PLACE).STROKE_CHANNELS, hides);
}
#endif

#if INNER
float inner_field(float alpha)
{
    return unweighted(from_fine(like_sprite(INNER_IMAGE, INNER_PLACE).INNER_CHANNELS), alpha);
}
#endif

#if INSIDE && !LIVE
float inside_field(float alpha)
{
    return unweighted(from_shares(like_sprite(INSIDE_IMAGE, INSIDE_PLACE).INSIDE_CHANNELS), alpha);
}
#endif

#if BEVEL
vec4 bevel_field(float alpha)
{
    return like_sprite(BEVEL_IMAGE, BEVEL_PLACE) / max(alpha, 1.0 / 255.0);
}
#endif
