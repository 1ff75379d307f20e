// How a kept mask stores fields in the channels of its images. All are linear, so that they can
// be filtered and halved.

// The faintest eighth of the range has a channel to itself, for strong glows.
vec2 to_fine(float field)
{
    return vec2(field * 8.0, (field - 0.125) / 0.875);
}

float from_fine(vec2 stored)
{
    return dot(stored, vec2(0.125, 0.875));
}

// Two or four equal shares, which are clamped as they are written.
vec2 to_halves(float field)
{
    return field * 2.0 - vec2(0.0, 1.0);
}

float from_shares(vec2 stored)
{
    return dot(stored, vec2(0.5));
}

float from_shares(vec4 stored)
{
    return dot(stored, vec4(0.25));
}

// A shrunk outline would be too heavy if it and the sprite were averaged apart and multiplied
// later. So these two are multiplied first.
vec2 to_split(float field, float alpha)
{
    return field * vec2(1.0 - alpha, alpha);
}

float from_split(vec2 stored, float hides)
{
    return stored.x + stored.y * (1.0 - hides);
}

// What is painted is stored times the sprite's alpha, so that the two shrink together.
float unweighted(float stored, float alpha)
{
    return min(stored / max(alpha, 1.0 / 255.0), 1.0);
}
