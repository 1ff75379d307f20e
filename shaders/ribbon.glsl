// A live stroke is a ribbon between two distances from the contour. Lengths are in mask pixels.
struct Ribbon {
    float gap, width;
    float fade; // the width of each edge
};

// Fits the softness, gap and width in `lengths` to a field that reaches `side` from the contour
// this way, and `total` both ways. The last `margin` of a side is for the edge alone.
Ribbon fit_ribbon(vec3 lengths, float side, float margin, float total, float pixel)
{
    float widest = max(side - margin, 0.0);
    float softness = min(lengths.x, 2.0 * widest);
    float room = widest - softness / 2.0;
    float gap = min(lengths.y, room);
    float width = min(lengths.z, room - gap);
    // The far edge must have faded out a quarter of a pixel before the field ends.
    float fade = min(pixel + softness, 2.0 * (side - 0.25 - gap - width));
    // A little steeper, so that a pixel at the very end of the fade stays empty or full despite the
    // 8-bit steps of its distance.
    return Ribbon(gap, width, fade - min(total / 255.0, fade / 32.0));
}
