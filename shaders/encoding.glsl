// How baked fields are stored in a page. A place is xy: where to sample; z: from -2 to 2 across the
// field; w: 0, or the width of a strip.
vec4 read_page(vec2 uv)
{
    return texture2D(u_source1, uv);
}

// A field at full size is cut into four upright strips, one in each channel. Then xy is where the
// point would be if it lay in the third strip, and z counts strips from there.
vec2 in_strip(vec4 place)
{
    return vec2(place.x - floor(place.z) * place.w, place.y);
}

float from_strips(vec4 strips, vec4 place)
{
    return dot(strips, vec4(equal(vec4(floor(place.z)), vec4(-2.0, -1.0, 0.0, 1.0))));
}

const vec4 GAINS = vec4(1.0, 4.0, 16.0, 64.0);

vec4 to_gains(float value)
{
    return value * GAINS;
}

// The highest gain that is well short of clipping has the finest steps, which keeps bands out of
// strong glows. Under 0.15, the next gain is under 0.6: that leaves room for the brighter texels
// that the filter has mixed in.
float from_gains(vec4 g)
{
    vec4 value = g / GAINS;
    return g.b < 0.15 ? value.a : g.g < 0.15 ? value.b : g.r < 0.15 ? value.g : value.r;
}

// Each channel holds a quarter of the range. Unlike digits, parts can be filtered.
vec4 to_parts(float value)
{
    return value * 4.0 - vec4(0.0, 1.0, 2.0, 3.0);
}

float from_parts(vec4 parts)
{
    return dot(parts, vec4(0.25));
}

// A long distance is the near field's until that runs out, and then the far field's. Lengths here
// are fractions of the near field's reach.
// join.xy: bias and scale from the far field to a length; zw: from a length to the result
float join_fields(float close, float distant, vec4 join)
{
    float depth = close * 2.0 - 1.0;
    // The far field is coarse, so it may shorten the near field's length by only 0.36 pixel.
    float further = max(join.x + join.y * distant, abs(depth) - 0.02);
    // It takes over between 16.1 and 17.6 of the near field's 18 pixels, where that stops being
    // exact.
    float joined = mix(abs(depth), further, clamp(abs(depth) * 12.0 - 10.75, 0.0, 1.0));
    return join.z + join.w * sign(depth) * joined;
}
