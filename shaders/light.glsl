// Eight bits of linear light would band in the dark. So the picture of a mask in linear light
// stores sRGB values. The curve runs once from 0 to the alpha, which is premultiplying after the
// encoding, and lets an edge be filtered with no dark rim. Added light has it again from there
// to 1.

// Which of those two ranges each channel lies in.
void find_ranges(vec4 color, out vec3 start, out vec3 span)
{
    vec3 added = step(color.a, color.rgb);
    start = added * color.a;
    span = max(mix(vec3(color.a), vec3(1.0 - color.a), added), 1.0 / 4096.0);
}

vec4 kept_from_light(vec4 light)
{
    vec3 start, span;
    find_ranges(light, start, span);
    vec3 c = (light.rgb - start) / span;
    vec3 curved = 1.055 * pow(max(c, 0.003), vec3(1.0 / 2.4)) - 0.055;
    return vec4(start + span * mix(c * 12.92, curved, step(0.0031308, c)), light.a);
}

vec4 light_from_kept(vec4 kept)
{
    vec3 start, span;
    find_ranges(kept, start, span);
    vec3 c = (kept.rgb - start) / span;
    vec3 curved = pow((c + 0.055) / 1.055, vec3(2.4));
    return vec4(start + span * mix(c / 12.92, curved, step(0.04045, c)), kept.a);
}
