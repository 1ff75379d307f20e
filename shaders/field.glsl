// Reads the baked fields of a mask from its page.

#if GLOW || STROKE || INSIDE || INNER
uniform sampler2D u_source1;
uniform vec4 u_page; // xy: the size of its texel in texture coordinates; zw: 1 / xy

// A field at full size is cut into four upright strips, one in each channel.
// field.xy: where the point would be if it lay in the third strip; z: strips from there;
// w: the width of a strip.
float strips(vec4 field, bool blocky)
{
    float strip = floor(field.z);
    vec2 uv = vec2(field.x - strip * field.w, field.y);
    if (blocky)
        uv = (floor(uv * u_page.zw) + 0.5) * u_page.xy;
    return dot(texture2D(u_source1, uv), vec4(equal(vec4(strip), vec4(-2.0, -1.0, 0.0, 1.0))));
}

// A reduced field holds G x (1, 4, 16, 64). The highest gain that is well short of clipping
// has the finest steps, which keeps bands out of strong glows.
float gains(vec2 uv)
{
    vec4 g = texture2D(u_source1, uv);
    return g.b < 0.15 ? g.a / 64.0 : g.g < 0.15 ? g.b / 16.0 : g.r < 0.15 ? g.g / 4.0 : g.r;
}

// Fields end where `across` leaves -1 to 1; beyond that lie other masks.
float within(float across, float value)
{
    return abs(across) <= 1.0 ? value : 0.0;
}
#endif

#if GLOW
float glow_field(float down)
{
#if GLOW_GAINS
    return within(max(abs(v_glow.z), abs(down)), gains(v_glow.xy));
#else
    return within(down, strips(v_glow, false));
#endif
}
#endif

#if STROKE || INSIDE
float stroke_field(float down)
{
    return within(down, strips(v_stroke, NEAREST == 1));
}

// The inside stroke has the same layout, `shift` further along the page.
float inside_field(float shift)
{
    return strips(v_stroke + vec4(shift, 0.0, 0.0, 0.0), NEAREST == 1);
}
#endif

#if INNER
// 1 - G
float inner_field()
{
#if INNER_GAINS
    return gains(v_inner.xy);
#else
    return strips(v_inner, false);
#endif
}
#endif
