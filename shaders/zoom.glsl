// How large an item comes out, for item.vert. src/gpu/draw/view.c asks the same in order to choose a
// program.

// xy: half the viewport's size; z: how far a smooth sprite fades past its frame, in texels;
// w: 1 if quads must be just the items' bounds
uniform vec4 u_view;

struct Zoom {
    float pixel;     // the size of a screen pixel, in pixels of the mask
    float shrinkage; // the same in the direction in which it is largest
};

// At the point `middle` of the target's space. `turn` leads there from the pixels of the mask.
Zoom zoom_at(vec3 middle, vec4 turn)
{
    vec4 clip = u_matrix * vec4(middle, 1.0);
    vec4 right = u_matrix[0] * turn.x + u_matrix[1] * turn.y;
    vec4 down = u_matrix[0] * turn.z + u_matrix[1] * turn.w;
    float nearness = 1.0 / (abs(clip.w) < 1e-9 ? 1e-9 : clip.w);
    vec4 steps = (vec4(right.xy, down.xy) - clip.xyxy * nearness * vec4(right.ww, down.ww)) *
                 nearness * u_view.xyxy;
    float area = max(abs(steps.x * steps.w - steps.y * steps.z), 1e-12);
    float longer = max(max(length(steps.xz), length(steps.yw)), 1e-6);
    return Zoom(clamp(inversesqrt(area), 1.0 / 4096.0, 4096.0), longer / area);
}

// x: the larger of the two mipmap levels to read; y: how much of the smaller shows
vec2 choose_levels(float shrinkage, float levels, bool thin)
{
    float octaves = clamp(log2(max(shrinkage, 1.0)), 0.0, levels - 1.0);
    float level = floor(octaves + ALONE_BEFORE);
    float alone = level > 0.0 || thin ? ALONE_AFTER : FIRST_ALONE_AFTER;
    float share = max(octaves - level - alone, 0.0) / (1.0 - ALONE_BEFORE - alone);
    return LEVELS == 2 ? vec2(level, share) : vec2(level + step(0.5, share), 0.0);
}
