// A round stroke is a union of discs, one for each texel in or beside the silhouette. A disc's
// radius is the stroke's width plus the texel's depth: how far inside the contour it lies,
// from -1 to 1. The depth is what makes the edge smooth. A result of 0 means no disc.

// x: the threshold; y: the same, between two 8-bit steps; z: 1 if a texel holds four neighbouring
// pixels, not four strips; w: 1 to take the complement
uniform vec4 u_contour;
// x: the radius at depth 0; y, z: scale and bias of the result; w: 1 to store the squared radius
uniform vec4 u_disc;

vec4 alpha(float x, float y)
{
    return abs(u_contour.w - tap(vec2(x, y)));
}

void main()
{
    vec4 a = alpha(0.0, 0.0);
    vec4 left = alpha(-1.0, 0.0);
    vec4 right = alpha(1.0, 0.0);
    vec4 up = alpha(0.0, -1.0);
    vec4 down = alpha(0.0, 1.0);
    if (u_contour.z > 0.0) {
        left = vec4(left.a, a.rgb);
        right = vec4(a.gba, right.r);
    }

    // Inside, alpha falls to the threshold along its steepest slope.
    vec4 dx = max(a - min(left, right), 0.0) * 16.0; // scaled so that mediump can square it
    vec4 dy = max(a - min(up, down), 0.0) * 16.0;
    vec4 fall = sqrt(dx * dx + dy * dy) / 16.0;
    // Outside, it rises towards the highest neighbour. These discs keep sharp tips whole.
    vec4 highest = max(max(left, right), max(up, down));

    vec4 slope = mix(highest - a, fall, step(u_contour.y, a));
    vec4 depth = clamp((a - u_contour.x) / max(slope, 1.0 / 1024.0), -1.0, 1.0);
    vec4 present = step(u_contour.y, max(a, highest));
    vec4 radius = u_disc.x + depth;
    COLOR = present * (radius * mix(vec4(1.0), radius, u_disc.w) * u_disc.y + u_disc.z);
}
