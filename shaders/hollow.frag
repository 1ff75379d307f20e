// What a hollow stroke keeps: the pixels that have the contour within a ring around them.

uniform vec4 u_disc; // as in seed.frag
uniform vec4 u_rim;  // x: the ring's radius; y: the depth there that leaves nothing; z: the slope

vec4 depth_of(vec4 seed)
{
    vec4 radius = max(seed - u_disc.z, 0.0) / u_disc.y;
    return mix(radius, sqrt(radius), u_disc.w) - u_disc.x;
}

vec4 least_of_four(vec2 offset)
{
    vec2 turned = vec2(-offset.y, offset.x);
    return min(min(tap(offset), tap(-offset)), min(tap(turned), tap(-turned)));
}

// Depths over 0.7 are not to be trusted: a step from glass to opaque paint gives them too.
void main()
{
    vec4 ring = min(least_of_four(vec2(u_rim.x, 0.0)), least_of_four(vec2(0.7071 * u_rim.x)));
    COLOR = max((u_rim.y - depth_of(ring)) * u_rim.z, step(depth_of(tap(vec2(0.0))), vec4(0.65)));
}
