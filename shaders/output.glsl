// From an item's premultiplied colour to what the target takes.
vec4 finished(vec4 color)
{
#if DEPTH_ONLY
    if (color.a < 254.5 / 255.0)
        discard;
#endif
#ifdef v_straight
    // Straight alpha cannot hold added light, so alpha rises to carry it.
    float alpha = min(max(max(color.r, color.g), max(color.b, color.a)), 1.0);
    if (v_straight > 0.5)
        return alpha < 0.5 / 255.0 ? vec4(0.0) : vec4(color.rgb / alpha, alpha);
#endif
    return color;
}
