// What the statements of a layer are made of: see src/program/composite.c.

// Puts colour on the sprite, and keeps its alpha.
void paint(inout vec4 base, vec4 color, float amount)
{
    base.rgb = base.rgb * (1.0 - color.a * amount) + color.rgb * (base.a * amount);
}

// Adds a layer beneath all that is there. `shown` is how much of its light and of its cover get
// through, and `open` is what is left for the layers below.
void lay_under(inout vec4 result, inout float open, vec4 color, vec2 shown)
{
    vec4 added = color * shown.xxxy;
    result += added;
    open -= added.a;
}

// Eases a field to 0 at `least`, and leaves it as it is from twice that.
float floored(float field, float least)
{
    return field * smoothstep(least, 2.0 * least + 0.0001, field);
}

// The colour of a blurred sprite, from the roots of its premultiplied parts.
vec3 hue_of(vec4 roots)
{
    vec3 ratio = min(roots.rgb / max(roots.a, 1.0 / 1024.0), 1.0);
    return ratio * ratio;
}

// A smaller level spreads the bright light under a sprite into the pixels that it partly covers.
float unleaked(float field, float alpha, float leak)
{
    return field / (1.0 + leak * alpha);
}

// How far a pixel lies within a band's far edge, and within its near edge.
vec2 edges_of(float field, vec4 scales_biases)
{
    return clamp(field * scales_biases.xy + scales_biases.zw, 0.0, 1.0);
}

float hollow_of(float field, vec2 scale_bias)
{
    return clamp(field * scale_bias.x + scale_bias.y, 0.0, 1.0);
}

float band(vec2 edges)
{
    return max(edges.x - edges.y, 0.0);
}

// As an item shrinks, the sprite's edge and the band's come to share pixels. Then what shows is
// their difference, and no longer their product.
float shrunk_under(vec2 edges, float alpha, float shrunk)
{
    return mix(band(edges) * (1.0 - alpha), max(edges.x - max(edges.y, alpha), 0.0), shrunk);
}

float shrunk_on(vec2 edges, float alpha, float shrunk)
{
    return min(shrunk_under(edges, 1.0 - alpha, shrunk) / max(alpha, 1.0 / 255.0), 1.0);
}
