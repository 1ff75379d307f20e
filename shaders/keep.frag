// Writes one image of a kept mask, from some of its baked fields.
void main()
{
    vec4 source = sprite();
    vec4 kept = vec4(0.0);
    PACK_LAYERS
    COLOR = settled(kept, 1.0 / 16.0);
}
