// From a live stroke's field to its coverage, for composite.frag.

// Of one side of the contour.
struct Edges {
    vec2 within;  // how far a pixel lies within the ribbon's far edge, and within its near edge
    float across; // from 0 at the near edge to 1 at the far one
};

#if RICH
// How many pixels of the mask a screen pixel spans, at right angles to the stroke.
float pixel_across(float field)
{
#if DERIVATIVES
    vec2 right = dFdx(v_at), down = dFdy(v_at), rise = vec2(dFdx(field), dFdy(field));
    float area = abs(right.x * down.y - right.y * down.x);
    float slope = length(vec2(down.y * rise.x - right.y * rise.y,
                              right.x * rise.y - down.x * rise.x));
    if (v_ribbon.z > 0.5 && slope * area > 0.0)
        return area * length(rise) / slope;
#endif
    return v_pixel;
}

// `away` is the distance from the contour towards a side that reaches `side`.
Edges find_edges(float away, float side, float pixel)
{
    vec3 lengths = vec3(v_ribbon.xy, abs(v_width)) * (v_ribbon.z > 0.5 ? pixel : 1.0);
    Ribbon ribbon = fit_ribbon(lengths, side, v_ribbon.w, v_range.x + v_range.y, pixel);
    vec2 ends = vec2(ribbon.gap + ribbon.width, ribbon.gap);
    vec2 within = clamp((ends - away) / ribbon.fade + 0.5, 0.0, 1.0);
    return Edges(vec2(within.x, ribbon.gap > 0.0 ? within.y : 0.0),
                 (away - ribbon.gap) / max(ribbon.width, 1.0 / 64.0));
}

void find_sides(float field, out Edges outside, out Edges inside)
{
    float d = v_range.x - field * (v_range.x + v_range.y), pixel = pixel_across(field);
    outside = find_edges(d, v_range.x, pixel);
    inside = find_edges(-d, v_range.y, pixel);
#if HOLLOW
    outside.within *= clamp(d * v_hollow + 2.0, 0.0, 1.0); // v_hollow is a pixel, in texels
#endif
}

#else
float linear_step(float field, vec2 scale_bias)
{
    return clamp(field * scale_bias.x + scale_bias.y, 0.0, 1.0);
}

void find_sides(float field, out Edges outside, out Edges inside)
{
    inside = outside = Edges(vec2(linear_step(field, v_stroke_edge), 0.0), 0.0);
#if INSIDE
    inside.within.x = linear_step(field, v_inside_edge);
#endif
#if HOLLOW
    outside.within.x *= linear_step(field, v_hollow);
#endif
}
#endif

// What shows of a ribbon beside something of this alpha. As an item shrinks, the two edges come to
// share pixels. Then that is their difference, and no longer their product.
float ribbon_beside(Edges edges, float alpha)
{
    float product = max(edges.within.x - edges.within.y, 0.0) * (1.0 - alpha);
#if MIPMAPPED
    return mix(product, max(edges.within.x - max(edges.within.y, alpha), 0.0), v_shrunk);
#else
    return product;
#endif
}

// How much a ribbon paints a sprite of this alpha.
float ribbon_on(Edges edges, float alpha)
{
#if MIPMAPPED
    return min(ribbon_beside(edges, 1.0 - alpha) / max(alpha, 1.0 / 255.0), 1.0);
#else
    return ribbon_beside(edges, 0.0);
#endif
}
