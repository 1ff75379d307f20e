// Reads a mask's baked fields, in which the sprite is not. GLOW_READER and its like name one of the
// next four functions.
float read_strips(vec4 place)
{
    return from_strips(read_page(in_strip(place)), place);
}

float read_gains(vec4 place)
{
    return from_gains(read_page(place.xy));
}

// A blur is stored in either way, by its radius.
float read_either(vec4 place)
{
    vec4 stored = read_page(in_strip(place));
    return place.w > 0.0 ? from_strips(stored, place) : from_gains(stored);
}

float read_parts(vec4 place)
{
    return from_parts(read_page(place.xy));
}

// A baked stroke is blocky if the sprite is, though the page is filtered.
float read_stroke(vec4 place)
{
#if LIVE
    return STROKE_READER(place);
#elif NEAREST
    return from_strips(read_page(snapped(in_strip(place))), place);
#else
    return read_strips(place);
#endif
}

// Beyond a field lie its neighbours. What is painted shows only on the sprite, where its field is.
float in_field(float across, float down, float value)
{
    return max(abs(across), abs(down)) <= 2.0 ? value : 0.0;
}

vec4 read_source()
{
    return sprite();
}

#if GLOW
// If the glow has the sprite's colours, `roots` is set to them.
float glow_field(out vec4 roots)
{
#ifdef v_hue_place
    roots = read_page(v_hue_place);
    float field = GLOW_READER(v_glow_place);
#elif HUE
    roots = read_page(v_glow_place.xy);
    float field = roots.a * roots.a;
#else
    roots = vec4(1.0);
    float field = GLOW_READER(v_glow_place);
#endif
    return in_field(v_glow_place.z, v_glow_down, field);
}
#endif

#if STROKE
float stroke_field()
{
    float field = in_field(v_stroke_place.z, v_stroke_down, read_stroke(v_stroke_place));
#ifdef v_far_place
    float distant = in_field(v_far_place.z, v_far_place.w, read_parts(v_far_place));
    field = join_fields(field, distant, v_join);
#endif
    return field;
}
#endif

#if INNER
float inner_field(float alpha)
{
    return read_either(v_inner_place);
}
#endif

#if INSIDE && !LIVE
float inside_field(float alpha)
{
#ifdef v_beside
    return read_stroke(v_stroke_place + vec4(v_beside, 0.0, 0.0, 0.0));
#else
    return read_stroke(v_inside_place);
#endif
}
#endif

#if BEVEL
vec4 bevel_field(float alpha)
{
    return read_page(v_bevel_place);
}
#endif
