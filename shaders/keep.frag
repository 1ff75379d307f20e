// Writes one image of a kept mask from its baked fields. Only those that it holds are switched on.
void main()
{
    float alpha = sprite().a;
    vec4 kept = vec4(0.0);
#if GLOW
    vec4 roots;
    float glow = glow_field(roots);
#if WRITES_HUE
    kept = glow > 0.0 ? roots : vec4(0.0);
#else
    kept.GLOW_CHANNELS = to_fine(glow);
#endif
#endif
#if LIVE && STROKE_FILLS_IMAGE
    kept = to_parts(stroke_field());
#elif LIVE
    kept.STROKE_CHANNELS = to_halves(stroke_field());
#elif STROKE
    kept.STROKE_CHANNELS = to_split(stroke_field(), alpha);
#endif
#if INNER
    kept.INNER_CHANNELS = to_fine(inner_field(alpha) * alpha);
#endif
#if INSIDE
    kept.INSIDE_CHANNELS = to_halves(inside_field(alpha) * alpha);
#endif
#if BEVEL
    kept = bevel_field(alpha) * alpha;
#endif
    COLOR = settled(kept, 1.0 / 16.0);
}
